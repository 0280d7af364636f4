"""What changed between branches, tags, commits, experiments and the workspace, and did it help?"""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from cscore.errors import InputError, some
from cscore.evaluation.scores import slices_of
from cscore.results.display import (
    TOO_FEW_NOTE,
    cell_name,
    dev_and_test,
    lacks_interval,
    outcome,
    percent,
)
from cscore.results.pairing import paired
from cscore.results.ranking import caveats, items_of
from cscore.results.revisions import checked_out, revisions
from cscore.results.schema import Brief
from cscore.results.snapshots import (
    PARAMS,
    WORKSPACE,
    Snapshot,
    as_written,
    changed_params,
    described,
    label_of,
    snapshots_of,
    workspace_snapshot,
)
from cscore.results.tables import Number
from cscore.tasks.table import TASKS
from dashboard import cases, parts
from dashboard.address import choice, choices
from dashboard.tables import table
from dashboard.workspace import find_results
from pipeline import layout

MOST_RUNS, MOST_PROBLEMS = 30, 5
SIDES = {"dev": "to choose by", "test": "to report"}
FOLDERS = [folder.as_posix() for folder in layout.RESULT_FOLDERS]


def in_this_clone(label: str, known: Collection[str]) -> str:
    """A colleague's branch is a remote branch here, and the reverse."""

    def local(label: str) -> str:
        return re.sub("^remote branch [^/]+/", "branch ", label)

    same = (own for own in known if local(own) == local(label))
    return label if label in known else next(same, label)


def chosen_runs() -> tuple[list[Snapshot], dict[str, str]]:
    """The runs, and what to call each by its label."""
    known = {label_of(revision): revision for revision in revisions()}
    if not known:
        raise InputError("There is no commit to compare with. Commit metrics/ and dvc.lock.")
    for key in ("runs", "against"):
        given = st.query_params.get_all(key)
        if given != (here := [in_this_clone(label, known) for label in given]):
            st.query_params[key] = here
    names = {WORKSPACE: WORKSPACE} | {label: described(own) for label, own in known.items()}
    labels = choices(
        "Branches, tags, experiments and commits. The first is the baseline.",
        names,
        "runs",
        names.__getitem__,
        [label_of(checked_out([*known.values()])), WORKSPACE],
        MOST_RUNS,
        resets=("result", "against", "with"),
    )
    past = iter(snapshots_of([known[label] for label in labels if label in known], FOLDERS))
    return [next(past) if own in known else workspace_snapshot(FOLDERS) for own in labels], names


def key_of(path: str) -> str:
    return path.removeprefix("metrics/").removesuffix(".json")


def name_of(path: str) -> str:
    """Of a result's path, or of its key."""
    *home, stage, cell = key_of(path).split("/")
    return cell_name(stage, cell) + " (reference)" * bool(home)


def figure(brief: Brief | InputError | None, side: str, *, stale: bool) -> Number:
    if not isinstance(brief, Brief):
        return Number(None, "unreadable" if brief else "not run")
    own = dev_and_test(brief)[side]
    return replace(own, text=", ".join([own.text or "not recorded", *caveats(brief, stale=stale)]))


def changed_results(runs: list[Snapshot]) -> list[str]:
    """Show the results that differ or are stale, and return their paths."""
    entries = find_results().entries if any(run.label == WORKSPACE for run in runs) else []
    stale = {entry.path.as_posix(): entry.stale for entry in entries if entry.stale}
    paths = sorted({path for run in runs for path in run.briefs})
    rows = {path: [run.briefs.get(path) for run in runs] for path in paths}
    changed = [path for path, row in rows.items() if any(own != row[0] for own in row)]
    told = [f"{len(changed)} of {len(rows)} results differ."] * (len(runs) > 1)
    if stale:
        path, reason = next(iter(stale.items()))
        told.append(f"{len(stale)} of the workspace's are stale. For {name_of(path)}, {reason}.")
    if told:
        parts.lead(" ".join(told))
    problems = [str(own) for row in rows.values() for own in row if isinstance(own, InputError)]
    for message in problems[:MOST_PROBLEMS]:
        parts.problem(message)
    readable = {path: [own for own in row if isinstance(own, Brief)] for path, row in rows.items()}
    if mixed := [name_of(path) for path, row in readable.items() if len({*map(items_of, row)}) > 1]:
        parts.problem(
            f"The runs used different data or folds for {'; '.join(mixed[:MOST_PROBLEMS])}."
        )
    shown = [path for path in dict.fromkeys([*changed, *stale]) if path in rows]
    if any(own.sample for path in shown for own in readable[path]):
        parts.sample_notice()
    for side, use in SIDES.items() if shown else ():
        st.subheader(f"{side.title()} scores, {use}")
        table(
            [
                {"result": name_of(path)}
                | {
                    names[run.label]: figure(
                        own, side, stale=run.label == WORKSPACE and path in stale
                    )
                    for run, own in zip(runs, rows[path], strict=True)
                }
                for path in shown
            ],
            side,
        )
    return changed


def params(runs: list[Snapshot]) -> None:
    st.subheader("Changed params")
    found = {}
    for run in runs:
        try:
            found[names[run.label]] = run.yaml(PARAMS)
        except InputError as error:
            parts.problem(str(error))
    rows = [
        {"key": key} | dict(zip(found, map(as_written, values), strict=True))
        for key, values in changed_params(list(found.values())).items()
    ]
    if rows:
        table(rows, "params")
        if not changed:
            parts.text("No result differs. A change counts only once `dvc repro` has run with it.")
    else:
        parts.text("None.")


class Side(NamedTuple):
    """One result of one run."""

    run: Snapshot
    path: str

    def __str__(self) -> str:
        return f"{name_of(self.path)} in {self.run.label}"


def chosen_pair(runs: list[Snapshot], changed: list[str]) -> tuple[Side, Side] | None:
    """A result of the baseline, and any other on the same items. A cell that changed is first."""
    alike: dict[object, list[tuple[Side, Brief]]] = {}
    for run in runs:
        for path, brief in run.briefs.items():
            if isinstance(brief, Brief):
                alike.setdefault(items_of(brief), []).append((Side(run, path), brief))
    firsts = {
        key_of(side.path): (side, brief, group)
        for group in alike.values()
        for side, brief in group
        if side.run is runs[0] and any(other != brief for _, other in group)
    }
    if not firsts:
        if wanted := st.query_params.get("result"):
            parts.problem(f"The address names {some([wanted])}, which has nothing to pair with.")
        return None
    st.subheader("Is the difference on test real?")
    with st.container(horizontal=True):
        keys = sorted(firsts, key=lambda key: (firsts[key][0].path not in changed, key))
        key = choice("Result of the baseline", keys, "result", name_of, 380, ("against", "with"))
        first, brief, group = firsts[key]
        rivals: dict[str, dict[str, Side]] = {}
        others = (side for side, other in group if other != brief)
        for side in sorted(others, key=lambda side: side.path != first.path):
            rivals.setdefault(side.run.label, {})[key_of(side.path)] = side
        label = choice(
            "Run to test against it", rivals, "against", names.__getitem__, 280, ["with"]
        )
        return first, rivals[label][choice("Its result", rivals[label], "with", name_of, 380)]


def paired_test(first: Side, second: Side) -> None:
    before, after = first.run.result(first.path), second.run.result(second.path)
    difference, measure = paired(before, after), TASKS[after.task].figures[after.headline]
    for side, result in ((first, before), (second, after)):
        if result.failed:
            parts.problem(f"{side} has failed: {result.failed}.")
    rows = [
        {"where": where, "items": part["n"]}
        | {f"difference in test {measure}": percent(part, after.headline, signed=True)}
        | {"verdict": outcome(part, after.headline), "tested": str(second), "baseline": str(first)}
        for where, part in slices_of(difference).items()
    ]
    overall = percent(difference["overall"], after.headline, signed=True)
    parts.text(f"Against {first}, {second} is {rows[0]['verdict']}: {overall}.")
    table(rows, "paired")
    if lost := [where for where in after.scores["switch"] if where not in difference["switch"]]:
        parts.text(f"Not paired, as a result is older or has another switch rule: {some(lost)}.")
    if lacks_interval(rows):
        parts.text(TOO_FEW_NOTE)
    parts.text(
        f"{second} minus {first}, with the 95% interval of a paired bootstrap. "
        "It includes the variance between seeds only where several ran."
    )


def fixed_and_broken(first: Side, second: Side) -> None:
    if any(Path(side.path).is_relative_to(layout.REFERENCE) for side in (first, second)):
        parts.text("Reference results keep no predictions, so there are no answers to show.")
        return
    before, after = (cases.answers_of(*side) for side in (first, second))
    sides = {"fixed": (before, after), "broken": (after, before)}
    for column, (name, (wrong, right)) in zip(
        st.columns(2, gap="large"), sides.items(), strict=True
    ):
        with column:
            mistakes = wrong.mended_in(right)
            st.subheader(f"{len(mistakes):,} {name}")
            parts.text(f"The predictions are those of {first if wrong is before else second}.")
            cases.show(wrong, mistakes, name)


st.title("Compare")
runs, names = chosen_runs()
if not runs:
    raise parts.NothingToShow("Choose one or more.")
changed = changed_results(runs)
if len(runs) > 1:
    params(runs)
if pair := chosen_pair(runs, changed):
    for section in (paired_test, fixed_and_broken):
        try:
            section(*pair)
        except InputError as error:
            parts.problem(str(error))
