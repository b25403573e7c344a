"""A companion for any tabletop game."""
