"""Which value of a setting is best on dev, among the DVC experiments made on one commit?"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import streamlit as st

from cscore.errors import InputError
from cscore.evaluation.scores import Slice
from cscore.results.display import cell_name, dev_and_test, percent, tested_on
from cscore.results.ranking import items_of
from cscore.results.revisions import Revision, revisions
from cscore.results.schema import Result
from cscore.results.snapshots import Snapshot, as_written, changed_params, snapshots_of
from cscore.results.tables import Number
from cscore.tasks.table import TASKS
from dashboard import charts, parts
from dashboard.address import choice
from dashboard.tables import table
from pipeline import layout

MOST_EXPERIMENTS, UNDECIDED = 200, "not yet"
FOLDERS = [(layout.METRICS / stage).as_posix() for stage in layout.RESULT_STAGES]


@dataclass(frozen=True)
class Trial:
    """A result, with the values of the settings that the sweep varies."""

    run: str
    result: Result
    values: dict[str, Any]

    @property
    def dev(self) -> Slice | None:
        return self.result.dev["overall"] if self.result.dev else None

    @property
    def figure(self) -> Number:
        return percent(self.dev, self.result.headline)

    def name(self, without: str = "") -> str:
        return ", ".join(f"{k}={as_written(v)}" for k, v in self.values.items() if k != without)


def chosen_runs() -> list[Snapshot]:
    """A commit, and then the experiments made on it."""
    known = revisions()
    bases = [revision.base[:7] for revision in known if revision.base]
    if not bases:
        raise parts.NothingToShow(
            "There is no experiment yet. Queue some, as in "
            "`dvc exp run --queue -S models.crf.c2=0.01,0.1,1`, and run `dvc exp run --run-all`."
        )
    commits = {commit.commit[:7]: commit.name for commit in known if commit.kind == "commit"}
    base = choice(
        "Experiments made on",
        bases,
        "commit",
        lambda key: commits.get(key, key),
        resets=("result", "chosen", "setting"),
    )
    made = [revision for revision in known if revision.base and revision.base.startswith(base)]
    if made[MOST_EXPERIMENTS:]:
        parts.note(f"Only the latest {MOST_EXPERIMENTS} of {len(made):,} experiments are read.")
    first = Revision("commit", commits.get(base, base), str(made[0].base))
    return snapshots_of([first, *made[:MOST_EXPERIMENTS]], FOLDERS)


def chosen_result(runs: list[Snapshot]) -> str:
    """Its path. The result that the most experiments changed is first."""
    paths = sorted({path for run in runs for path in run.files if path.endswith(".json")})
    versions = {path: {run.files[path] for run in runs if path in run.files} for path in paths}
    varied = {
        f"{Path(path).parent.name}/{Path(path).stem}": path
        for path in sorted(paths, key=lambda path: -len(versions[path]))
        if len(versions[path]) > 1
    }
    if not varied:
        raise parts.NothingToShow("These experiments have no result that differs among them.")
    return varied[
        choice(
            "Result",
            varied,
            "result",
            lambda key: cell_name(*key.split("/")),
            resets=("chosen", "setting"),
        )
    ]


def settings_of(result: Result) -> dict[str, Any]:
    """A result's own record, since params.yaml lacks defaults and may be ahead of the result."""
    shared = {"seed": result.seed, "switch_rule": result.protocol.get("switch_rule")}
    return result.settings | shared | {"recipe": dict(result.selftrain or {}).get("settings")}


def trials_of(runs: list[Snapshot], path: str) -> list[Trial]:
    """Each different result on the items that most were tested on, with the best on dev first."""
    alike: dict[object, dict[str, tuple[str, Result]]] = {}
    for run in (run for run in runs if path in run.files):
        try:
            result = run.result(path)
        except InputError as error:
            parts.problem(str(error))
            continue
        if result.failed:
            parts.note(f"The {run.label} has failed, and is left out: {result.failed}.")
            continue
        same = repr((settings_of(result), result.dev))
        alike.setdefault(items_of(result), {}).setdefault(same, (run.label, result))
    found, *others = sorted(([*group.values()] for group in alike.values()), key=len)[::-1] or [[]]
    if others:
        parts.note(f"{sum(map(len, others))} run(s) on other folds or data are left out.")
    if len(found) < 2:
        raise parts.NothingToShow("No two of these runs can be ranked against each other.")
    varied = changed_params([settings_of(result) for _, result in found])
    if len(set(map(repr, zip(*varied.values(), strict=True)))) < len(found):  # the code differs
        varied["run"] = [label for label, _ in found]
    trials = [
        Trial(label, result, {key: values[number] for key, values in varied.items()})
        for number, (label, result) in enumerate(found)
    ]
    return sorted(trials, key=lambda trial: -(trial.figure.value or 0))


def cell(value: Any) -> Number | str:
    text = as_written(value).strip('"')
    return Number(value, text) if type(value) in (int, float) else text


def plot(trials: list[Trial], measure: str) -> None:
    """A line for each combination of the other settings."""
    key = choice("Setting to plot", trials[0].values, "setting", width=200)
    cells = [(cell(trial.values[key]), trial) for trial in trials]
    cells.sort(key=lambda pair: (getattr(pair[0], "value", 0), str(pair[0])))
    series: dict[str, dict[str, Number]] = {}
    for value, trial in cells:
        series.setdefault(trial.name(without=key), {})[str(value)] = trial.figure
    order = [*dict.fromkeys(str(value) for value, _ in cells)]
    charts.curves(series, f"dev {measure} (%)", key="sweep", across=key, order=order)


def report(trials: list[Trial], measure: str) -> None:
    st.subheader("Choose, then see the test score")
    names = {UNDECIDED: UNDECIDED} | {trial.run: trial.name() for trial in trials}
    chosen = choice("Your choice", names, "chosen", names.__getitem__)
    for trial in (trial for trial in trials if trial.run == chosen):
        scores = dev_and_test(trial.result)
        parts.lead(f"With {trial.name()} ({trial.run}), test {measure} is {scores['test']}.")
        if trial.run != runs[0].label and path in runs[0].files:
            key = path.removeprefix("metrics/").removesuffix(".json")
            pair = {"result": key, "against": trial.run, "with": key}
            parts.link(
                "compare", "Compare it with the commit", runs=[runs[0].label, trial.run], **pair
            )


st.title("Sweep")
parts.note(
    "Which value of a setting is best, among the DVC experiments that were made on a commit?"
)
with st.container(horizontal=True):
    runs = chosen_runs()
    path = chosen_result(runs)
trials = trials_of(runs, path)
best = trials[0]
measure = TASKS[best.result.task].figures[best.result.headline]
if not best.dev:
    raise parts.NothingToShow("These results have no dev score. Run the experiments again.")
parts.lead(
    f"Of {len(trials)} runs on {tested_on(best.result.protocol)}, {best.name()} is best on dev, "
    f"with {measure} {best.figure}."
)
if best.result.sample:
    parts.sample_notice()
rows = [
    {"run": trial.run}
    | {key: cell(value) for key, value in trial.values.items()}
    | {f"dev {measure}": replace(trial.figure, best=trial is best)}
    for trial in trials
]
table(rows, "sweep")
plot(trials, measure)
report(trials, measure)
