"""What a corpus holds, and what looks wrong with it. No output holds its text."""
