"""A module or folder for each kind of model, and what the kinds share."""
