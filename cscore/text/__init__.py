"""Words, scripts, language codes, switch points, mixing and dialogue turns."""
