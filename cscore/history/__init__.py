"""The results and params of branches, tags and experiments, read through git."""
