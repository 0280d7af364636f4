"""Dialogues, their augmentations, the entailment model and its cross-validation."""
