"""Transliteration and translation between Hinglish, Hindi and English."""
