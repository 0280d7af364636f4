"""What the pipeline's files tell about a gold file, and about predictions for a part of it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cscore.data.predictions import Prediction
from cscore.data.prepared import ENTAILMENT_FOLDS, TAGGING_FOLDS
from cscore.data.records import Pair, Sentence
from cscore.errors import InputError
from cscore.evaluation.alignment import matched
from cscore.files import read_json
from cscore.results.runs import MAIN, predictions_path, read_run


def covers_whole_folds(
    gold_path: Path, gold: Sequence[Sentence | Pair], path: Path, predicted: Sequence[Prediction]
) -> bool:
    """Whether the predictions are for the whole test parts of some folds, but not of all."""
    if not 0 < len(predicted) < len(gold):
        return False
    try:
        if (folds := _beside(gold_path, "folds.json")) is not None:
            tests = [set(fold["test"]) for fold in folds]
            covered = matched(gold, predicted, partial=True).keys()
            return covered == set().union(*(test for test in tests if covered >= test))
        if path == predictions_path(path.parent, MAIN) and path.with_name("run.json").is_file():
            every = ENTAILMENT_FOLDS if isinstance(gold[0], Pair) else TAGGING_FOLDS
            return read_run(path.parent).folds < every
    except InputError:
        raise
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"The folds.json beside {gold_path} or the run.json beside {path} is damaged. "
            "Run `dvc repro` again."
        ) from error
    return False


def conversations(gold_path: Path) -> list[int] | None:
    """Each item's conversation, if the gold file is of a prepared corpus that has them."""
    numbers: list[int] | None = _beside(gold_path, "conversations.json")
    return numbers


def _beside(gold_path: Path, name: str) -> Any:
    path = gold_path.with_name(name) if gold_path.name == "items.jsonl" else None
    return read_json(path) if path and path.is_file() else None
