"""`crf`: the fast tagger."""
