"""The table around the game: launching, seats, help and preferences."""
