"""Records, their file formats, folds and near duplicates."""
