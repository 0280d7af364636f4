"""What the pipeline's files tell about a gold file, and about predictions for a part of it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cscore.errors import InputError
from cscore.evaluation.alignment import matched
from cscore.experiments.runs import MAIN, predictions_path, read_run
from cscore.files import read_json
from cscore.tasks.task import Task


def covers_whole_folds(
    task: Task, gold_path: Path, gold: Sequence[Any], path: Path, predicted: Sequence[Any]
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
            return read_run(path.parent).folds < task.folds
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
