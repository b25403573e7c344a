"""The learnt model of meaning: a sentence encoder, and the examples that lie nearest to a sentence."""
