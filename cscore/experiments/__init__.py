"""Cross-validation, transfer and self-training, in processes or on Ray, resumably."""
