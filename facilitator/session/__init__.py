"""One evening: a queue of inputs, and the loop that steps, renders, saves and publishes."""
