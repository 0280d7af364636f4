"""What a run leaves behind, and the result files made from it."""
