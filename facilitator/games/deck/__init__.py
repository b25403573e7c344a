"""Games that are a deck of prompts in a file."""
