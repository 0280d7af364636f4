"""`dialogue`: the fast entailment model."""
