"""Models that are ready to run on raw text."""
