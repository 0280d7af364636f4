"""`stack`: a frozen NLI model beside the conversation features."""
