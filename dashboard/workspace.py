"""The results and audits of the working folder, each marked with its origin."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from cscore.data.audit_file import read_audit
from cscore.errors import InputError
from cscore.evaluation.scores import Estimate
from cscore.files import read_yaml
from cscore.fingerprints import stamp
from cscore.results.names import cell_name, corpus_name, model_name
from cscore.results.schema import Brief, Result, read_result
from cscore.tasks.table import TASKS
from pipeline import layout
from pipeline.lock import Lock
from pipeline.params import parse_params
from pipeline.plans import plans

YOURS, REFERENCE, SAMPLE, LEFT_OVER = _ORDER = "yours", "reference", "sample", "left over"
T = TypeVar("T")


@dataclass(frozen=True)
class Entry:
    """`stale` says why `dvc repro` would make it again. A `twin` has the corpus, model and
    origin of another result."""

    result: Result
    origin: str
    path: Path
    stale: str | None = None
    twin: bool = False

    @property
    def mark(self) -> str:
        return ", ".join([self.origin, *self.caveats])

    @property
    def caveats(self) -> list[str]:
        return caveats(self.result, stale=bool(self.stale))

    @property
    def key(self) -> str:
        """Its name in an address, among the results of its corpus."""
        name = f"{self.path.parent.name}/{self.path.stem}" if self.twin else self.result.model
        return name + f" ({REFERENCE})" * (self.origin == REFERENCE)

    @property
    def label(self) -> str:
        return f"{self.model} ({self.mark})"

    @property
    def corpus(self) -> str:
        return corpus_name(self.result.corpus)

    @property
    def model(self) -> str:
        result, name = self.result, model_name(self.result.model)
        if result.transfer:
            name += f", from {corpus_name(result.transfer['name'])}"
        if result.selftrain:
            labelled = result.selftrain.get("labelled")
            name += f", self-trained: {result.recipe}" + f", {labelled} labelled" * bool(labelled)
        return f"{name} [{self.path.parent.name}/{self.path.stem}]" if self.twin else name

    @property
    def chance(self) -> float:
        """The accuracy of guessing among the gold labels, in percent. Older results have two."""
        return 100 / (len((self.result.entailment or {}).get("labels", ())) or 2)

    @property
    def figure(self) -> float:
        return Estimate.of(self.result.scores["overall"], self.result.headline).value or 0

    @property
    def dev_figure(self) -> float | None:
        dev = self.result.dev
        return Estimate.of(dev["overall"], self.result.headline).value if dev else None


@dataclass
class Results:
    """`awaited` names the runs of params.yaml that have no result."""

    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    awaited: list[str] = field(default_factory=list)


def find_results() -> Results:
    """Every readable result. A broken file becomes a problem and hides no other."""
    found, current, planned = Results(), set(), {}
    try:
        planned = plans(parsed := parse_params(remembered(read_yaml, layout.PARAMS)))
        current = {layout.result(*key) for key in parsed.runs}
    except InputError as error:
        found.problems.append(f"{error}\nUntil that is fixed, your results count as left over.")
    try:
        lock = Lock(remembered(read_yaml, layout.LOCK) if layout.LOCK.exists() else {})
    except InputError as error:
        found.problems.append(str(error))
        lock = Lock({})
    found.awaited = sorted(cell_name(p.parent.name, p.stem) for p in current if not p.exists())
    for path in (p for folder in layout.RESULT_FOLDERS for p in sorted(folder.glob("*.json"))):
        try:
            result = remembered(read_result, path)
        except InputError as error:
            found.problems += [str(error)] * path.exists()  # a running stage may have removed it
            continue
        if path in current:
            origin = SAMPLE if result.sample else YOURS
            found.entries.append(Entry(result, origin, path, lock.staleness(path, planned)))
        else:
            origin = REFERENCE if path.is_relative_to(layout.REFERENCE) else LEFT_OVER
            found.entries.append(Entry(result, origin, path))
    uses = Counter((e.corpus, e.model, e.origin) for e in found.entries)
    marked = (replace(e, twin=uses[e.corpus, e.model, e.origin] > 1) for e in found.entries)
    found.entries = sorted(marked, key=_rank)
    return found


def caveats(result: Brief, *, stale: bool) -> list[str]:
    marks = {"outside": result.outside, "failed": result.failed, "stale": stale}
    return [mark for mark, holds in marks.items() if holds]


def rankings(entries: Iterable[Entry]) -> list[list[Entry]]:
    """The runs on each set of items, with the best first: on dev, if each has that score.

    The fullest test comes first. A transfer run's dev part is of another corpus. A run that has
    failed is in no ranking.
    """
    groups: dict[object, list[Entry]] = {}
    for entry in sorted((e for e in entries if not e.result.failed), key=_shortfall):
        source = (entry.result.transfer or {}).get("name")
        groups.setdefault((entry.result.corpus, items_of(entry.result), source), []).append(entry)
    for group in groups.values():
        on_dev = ranked_on(group) == "dev"
        group.sort(key=lambda entry: -((entry.dev_figure or 0) if on_dev else entry.figure))
    return sorted(groups.values(), key=lambda group: bool(group[0].result.transfer))


def ranked_on(group: Iterable[Entry]) -> str:
    return "test" if any(entry.dev_figure is None for entry in group) else "dev"


def items_of(result: Brief) -> tuple[object, ...]:
    """Equal for results that were tested on the same items."""
    size = result.scores["overall"]["n"]
    return result.task, result.data["sha256"], result.protocol["folds_run"], size


def find_audits() -> tuple[dict[str, dict[str, Any]], list[str]]:
    """Each corpus's audit with its `origin`, and the problems. Yours replaces the reference."""
    audits, problems = {}, []
    for folder, origin in ((layout.REFERENCE_AUDITS, REFERENCE), (layout.AUDITS, YOURS)):
        for path in folder.glob("*.json"):
            try:
                audit = remembered(read_audit, path)
                audits[path.stem] = audit | {"origin": SAMPLE if audit["sample"] else origin}
            except InputError as error:
                problems.append(str(error))
    order = sorted(audits, key=lambda name: (_ORDER.index(audits[name]["origin"]), name))
    return {name: audits[name] for name in order}, problems


def remembered(read: Callable[[Path], T], path: Path) -> T:
    """A file is read again only when it has changed."""
    content: T = _remembered(read, path, Path.cwd(), repr(stamp(str(path))))
    return content


@lru_cache(maxsize=1024)
def _remembered(read: Callable[[Path], Any], path: Path, *_version: object) -> Any:
    return read(path)


def _shortfall(entry: Entry) -> tuple[bool, int]:
    return "limit" in entry.result.protocol, -entry.result.protocol["folds_run"]


def _rank(entry: Entry) -> tuple[bool, int, int, bool]:
    """Hindi-English is the papers' main pair."""
    result = entry.result
    task = list(TASKS).index(result.task)
    return result.sample, task, _ORDER.index(entry.origin), not result.corpus.startswith("enhi_tw")
