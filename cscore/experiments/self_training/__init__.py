"""Switch-point biased self-training, with its controls."""
