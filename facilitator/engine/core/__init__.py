"""What every question and game is built from: the state, a view of it, and a move that changes it."""
