"""Transliterating and translating what a model reads."""
