"""The pieces that games are played with: dice, ideas, notes, a premise and rounds."""
