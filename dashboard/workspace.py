"""The results and audits of the working folder, each marked with its origin."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from cscore.data.audit import read_audit
from cscore.errors import InputError
from cscore.files import read_yaml
from cscore.fingerprints import stamp
from cscore.results.display import cell_name
from cscore.results.ranking import LEFT_OVER, ORIGINS, REFERENCE, SAMPLE, YOURS, Entry, in_order
from cscore.results.schema import read_result
from pipeline import layout
from pipeline.lock import Lock
from pipeline.params import parse_params
from pipeline.plans import plans

T = TypeVar("T")
# Visitors are threads of one process. Catching warnings and loading a model change its state.
ONE_AT_A_TIME = threading.RLock()


@dataclass
class Results:
    """`awaited` names the runs of params.yaml that have no result."""

    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    awaited: list[str] = field(default_factory=list)

    @property
    def current(self) -> list[Entry]:
        """Those of the runs in params.yaml, stale or not."""
        return [entry for entry in self.entries if entry.origin in (YOURS, SAMPLE)]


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
    found.entries = in_order(found.entries)
    return found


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
    order = sorted(audits, key=lambda name: (ORIGINS.index(audits[name]["origin"]), name))
    return {name: audits[name] for name in order}, problems


def remembered(read: Callable[[Path], T], path: Path) -> T:
    """A file is read again only when it has changed."""
    content: T = _remembered(read, path, Path.cwd(), repr(stamp(str(path))))
    return content


@lru_cache(maxsize=1024)
def _remembered(read: Callable[[Path], Any], path: Path, *_version: object) -> Any:
    return read(path)
