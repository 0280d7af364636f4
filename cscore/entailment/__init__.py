"""Entailment models, their augmentations and controls, and cross-validation."""
