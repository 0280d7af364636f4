"""A run: the stored predictions of one model on one corpus, and how they were made."""

import os
import platform
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from cscore.data.prepared import Corpus
from cscore.data.records import Prediction, Sentence, Verdict
from cscore.data.seen import without_held_out
from cscore.data.stored import read_stored, write_jsonl
from cscore.files import read_versioned, replacing, write_json
from cscore.fingerprints import versions_of

FORMAT = 1
RunKind = Literal["benchmark", "selftrain", "entailment"]
# The names of prediction sets: the model's own, and the three controls of self-training.
MAIN = "test"
DEV = "dev"
NONE = "none"
RANDOM = "random"
PLAIN = "plain"
CONTROLS = (NONE, RANDOM, PLAIN)
BIASED = "biased"
# Those of self-training's annotator, and of models trained on growing shares of the data.
ANNOTATOR = "annotator"
GROWTH = "growth"
# Those of entailment's controls, and of test pairs judged by a model that never saw their premise.
DIALOGUE, HYPOTHESIS_ONLY, LEAK = ENTAILMENT_CONTROLS = ("dialogue", "hypothesis_only", "leak")
UNSEEN = "unseen_premises"
_LIBRARIES = ("cscore", "python-crfsuite", "scikit-learn", "torch", "transformers", "numpy")


class Run(BaseModel, frozen=True):
    """The record of a finished run. `details` holds what only one kind of run has, such as the
    self-training rounds. `left_out` has the ids of the dev and test items that the model's source
    had seen. Only the first `limit` items were tested. `answers` has counts for each set of
    predictions, where its kind keeps any."""

    format: int = FORMAT
    kind: RunKind
    corpus: str
    model: str
    folds: int
    settings: dict[str, Any]
    seed: int
    seeds: int = 1
    seconds: float
    hardware: dict[str, Any]
    versions: dict[str, str]
    training: dict[str, Any] | None = None
    details: dict[str, Any] = {}
    left_out: list[str] = []
    limit: int | None = None
    outside: bool | None = None
    answers: dict[str, dict[str, int]] | None = None

    def narrowed(self, corpus: Corpus[Any]) -> Corpus[Any]:
        """The corpus as this run was measured on it."""
        return without_held_out(corpus, self.left_out).limited(self.limit)


def of_fold(number: int, items: Iterable[Prediction]) -> list[Prediction]:
    """Dev items with their fold before their id, since several folds may hold one item."""
    return [replace(item, id=f"fold{number}/{item.id}") for item in items]


def round_name(arm: str, number: int) -> str:
    return f"{arm}-{number}"


def dev_name(control: str) -> str:
    """The name of a self-training control's predictions for dev."""
    return f"{DEV}-{control}"


def seed_name(seed: int) -> str:
    return f"seed-{seed}"


def hardware(device: str) -> dict[str, Any]:
    system = f"{platform.system()} {platform.machine()}"
    return {"device": device, "system": system, "processor": _processor(), "cores": os.cpu_count()}


def _processor() -> str:
    """On Linux, `platform` does not know its name."""
    facts = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", facts.read_text()) if facts.exists() else None
    return named[1] if named else platform.processor()


def peak_memory() -> dict[str, int]:
    """Megabytes of this process so far: on the host (not on Windows), and on its GPU."""
    peaks = {}
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        peaks["host"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    if (torch := sys.modules.get("torch")) and torch.cuda.is_initialized():
        peaks["gpu"] = torch.cuda.max_memory_allocated()
    return {place: round(size / 1e6) for place, size in peaks.items()}


def versions() -> dict[str, str]:
    return {"python": platform.python_version()} | versions_of(_LIBRARIES)


def write_run(
    run: Run, predictions: Mapping[str, Sequence[Sentence | Verdict]], folder: Path
) -> None:
    with replacing(folder) as draft:
        write_json(draft / "run.json", run.model_dump())
        for name, records in predictions.items():
            write_jsonl(predictions_path(draft, name), records)


def read_run(folder: Path) -> Run:
    return Run.model_validate(read_versioned(folder / "run.json", FORMAT))


def stored_predictions(folder: Path, name: str) -> list[Any]:
    """A set of a run's predictions, which is empty if the run has no such set."""
    return read_stored(path) if (path := predictions_path(folder, name)).exists() else []


def predictions_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.jsonl"
