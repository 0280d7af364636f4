"""Records, their file formats, folds, near duplicates and the audit."""
