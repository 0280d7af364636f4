"""One module for each file format, and the rules that they share."""
