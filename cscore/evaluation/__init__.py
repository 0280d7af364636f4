"""Counts that add up, the scores made from them, and their intervals."""
