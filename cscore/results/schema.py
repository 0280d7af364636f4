"""The result file: scores, and what is needed to trust and repeat them. It holds no corpus text."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from cscore.corpus.records import Task
from cscore.files import read_versioned, write_json
from cscore.results.runs import Kind
from cscore.scoring.headline import headline_name
from cscore.scoring.intervals import Scores
from cscore.settings import SettingsError, validated

FORMAT = 1
Outcome = Literal["better", "worse", "not distinguishable"]


class Result(BaseModel, frozen=True):
    """docs/stored.md describes each field."""

    format: int = FORMAT
    kind: Kind
    corpus: str
    model: str
    task: Task
    sample: bool
    scores: Scores
    protocol: dict[str, Any]
    settings: dict[str, Any]
    seed: int
    data: dict[str, Any]
    versions: dict[str, str]
    hardware: dict[str, Any]
    seconds: float
    training: dict[str, Any] | None = None
    scores_with_given_ids: Scores | None = None
    by_seed: dict[str, Any] | None = None
    split: str | None = None
    recipe: str | None = None
    direction: str | None = None
    versus: dict[str, Scores] | None = None
    selftrain: dict[str, Any] | None = None
    entailment: dict[str, Any] | None = None
    transfer: dict[str, Any] | None = None
    counts: dict[str, Any] | None = None

    @property
    def headline(self) -> str:
        """The name of the figure to lead with."""
        return headline_name(self.task)


def slices_of(scores: Scores, most: int | None = None) -> dict[str, dict[str, Any]]:
    """Overall, then each switch direction, or only the `most` commonest."""
    switch = scores["switch"]
    kept = sorted(switch, key=lambda name: -switch[name]["n"])[:most]
    return {"overall": scores["overall"], **{name: switch[name] for name in sorted(kept)}}


def outcome(interval: list[float] | None) -> Outcome:
    """What the interval of a paired difference allows one to say."""
    if interval and interval[0] > 0:
        return "better"
    return "worse" if interval and interval[1] < 0 else "not distinguishable"


def write_result(result: Result, path: Path) -> None:
    write_json(
        path, {key: value for key, value in result.model_dump().items() if value is not None}
    )


def read_result(path: str | Path) -> Result:
    """Open a result file from metrics/."""
    try:
        return validated(Result, read_versioned(Path(path), FORMAT))
    except SettingsError as error:
        raise SettingsError(error.faults, str(path)) from error
