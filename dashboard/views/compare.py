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
from cscore.results.pairing import can_pair, paired
from cscore.results.ranking import caveats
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
from dashboard.address import choice, choices, rename
from dashboard.tables import table
from dashboard.workspace import find_results
from pipeline import layout

MOST_RUNS, MOST_PROBLEMS, NO_RESULT = 30, 5, "choose one"
SIDES = {"dev": "Dev scores, to choose by", "test": "Test scores, to report"}
VERDICTS = {
    "better": "is better than",
    "worse": "is worse than",
    "not distinguishable": "cannot be told apart from",
    "no verdict": "has too little data to be tested against",
}
FOLDERS = [folder.as_posix() for folder in layout.RESULT_FOLDERS]


def in_this_clone(label: str, known: Collection[str]) -> str:
    """A colleague's branch is a remote branch here, and the reverse."""

    def local(label: str) -> str:
        return re.sub("^remote branch [^/]+/", "branch ", label)

    same = (other for other in known if local(other) == local(label))
    return label if label in known else next(same, label)


def chosen_runs() -> tuple[list[Snapshot], dict[str, str]]:
    """The runs, and what to call each by its label."""
    known = {label_of(revision): revision for revision in revisions()}
    if not known:
        raise InputError("There is no commit to compare with. Commit metrics/ and dvc.lock.")
    for key in ("runs", "against"):
        rename(key, lambda label: in_this_clone(label, known))
    names = {WORKSPACE: WORKSPACE} | {label: described(known[label]) for label in known}
    labels = choices(
        "Branches, tags, experiments and commits. The first is the baseline.",
        names,
        "runs",
        names.__getitem__,
        [label_of(checked_out([*known.values()])), WORKSPACE],
        most=MOST_RUNS,
        resets=("result", "against", "with"),
    )
    past = iter(snapshots_of([known[label] for label in labels if label in known], FOLDERS))
    return [next(past) if x in known else workspace_snapshot(FOLDERS) for x in labels], names


def key_of(path: str) -> str:
    return path.removeprefix("metrics/").removesuffix(".json")


def name_of(path: str) -> str:
    """Of a result's path, or of its key."""
    *home, stage, cell = key_of(path).split("/")
    return cell_name(stage, cell) + " (reference)" * bool(home)


def figure(brief: Brief | InputError | None, side: str, *, stale: bool) -> Number:
    if not isinstance(brief, Brief):
        return Number(None, "unreadable" if brief else "not run")
    cell = dev_and_test(brief)[side]
    return replace(
        cell, text=", ".join([cell.text or "not recorded", *caveats(brief, stale=stale)])
    )


class Side(NamedTuple):
    """One result of one run."""

    run: Snapshot
    path: str
    brief: Brief

    def __str__(self) -> str:
        return f"“{name_of(self.path)}” in {self.run.label}"


def sides_of(run: Snapshot) -> list[Side]:
    return [Side(run, path, b) for path, b in run.briefs.items() if isinstance(b, Brief)]


def chosen_pair(runs: list[Snapshot]) -> tuple[Side, Side] | None:
    """By default, the first result of the baseline that another run has changed, and that change.
    The visitor may pair it with any other result on the same items."""
    sides = [side for run in runs for side in sides_of(run)]

    def rivals_of(first: Side) -> list[Side]:
        rivals = (s for s in sides if can_pair(first.brief, s.brief) and s.brief != first.brief)
        return sorted(rivals, key=lambda side: side.path != first.path)

    pairs = {key_of(s.path): (s, rivals) for s in sides_of(runs[0]) if (rivals := rivals_of(s))}
    changed = [key for key, (first, rivals) in pairs.items() if rivals[0].path == first.path]
    keys = [*(changed or [NO_RESULT]), *pairs]
    title = {NO_RESULT: NO_RESULT} | {key: name_of(key) for key in pairs}
    key = choice(
        "Result of the baseline", keys, "result", title.__getitem__, resets=("against", "with")
    )
    if key == NO_RESULT:
        return None
    first, rivals = pairs[key]
    labels = (side.run.label for side in rivals)
    label = choice("Run to test against it", labels, "against", names.__getitem__, resets=["with"])
    of_run = {key_of(side.path): side for side in rivals if side.run.label == label}
    return first, of_run[choice("Its result", of_run, "with", name_of)]


def paired_test(first: Side, second: Side) -> None:
    before, after = first.run.result(first.path), second.run.result(second.path)
    difference, measure = paired(before, after), TASKS[after.task].figures[after.headline]
    rows = [
        {"where": where}
        | {f"difference in test {measure}": percent(part, after.headline, signed=True)}
        | {"verdict": outcome(part, after.headline), "items": part["n"]}
        | {"tested": str(second), "baseline": str(first)}
        for where, part in slices_of(difference).items()
    ]
    overall = percent(difference["overall"], after.headline, signed=True)
    verdict = VERDICTS[outcome(difference["overall"], after.headline)]
    with answer:
        parts.lead(f"{second} {verdict} {first}. The difference in test {measure} is {overall}.")
        if len(folds := {result.protocol["folds_run"] for result in (before, after)}) > 1:
            parts.note(f"They are paired on the folds that both ran: the first {min(folds)}.")
        for side in (first, second):
            if side.brief.failed:
                parts.problem(f"{side} has failed: {side.brief.failed}.")
    table(rows, "paired")
    if lost := [where for where in after.scores["switch"] if where not in difference["switch"]]:
        parts.note(f"Not paired, as one result has no counts for it by this rule: {some(lost)}.")
    if lacks_interval(rows):
        parts.note(TOO_FEW_NOTE)
    parts.note(
        "Brackets hold the 95% interval of a paired bootstrap. "
        "It includes the variance between seeds only where several ran."
    )


def all_results(runs: list[Snapshot], paired_above: bool) -> None:
    """Those that differ or are stale."""
    entries = find_results().entries if any(run.label == WORKSPACE for run in runs) else []
    stale = {entry.path.as_posix(): entry.stale for entry in entries if entry.stale}
    paths = sorted({path for run in runs for path in run.briefs})
    rows = {path: [run.briefs.get(path) for run in runs] for path in paths}
    changed = [path for path, row in rows.items() if any(brief != row[0] for brief in row)]
    shown = [path for path in dict.fromkeys([*changed, *stale]) if path in rows]
    readable = {path: [b for b in row if isinstance(b, Brief)] for path, row in rows.items()}
    with answer:
        count = f"{len(changed)} of {len(rows)} results differ between these runs."
        if len(runs) > 1:
            (parts.note if paired_above else parts.lead)(count)
        for path, reason in [*stale.items()][:1]:
            parts.note(f"Stale in the workspace: {len(stale)}. For {name_of(path)}, {reason}.")
        errors = [brief for row in rows.values() for brief in row if isinstance(brief, InputError)]
        for error in errors[:MOST_PROBLEMS]:
            parts.problem(str(error))
        unlike = [p for p, row in readable.items() if not all(can_pair(row[0], b) for b in row)]
        if unlike:
            listed = "; ".join(map(name_of, unlike[:MOST_PROBLEMS]))
            parts.problem(f"The runs used different data or items for {listed}.")
        if any(brief.sample for path in shown for brief in readable[path]):
            parts.sample_notice()
    for side, title in SIDES.items() if shown else ():
        st.subheader(title)
        lines = [
            {"result": name_of(path)}
            | {
                names[run.label]: figure(b, side, stale=run.label == WORKSPACE and path in stale)
                for run, b in zip(runs, rows[path], strict=True)
            }
            for path in shown
        ]
        table(lines, side)


def params(runs: list[Snapshot]) -> None:
    found = {}
    for run in runs:
        with parts.problems_shown():
            found[names[run.label]] = run.yaml(PARAMS)
    rows = [
        {"key": key} | dict(zip(found, map(as_written, values), strict=True))
        for key, values in changed_params(list(found.values())).items()
    ]
    if rows:
        st.subheader("Changed params")
        table(rows, "params")


def fixed_and_broken(first: Side, second: Side) -> None:
    if any(Path(side.path).is_relative_to(layout.REFERENCE) for side in (first, second)):
        parts.note("Reference results keep no predictions, so there are no answers to show.")
        return
    before, after = (cases.answers_of(side.run, side.path) for side in (first, second))
    sides = {"fixed": (before, after, first), "broken": (after, before, second)}
    columns = st.columns(2, gap="large")
    for column, (name, (wrong, right, side)) in zip(columns, sides.items(), strict=True):
        with column:
            mistakes = wrong.mended_in(right)
            st.subheader(f"{len(mistakes):,} {name}")
            parts.note(f"These are mistakes of {side} alone.")
            cases.show(wrong, mistakes, name)


st.title("Compare")
runs, names = chosen_runs()
if not runs:
    raise parts.NothingToShow("Choose one or more.")
answer, pair = st.container(), None
with parts.problems_shown():
    with st.container(horizontal=True):
        pair = chosen_pair(runs)
    if pair:
        paired_test(*pair)
all_results(runs, paired_above=bool(pair))
params(runs)
if pair:
    fixed_and_broken(*pair)
