"""Records, file formats, the catalogue and its downloads, and splits."""
