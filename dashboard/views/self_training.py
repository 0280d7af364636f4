"""Did switch-point biased self-training help, against its controls?"""

from typing import cast

import streamlit as st

from cscore.evaluation.scores import Scores, slices_of
from cscore.experiments.runs import BIASED, NONE, PLAIN, RANDOM
from cscore.results.display import (
    TOO_FEW_NOTE,
    corpus_name,
    dev_and_test,
    lacks_interval,
    model_name,
    outcome,
    percent,
    with_interval,
)
from cscore.results.ranking import REFERENCE, Entry
from cscore.results.schema import Result, SelfTrainingDetails, was_used
from cscore.results.tables import Number, number
from dashboard import charts, findings, parts
from dashboard.address import choice, tabs
from dashboard.glossary import direction_in_words
from dashboard.tables import table

CONTROLS = {NONE: "no self-training", RANDOM: "a random annotator", PLAIN: "plain self-training"}
VERDICTS = {
    "better": "self-training helped",
    "worse": "self-training hurt",
    "not distinguishable": "it made no clear difference",
    "no verdict": "there is no verdict",
}


def record_of(entry: Entry) -> SelfTrainingDetails:
    return cast(SelfTrainingDetails, entry.result.selftrain)


def share(value: float | None) -> Number:
    return number(value and 100 * value, ".1f")


def name_of(trial: Entry) -> str:
    labelled = record_of(trial).get("labelled")
    name = f"{trial.corpus}: {model_name(trial.result.model)}"
    name += f" with {labelled} sentences" if labelled else ""
    return name + (", with a teacher" if findings.has_teacher(trial) else "")


def gains(trials: list[Entry]) -> None:
    """A row for each trial in which self-training was used, with the largest gain first."""
    figures = {}
    for trial in trials:
        if part := findings.gain(trial, NONE):
            name = name_of(trial) + ("" if trial.origin == REFERENCE else f" ({trial.mark})")
            name += f" [{trial.path.stem}]" if name in figures else ""
            figures[name] = percent(part, trial.result.headline, signed=True)
    if figures:
        ordered = dict(sorted(figures.items(), key=lambda item: -(item[1].value or 0)))
        title = "points gained on test"
        charts.ranking({"gain": ordered}, title, key="gains", line=(0, "no change"))
    if unused := sum(not was_used(record_of(trial)) for trial in trials):
        parts.note(f"In {unused} of the trials it did not help on dev, and so was not used.")


def differences(result: Result, versus: dict[str, Scores], name: str) -> None:
    rows = [
        {"against": f"{CONTROLS.get(control, control)}, {where}"}
        | {"difference on test": percent(part, result.headline, signed=True)}
        | {"verdict": outcome(part, result.headline)}
        for control, comparison in versus.items()
        for where, part in slices_of(comparison, most=2).items()
    ]
    table(rows, name)
    if lacks_interval(rows):
        parts.note(TOO_FEW_NOTE)


def answer(trial: Entry) -> str:
    if not was_used(record_of(trial)):
        return "Self-training was not used: it did not help on dev in any fold."
    sentences, result = [], trial.result
    for where in ("overall", result.direction or ""):
        if part := findings.gain(trial, NONE, where):
            place = "Overall" if where == "overall" else f"At switches {direction_in_words(where)}"
            verdict = VERDICTS[outcome(part, result.headline)]
            figure = with_interval(part, result.headline, signed=True)
            sentences.append(f"{place}, {verdict}: {figure}.")
    return " ".join(sentences)


def controls(result: Result, record: SelfTrainingDetails) -> None:
    versus, used = result.versus or {}, was_used(record)
    if used:
        differences(result, versus, "verdict")
    parts.note(
        "Plain self-training picks as much text at random, so only the difference from it is due "
        "to favouring a switch. The random annotator also learns from sentences picked at random."
    )
    scores = (f"{side} {cell}" for side, cell in dev_and_test(result).items() if cell.text)
    parts.note(f"The model that was kept: {', '.join(scores)}.")
    kept = ", ".join(str(fold[BIASED]["kept"]) for fold in record["folds"])
    parts.note(
        f"Pool: {corpus_name(record['pool']['name'])}"
        f"{', transductive' * bool(record.get('transductive'))}. "
        f"Round kept in each fold: {kept}. That is the last before dev falls, "
        "and round 0 is the model as it was."
    )
    if teacher := record.get("annotator_scores"):
        figures = (
            f"{where} {with_interval(part, result.headline)}"
            for where, part in slices_of(teacher, most=2).items()
        )
        size = record.get("labelled")
        labels = f"{size:,} labelled sentences" if size else "all the labels"
        parts.note(f"The annotator itself, trained on {labels}: {'; '.join(figures)}.")
    if result.settings["kind"] != "crf":
        parts.note("Each side is one seed, so the intervals leave out the variance between seeds.")
    if (last := record.get("last_versus")) and not (used and last == versus):
        st.subheader("The last round")
        parts.note("Had every arm gone on to its last round, whatever dev said.")
        differences(result, last, "last-round")


def curves(result: Result, record: SelfTrainingDetails, measure: str) -> None:
    parts.note("Test scores in every round, whether it was kept or not. They choose nothing.")
    places = list(slices_of(result.scores, most=2))
    for column, where in zip(st.columns(len(places)), places, strict=True):
        series = {
            arm: {
                str(n): percent(slices_of(scores)[where], result.headline)
                for n, scores in enumerate(rounds)
            }
            for arm, rounds in record["test_by_round"].items()
        }
        with column:
            charts.curves(series, f"{measure} (%), {where}", key=where, across="round")
    with st.expander("Each round of each fold, with its dev score"):
        rows = [
            {"step": f"fold {fold}, round {n}", "direction": step["direction"]}
            | {"annotator's sentences": step["seeds"], "sentences added": step["added"]}
            | {"words added": step.get("words")}
            | {"annotator's dev precision": share(step.get("precision"))}
            | {"dev": share(step["dev"])}
            | {"kept": "yes" if n == arms[BIASED]["kept"] else ""}
            for fold, arms in enumerate(record["folds"], start=1)
            for n, step in enumerate(arms[BIASED]["rounds"])
        ]
        table(rows, "rounds")


def growth(trial: Entry) -> None:
    result, points = trial.result, record_of(trial).get("growth")
    if not points:
        raise parts.NothingToShow(
            "This trial has no such curve. Give its run `growth: [0.25, 0.5]` in params.yaml."
        )
    parts.note("The paper's Figure 1: is the rarer switch direction also the harder one?")
    directions = list(slices_of(result.scores, most=2))[1:]
    series = {
        d: {str(p["sentences"]): percent(p["scores"]["switch"][d], result.headline) for p in points}
        for d in directions
    }
    title = f"test {findings.measure(trial)} (%)"
    charts.curves(series, title, key="growth", across="labelled sentences")
    rows = [
        {"labelled sentences": point["sentences"]}
        | {f"{d} switches": point["switches"].get(d, 0) for d in directions}
        for point in points
    ]
    table(rows, "growth")


def by_tag(result: Result, record: SelfTrainingDetails) -> None:
    if not was_used(record):
        raise parts.NothingToShow("Self-training was not used, so no tag's score has changed.")
    before, after = record.get("by_tag_before", {}), result.scores.get("by_tag", {})
    rows = [
        {"tag": f"{tag}, {where}", "items": part["n"]}
        | {"test, before": percent(before[where][tag], result.headline)}
        | {"test, after": percent(part, result.headline)}
        for where in list(slices_of(result.scores, most=2))[1:]
        for tag, part in after.get(where, {}).items()
        if part["n"] >= parts.ENOUGH_ITEMS and tag in before.get(where, {})
    ]
    parts.note(f"Each tag that stands at a switch at least {parts.ENOUGH_ITEMS} times.")
    if rows:
        table(rows, "by-tag")


st.title("Self-training")
parts.note(
    "In self-training, an annotator model labels raw text, and a tagger learns from that. The "
    "paper favours sentences with the kind of switch at which the tagger is weakest."
)
runs = parts.results("selftrain")
runs.sort(key=lambda entry: (entry.result.sample, entry.origin == REFERENCE))
trials = findings.distinct_trials(runs)
parts.lead(findings.self_training(trials))
gains(trials)

st.subheader("One trial")
by_key = {e.path.stem + (" (reference)" if e.origin == REFERENCE else ""): e for e in runs}
names = {key: f"{name_of(entry)} ({entry.mark})" for key, entry in by_key.items()}
trial = by_key[choice("Trial", names, "run", names.__getitem__, width=620)]
result, record = trial.result, record_of(trial)
parts.lead(answer(trial))
if result.sample or record["pool"]["sample"]:
    parts.sample_notice()
tabs(
    {
        "Controls": lambda: controls(result, record),
        "Rounds": lambda: curves(result, record, findings.measure(trial)),
        "By tag": lambda: by_tag(result, record),
        "More labels": lambda: growth(trial),
        "Details": lambda: parts.details([trial]),
    }
)
