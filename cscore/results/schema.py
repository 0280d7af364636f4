"""The result file: scores, and what is needed to trust and repeat them. It holds no corpus text.

docs/scoring.md describes each field.
"""

from pathlib import Path
from typing import Any, Literal, Required, Self

from pydantic import BaseModel, Field, StrictFloat, ValidationError, model_validator
from typing_extensions import TypedDict

from cscore.evaluation.scores import Scores, Slice, open_ended, slices_of
from cscore.experiments.runs import BIASED, RunKind
from cscore.files import decoded, parse_json, read_json, versioned, write_json
from cscore.settings import validated
from cscore.tasks.table import TASKS
from cscore.text.switch_points import SwitchRule

FORMAT = 1


@open_ended
class DataOrigin(TypedDict, total=False):
    sha256: Required[str]
    credit: str
    licence: str
    addresses: list[str]
    repairs: dict[str, int]


@open_ended
class LanguageIdSource(TypedDict, total=False):
    input: Literal["predicted"] | None
    scoring: Literal["gold", "predicted"] | None
    identifier: dict[str, Any]


@open_ended
class RunProtocol(TypedDict, total=False):
    folds_run: Required[int]
    folds: Required[int]
    limit: int
    resamples: int
    trained_on: str
    tested_on: str
    resampled: str
    overlap: dict[str, int]
    switch_rule: SwitchRule
    language_ids: LanguageIdSource


@open_ended
class Cost(TypedDict, total=False):
    seconds: Required[StrictFloat]
    words_per_second: Required[int]
    tagging_words_per_second: Required[int]
    peak_memory_mb: Required[dict[str, int]]
    dev: float | None
    dev_by_epoch: list[list[float]]


@open_ended
class SelfTrainingDetails(TypedDict, total=False):
    pool: Required[dict[str, Any]]
    folds: Required[list[dict[str, Any]]]
    test_by_round: Required[dict[str, list[Scores]]]
    controls: dict[str, Scores]
    last_versus: dict[str, Scores]
    annotator_scores: Scores
    by_tag_before: dict[str, dict[str, Slice]]
    growth: list[dict[str, Any]]
    transductive: bool


def was_used(record: SelfTrainingDetails) -> bool:
    """Whether any fold kept a round past 0. If none did, the model is compared with itself."""
    return any(fold[BIASED]["kept"] for fold in record["folds"])


@open_ended
class EntailmentDetails(TypedDict, total=False):
    labels: list[str]
    by_fold: list[float]
    mean: float
    sd: float | None
    controls: dict[str, Scores]
    calibration: dict[str, Any]
    role_swap: dict[str, Slice]
    unseen_premises: Slice
    everyday: dict[str, Slice]


class Brief(BaseModel, frozen=True):
    """The part of a result that a list of results needs. `outside` marks predictions that cscore
    only read from a file."""

    format: int = Field(default=FORMAT, le=FORMAT)
    task: str
    sample: bool
    outside: bool | None = None
    dev: Scores | None = None
    scores: Scores
    protocol: RunProtocol
    data: DataOrigin
    # Why the run belongs in no ranking.
    failed: str | None = None

    @property
    def headline(self) -> str:
        """The name of the task's main figure."""
        return TASKS[self.task].headline

    @model_validator(mode="after")
    def _has_its_figures(self) -> Self:
        if self.task not in TASKS:
            raise ValueError(f"the task {self.task[:40]!r} is unknown; upgrade cscore")
        needed = {name + end for name in TASKS[self.task].figures for end in ("", "_ci")}
        if not all(needed <= part.keys() for part in slices_of(self.scores).values()):
            raise ValueError(f"a slice of scores lacks one of {', '.join(sorted(needed))}")
        return self


class Result(Brief, frozen=True):
    kind: RunKind
    corpus: str
    model: str
    settings: dict[str, Any]
    seed: int
    versions: dict[str, str]
    hardware: dict[str, Any]
    seconds: float
    training: Cost | None = None
    answers: dict[str, dict[str, int]] | None = None
    scores_with_given_ids: Scores | None = None
    scores_with_given_sources: Scores | None = None
    by_seed: dict[str, Any] | None = None
    split: str | None = None
    recipe: str | None = None
    direction: str | None = None
    versus: dict[str, Scores] | None = None
    selftrain: SelfTrainingDetails | None = None
    entailment: EntailmentDetails | None = None
    transfer: dict[str, Any] | None = None
    counts: dict[str, dict[str, str]] | None = None

    @model_validator(mode="after")
    def _has_its_rounds(self) -> Self:
        if self.kind == "selftrain" and not (self.versus and self.selftrain):
            raise ValueError("a self-training result needs versus and selftrain")
        return self


def write_result(result: Result, path: Path) -> None:
    content = {key: value for key, value in result.model_dump().items() if value is not None}
    write_json(path, {key: content[key] for key in ("format", "kind", "corpus", "model")} | content)


def read_result(path: str | Path) -> Result:
    """Open a result file from metrics/."""
    return _checked(read_json(Path(path)), str(path))


def parse_result(content: bytes, name: str) -> Result:
    return _checked(parse_json(decoded(content, name), name), name)


def parse_brief(content: bytes, name: str) -> Brief:
    try:
        return Brief.model_validate_json(content)
    except ValidationError:  # the whole reader names the cause
        return parse_result(content, name)


def _checked(content: object, name: str) -> Result:
    return validated(Result, versioned(content, name, FORMAT), source=name)
