"""The corpora known by name, a user's own, and how either becomes a prepared corpus."""
