"""The DVC stages: each reads params.yaml, calls cscore and writes its outputs."""
