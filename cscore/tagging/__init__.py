"""Taggers behind one protocol, their benchmark, and self-training."""
