"""What makes the models in cscore/ready/shipped. `dvc repro ready_models/dvc.yaml` runs it."""
