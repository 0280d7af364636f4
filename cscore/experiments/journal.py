"""Finished folds, steps and checkpoints on disk, so that a killed run goes on where it was."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cscore.data.stored import record_of, row_of
from cscore.experiments.runs import versions
from cscore.files import read_json, replacing, write_json
from cscore.fingerprints import code_digest, digest
from cscore.models.folder import save_model
from cscore.models.training import load_model
from cscore.settings import Settings


@dataclass(frozen=True)
class Outcome:
    """What one fold gives: sets of test predictions by name, and facts for the result."""

    model: Any
    predictions: dict[str, list[Any]]
    record: dict[str, Any]


@dataclass(frozen=True)
class Journal:
    folder: Path

    @classmethod
    def open(cls, home: Path, settings: Settings, *facts: object) -> "Journal":
        """The journal of a run with these settings and `facts`, and this code. Other runs'
        journals in `home` are removed."""
        folder = home / digest(settings, facts, code_digest(), versions())
        for other in set(home.glob("*")) - {folder}:
            if other.is_dir():
                shutil.rmtree(other)
        return cls(folder)

    def checkpoint(self, fold: int, key: object) -> Path:
        """A fold of self-training has several trainings, which `key` tells apart."""
        return self.step(fold, key).with_suffix(".pt")

    def step(self, fold: int, key: object) -> Path:
        return self.steps(fold) / digest(key)

    def steps(self, fold: int) -> Path:
        return self.folder / f"fold{fold}-steps"

    def fold(self, fold: int) -> Path:
        return self.folder / f"fold{fold}"


def remembered(folder: Path | None, work: Callable[[], Outcome]) -> Outcome:
    """What an earlier process left in `folder`, or else the outcome of `work`, kept there."""
    if folder and folder.exists():
        saved = read_json(folder / "outcome.json")
        predictions = {name: [*map(record_of, rows)] for name, rows in saved["predictions"].items()}
        model = load_model(folder / "model") if (folder / "model").exists() else None
        return Outcome(model, predictions, saved["record"])
    outcome = work()
    if folder:
        rows = {name: [*map(row_of, tagged)] for name, tagged in outcome.predictions.items()}
        with replacing(folder) as draft:
            write_json(draft / "outcome.json", {"predictions": rows, "record": outcome.record})
            if outcome.model:
                save_model(outcome.model, draft / "model")
    return outcome
