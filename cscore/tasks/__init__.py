"""A module for each task: its records, its labels, its measures and its slices."""
