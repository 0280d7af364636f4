"""`outside`: the predictions of a system that was trained elsewhere, on cscore's folds."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NoReturn

from pydantic import Field

from cscore.data.formats.names import ReadOptions
from cscore.data.predictions import predictions_in
from cscore.data.splits import part_name
from cscore.errors import InputError, some
from cscore.evaluation.alignment import matched, naming
from cscore.models.kind import Answers, Folds, Kind, ModelSettings
from cscore.tasks.scoring import Missing, completed, refuse_unfit
from cscore.tasks.table import TASKS
from cscore.tasks.task import Task


class OutsideSettings(ModelSettings):
    """`path` is a file for all test parts, or a folder with a file for each fold's part."""

    kind: Literal["outside"] = "outside"
    path: str = Field(min_length=1)
    description: str = ""
    missing: Missing = "refuse"
    labels: dict[str, str] = Field(default={})
    columns: str | list[str] | None = None
    languages: dict[str, str] = Field(default={})
    lang_key: str | None = None

    @property
    def user_files(self) -> dict[str, str]:
        return {"path": self.path}


def collect(
    task: Task, settings: OutsideSettings, folds: Folds, wanted: Folds
) -> list[dict[str, Answers]]:
    path = Path(settings.path)
    if not path.is_dir():
        found = _read(task, settings, path, [item for fold in folds for item in fold.test])
        return [{"test": _answers(task, settings, path, found, fold.test)} for fold in wanted]
    parts = ["test", "dev"] if any(path.glob("fold*-dev.*")) else ["test"]

    def answers(number: int, part: str) -> Answers:
        stem = part_name(number + 1, part)
        if len(files := sorted(path.glob(f"{stem}.*"))) != 1:
            raise InputError(
                f"{path}: has {len(files)} files named {stem}, with any ending. Give it one, "
                "or set `folds` to run only the first so many."
            )
        found = _read(task, settings, files[0], getattr(folds[number], part))
        return _answers(task, settings, files[0], found, getattr(wanted[number], part))

    return [{part: answers(number, part) for part in parts} for number in range(len(wanted))]


def _read(task: Task, settings: OutsideSettings, path: Path, gold: Sequence[Any]) -> dict[str, Any]:
    """The file's predictions, by the id of their gold item."""
    name: Any = task.name
    options = ReadOptions.of(name, settings.columns, settings.languages, settings.lang_key)
    run = predictions_in(path, gold, options, settings.labels)
    with naming(path, "what `cscore folds` writes"):
        return {
            gold[i].id: prediction for i, prediction in matched(gold, run, partial=True).items()
        }


def _answers(
    task: Task, settings: OutsideSettings, path: Path, found: dict[str, Any], gold: Sequence[Any]
) -> Answers:
    if (
        absent := [item.id for item in gold if item.id not in found]
    ) and settings.missing != "wrong":
        raise InputError(
            f"{path}: has no prediction for {len(absent):,} of a fold's {len(gold):,} "
            f"{task.items}: {some(absent)}. Add them, or count them as wrong with `missing: wrong`."
        )
    run, counts = completed(task, gold, [found.get(item.id) for item in gold])
    gold = task.respelt(gold)
    run = list(task.respelt(run, gold))
    try:
        refuse_unfit(task, gold, run, settings.labels)
    except InputError as error:
        raise InputError(f"{path}: {error} In params.yaml, `labels` is a setting.") from error
    return run, counts


def _no_model(*_: object) -> NoReturn:
    raise InputError(
        "Outside predictions are no model to train or run. List them under `runs`, or score "
        "them with `cscore score`."
    )


KIND = Kind(OutsideSettings, tuple(TASKS), _no_model, _no_model, collect=collect)
