"""`encoder`: any pretrained encoder, fine-tuned on words."""
