"""The training loop, batching, devices and Hugging Face encoders."""
