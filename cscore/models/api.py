"""Training as `import cscore` offers it, on records or a DataFrame.

It stands apart from `training`, so that a change to a reader retrains nothing in the pipeline.
"""

from typing import Any

from cscore.data.reading import records_of
from cscore.models.training import train_model


def train_tagger(train: Any, *, task: str, dev: Any = None, **options: Any) -> Any:
    """Train `model`: a preset, a kind, a Hub id or a folder, with `settings`, `seed` and `device`.
    An encoder keeps its best epoch on `dev`, which is cut from `train` unless given."""
    return train_model(records_of(train, task), task=task, dev=records_of(dev, task), **options)


def train_entailment(train: Any, **options: Any) -> Any:
    return train_tagger(train, task="nli", **options)
