"""What changed between branches, tags, commits, experiments and the workspace, and did it help?"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from cscore.errors import InputError, some
from cscore.evaluation.scores import slices_of
from cscore.results.display import (
    TOO_FEW_NOTE,
    lacks_interval,
    outcome,
    with_interval,
)
from cscore.results.mistakes import Answers, read_answers
from cscore.results.pairing import paired
from cscore.results.revisions import revisions
from cscore.results.schema import Brief
from cscore.results.snapshots import (
    LOCK,
    PARAMS,
    WORKSPACE,
    Snapshot,
    changed_params,
    label_of,
    snapshots_of,
    workspace_snapshot,
)
from cscore.tasks.table import TASKS
from cscore.text.switch_points import DEFAULT_RULE
from dashboard import cases, parts
from dashboard.sharing import ONE_AT_A_TIME
from dashboard.tables import table
from pipeline import layout
from pipeline.lock import Lock

MOST_RUNS, MOST_PROBLEMS = 30, 5
FOLDERS = [folder.as_posix() for folder in layout.RESULT_FOLDERS]


def chosen_runs() -> list[Snapshot]:
    known = {label_of(revision): revision for revision in revisions()}
    if not known:
        raise InputError("There is no commit to compare with. Commit metrics/ and dvc.lock.")
    labels = st.multiselect(
        "Branches, tags, experiments and commits. The first is the baseline.",
        [WORKSPACE, *known],
        default=[next(iter(known)), WORKSPACE],
        max_selections=MOST_RUNS,
        key="runs",
        bind="query-params",
    )
    past = iter(snapshots_of([known[label] for label in labels if label in known], FOLDERS))
    return [next(past) if label in known else workspace_snapshot(FOLDERS) for label in labels]


def name_of(path: str) -> str:
    return path.removeprefix("metrics/").removesuffix(".json")


def figure(brief: Brief | InputError | None) -> str:
    if isinstance(brief, Brief):
        return with_interval(brief.scores["overall"], brief.headline)
    return "unreadable" if brief else "not run"


def changed_results(runs: list[Snapshot]) -> dict[str, list[Brief | InputError | None]]:
    paths = sorted({path for run in runs for path in run.briefs})
    rows = {path: [run.briefs.get(path) for run in runs] for path in paths}
    changed = {path: row for path, row in rows.items() if any(own != row[0] for own in row)}
    parts.lead(f"{len(changed)} of {len(rows)} results differ.")
    problems = [str(own) for row in rows.values() for own in row if isinstance(own, InputError)]
    for message in problems[:MOST_PROBLEMS]:
        parts.problem(message)
    readable = {path: [own for own in row if isinstance(own, Brief)] for path, row in rows.items()}
    if mixed := [
        name_of(path)
        for path, row in readable.items()
        if len({(own.data["sha256"], own.protocol["folds_run"]) for own in row}) > 1
    ]:
        parts.problem(f"The runs used different data or folds for {some(mixed)}.")
    if changed:
        table(
            [
                {"result": name_of(path) + " (sample)" * any(own.sample for own in readable[path])}
                | {run.label: figure(own) for run, own in zip(runs, row, strict=True)}
                for path, row in changed.items()
            ],
            "results",
        )
    return changed


def params(runs: list[Snapshot]) -> None:
    st.subheader("Changed params")
    found = {}
    for run in runs:
        try:
            found[run.label] = run.yaml(PARAMS)
        except InputError as error:
            parts.problem(str(error))
    rows = [
        {"key": key}
        | {
            label: "unset" if value is None else json.dumps(value, default=str, ensure_ascii=False)
            for label, value in zip(found, values, strict=True)
        }
        for key, values in changed_params(list(found.values())).items()
    ]
    if rows:
        table(rows, "params")
    else:
        parts.text("None.")


def paired_test(first: Snapshot, second: Snapshot, path: str) -> None:
    before, after = first.result(path), second.result(path)
    difference, measure = paired(before, after), TASKS[after.task].figures[after.headline]
    rows = [
        {"where": where, "items": f"{part['n']:,}"}
        | {f"difference in {measure}": with_interval(part, after.headline, signed=True)}
        | {"verdict": outcome(part, after.headline)}
        for where, part in slices_of(difference).items()
    ]
    table(rows, "paired")
    if lacks_interval(row.values() for row in rows):
        parts.text(TOO_FEW_NOTE)
    parts.text(
        f"{second.label} minus {first.label}, with the 95% interval of a paired bootstrap. "
        "It leaves out the variance between seeds."
    )


@st.cache_resource(max_entries=4, show_spinner="Reading the DVC cache")
def answers_of(_run: Snapshot, path: str, lock: bytes | None) -> Answers:
    result, cached = _run.result(path), Lock(_run.yaml(LOCK))
    predictions = layout.predictions(Path(path).parent.name, Path(path).stem)
    with TemporaryDirectory() as folder, ONE_AT_A_TIME:
        return read_answers(
            cached.copy_cached(layout.identified(result.corpus), Path(folder, "corpus")),
            cached.copy_cached(predictions, Path(folder, "predictions")),
            result.protocol.get("switch_rule", DEFAULT_RULE),
        )


def fixed_and_broken(first: Snapshot, second: Snapshot, path: str) -> None:
    if Path(path).is_relative_to(layout.REFERENCE):
        parts.text("Reference results keep no predictions, so there are no tokens to show.")
        return
    for run in (first, second):
        if not Lock(run.yaml(LOCK)).records(path, run.files[path]):
            raise InputError(
                f"In {run.label}, dvc.lock does not record this result, so its predictions are "
                "unknown. Run `dvc repro` there, and commit dvc.lock with metrics/."
            )
    before, after = (answers_of(run, path, run.files.get(LOCK)) for run in (first, second))
    sides = {"fixed": (before, after), "broken": (after, before)}
    for column, (name, (wrong, right)) in zip(
        st.columns(2, gap="large"), sides.items(), strict=True
    ):
        with column:
            mistakes = wrong.mended_in(right)
            st.subheader(f"{len(mistakes):,} {name}")
            parts.text(
                f"The predictions are those of {(first if wrong is before else second).label}."
            )
            cases.show(wrong, mistakes, name)


st.title("Compare")
runs = chosen_runs()
if len(runs) < 2:
    st.info("Choose two or more.")
    st.stop()
changed = changed_results(runs)
params(runs)

rivals = {
    name_of(path): (path, others)
    for path, row in changed.items()
    if isinstance(row[0], Brief)
    and (
        others := {
            run.label: run
            for run, own in zip(runs, row, strict=True)
            if isinstance(own, Brief) and own != row[0]
        }
    )
}
if rivals:
    st.subheader("Is the difference real?")
    with st.container(horizontal=True):
        path, others = rivals[parts.choice("Result", rivals, "result")]
        second = others[parts.choice("Run to test against the baseline", others, "against")]
    for section in (paired_test, fixed_and_broken):
        try:
            section(runs[0], second, path)
        except InputError as error:
            parts.problem(str(error))
