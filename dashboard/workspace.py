"""What the working folder holds: results and trained models, each marked with its origin."""

from dataclasses import dataclass, field
from pathlib import Path

from cscore.errors import InputError
from cscore.model_folder import MANIFEST, Manifest, read_manifest
from cscore.results.schema import Result, read_result
from pipeline import layout
from pipeline.params import load_params

YOURS, REFERENCE, SAMPLE, LEFT_OVER = "yours", "reference", "sample", "left over"
_ORDER = (YOURS, REFERENCE, SAMPLE, LEFT_OVER)


@dataclass(frozen=True)
class Entry:
    result: Result
    origin: str
    cell: str

    @property
    def label(self) -> str:
        return f"{self.model} ({self.origin})"

    @property
    def model(self) -> str:
        result = self.result
        if result.transfer:
            return f"{result.model}, trained on {result.transfer['name']}"
        return result.model + (", self-trained" if result.kind == "selftrain" else "")


@dataclass(frozen=True)
class Model:
    """`result` is the measurement of the cell that trained it, where that has been scored."""

    folder: Path
    manifest: Manifest
    result: Result | None

    @property
    def label(self) -> str:
        stage = ", self-trained" if self.folder.parent.name == "selftrain" else ""
        return self.folder.name + stage


@dataclass
class Results:
    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def find_results() -> Results:
    """Every readable result. A broken file becomes a problem and hides no other."""
    found = Results()
    try:
        current = {layout.result(cell.stage, cell.name) for cell in load_params().grid.cells()}
    except InputError as error:
        found.problems.append(f"{error}\nUntil that is fixed, your results count as left over.")
        current = set()
    own = [p for stage in layout.TRAINING_STAGES for p in (layout.METRICS / stage).glob("*.json")]
    for path in sorted([*own, *layout.REFERENCE.rglob("*.json")]):
        try:
            result = read_result(path)
        except InputError as error:
            found.problems.append(str(error))
            continue
        if path.is_relative_to(layout.REFERENCE):
            origin = REFERENCE
        else:
            origin = LEFT_OVER if path not in current else SAMPLE if result.sample else YOURS
        found.entries.append(Entry(result, origin, path.stem))
    found.entries.sort(
        key=lambda e: (e.result.sample, _task_rank(e.result), _ORDER.index(e.origin))
    )
    return found


def find_models(task: str) -> list[Model]:
    """The pipeline's models for a task: those of real corpora first, the best measured first."""
    models = []
    for path in sorted(layout.MODELS.glob(f"*/*/{MANIFEST}")):
        folder = path.parent
        if folder.parent.name not in layout.TRAINING_STAGES or folder.name.startswith("."):
            continue
        try:
            manifest = read_manifest(folder)
        except InputError:
            continue
        if manifest.task == task:
            models.append(Model(folder, manifest, _result_of(folder)))
    return sorted(models, key=lambda model: (model.manifest.sample, -_headline(model.result)))


def _result_of(folder: Path) -> Result | None:
    try:
        return read_result(layout.result(folder.parent.name, folder.name))
    except InputError:
        return None


def _headline(result: Result | None) -> float:
    return float(result.scores["overall"][result.headline] or 0) if result else 0


def _task_rank(result: Result) -> int:
    return ("pos", "ner", "lid", "nli").index(result.task)
