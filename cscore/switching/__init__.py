"""Language labels and switch points: pure functions."""
