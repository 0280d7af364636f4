"""`pair`: an encoder fine-tuned on dialogues."""
