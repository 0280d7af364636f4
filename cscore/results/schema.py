"""The result file: scores, and what is needed to trust and repeat them. It holds no corpus text."""

from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, Field, StrictFloat, StrictInt, ValidationError, model_validator

from cscore.data.records import Task
from cscore.evaluation.headline import headline_name
from cscore.evaluation.intervals import Scores
from cscore.files import decoded, parse_json, read_json, versioned, write_json
from cscore.results.runs import Kind
from cscore.settings import SettingsError, validated

FORMAT = 1


_Part = dict[str, StrictInt | StrictFloat | list[StrictFloat] | None]


class _Slices(BaseModel):
    overall: _Part
    switch: dict[str, _Part]


class _Data(BaseModel):
    sha256: str


class _Protocol(BaseModel):
    folds_run: int
    folds: int


class _Cost(BaseModel):
    seconds: StrictFloat
    words_per_second: StrictFloat
    tagging_words_per_second: StrictFloat
    peak_memory_mb: dict[str, StrictFloat]


class _Rounds(BaseModel):
    pool: dict[str, Any]
    folds: list[dict[str, Any]]
    test_by_round: dict[str, list[_Slices]]


class _Details(BaseModel):
    """What `Result` holds as plain mappings, and its readers rely on."""

    dev: _Slices | None
    training: _Cost | None
    versus: dict[str, _Slices] | None
    selftrain: _Rounds | None
    counts: dict[str, dict[str, str]] | None


class Brief(BaseModel):
    """The little that a list of many results shows."""

    format: int = Field(le=FORMAT)
    task: Task
    sample: bool
    dev: _Slices | None = None
    scores: _Slices
    data: _Data
    protocol: _Protocol

    @property
    def headline(self) -> str:
        return headline_name(self.task)

    @model_validator(mode="after")
    def _has_its_figure(self) -> Self:
        needed = {"n", "accuracy", "accuracy_ci", "f1", "f1_ci"}
        if not all(needed <= p.keys() for p in [self.scores.overall, *self.scores.switch.values()]):
            raise ValueError(f"a slice of scores lacks one of {', '.join(sorted(needed))}")
        return self


class Result(BaseModel, frozen=True):
    """docs/stored.md describes each field."""

    format: int = FORMAT
    kind: Kind
    corpus: str
    model: str
    task: Task
    sample: bool
    dev: Scores | None = None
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


def write_result(result: Result, path: Path) -> None:
    write_json(
        path, {key: value for key, value in result.model_dump().items() if value is not None}
    )


def read_result(path: str | Path) -> Result:
    """Open a result file from metrics/."""
    return _checked(read_json(Path(path)), str(path))


def parse_result(content: bytes, name: str) -> Result:
    return _checked(parse_json(decoded(content, name), name), name)


def parse_brief(content: bytes, name: str) -> Brief:
    try:
        return Brief.model_validate_json(content)
    except ValidationError:  # the whole reader names the cause
        return Brief.model_validate(parse_result(content, name).model_dump())


def _checked(content: object, name: str) -> Result:
    result = validated(Result, versioned(content, name, FORMAT), source=name)
    for schema in (Brief, _Details):
        validated(schema, dict(result), source=name)
    if result.kind == "selftrain" and not (result.versus and result.selftrain):
        raise SettingsError(["a self-training result needs versus and selftrain"], name)
    return result
