"""Loading, training and exporting encoders."""
