"""Dialogues as turns and speakers, and the closed word classes of Hinglish."""
