"""Did switch-point biased self-training help, against its controls?"""

from typing import Any, cast

import streamlit as st

from cscore.evaluation.scores import Estimate, Scores, Slice, slices_of
from cscore.experiments.runs import BIASED, NONE, PLAIN, RANDOM
from cscore.results.display import (
    TOO_FEW_NOTE,
    corpus_name,
    dev_and_test,
    lacks_interval,
    outcome,
    percent,
    with_interval,
)
from cscore.results.ranking import REFERENCE, Entry
from cscore.results.schema import Result, SelfTrainingDetails, was_used
from cscore.results.tables import Number, number
from dashboard import charts, colours, parts
from dashboard.tables import table

CONTROLS = {NONE: "no self-training", RANDOM: "a random annotator", PLAIN: "plain self-training"}


def record_of(entry: Entry) -> SelfTrainingDetails:
    return cast(SelfTrainingDetails, entry.result.selftrain)


def difference(result: Result, part: Slice) -> tuple[Number, str]:
    figure = percent(part, result.headline, signed=True)
    return figure, outcome(part, result.headline)


def share(value: float | None) -> Number:
    return number(value and 100 * value, ".1f")


def differences(result: Result, versus: dict[str, Scores], name: str) -> None:
    rows: list[dict[str, object]] = []
    for control, comparison in versus.items():
        rows.append({"against": CONTROLS.get(control, control)})
        for where, part in slices_of(comparison, most=2).items():
            rows[-1] |= zip((where, f"verdict, {where}"), difference(result, part), strict=True)
    table(rows, name)
    if lacks_interval(rows):
        parts.text(TOO_FEW_NOTE)


def outcome_in_words(result: Result, versus: Scores) -> str:
    slices = slices_of(versus)
    told = {
        f"at {result.direction}": slices.get(result.direction or ""),
        "overall": slices["overall"],
    }
    said = [
        "{0} {1} {3}, {2}".format(
            where,
            "it is" if Estimate.of(part, result.headline).interval else "there is",
            *difference(result, part),
        )
        for where, part in told.items()
        if part
    ]
    return f"On test, against no self-training, {'; '.join(said)}."


def verdict(result: Result, record: SelfTrainingDetails) -> None:
    versus, used = result.versus or {}, was_used(record)
    parts.lead(
        outcome_in_words(result, versus[NONE])
        if used
        else "Self-training was not used: it did not help on dev in any fold."
    )
    st.write(
        "An annotator labels pool sentences that favour the model's weakest switch direction, and "
        "the model learns from them. **Plain** self-training picks as much text blindly, so "
        "only the difference from it is due to the bias. The **random** annotator also learns from "
        "sentences picked blindly."
    )
    if used:
        differences(result, versus, "verdict")
    scores = (f"{side} {own}" for side, own in dev_and_test(result).items() if own.text)
    parts.text(f"The model that was kept: {', '.join(scores)}.")
    kept = ", ".join(str(fold[BIASED]["kept"]) for fold in record["folds"])
    parts.text(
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
        parts.text(f"The annotator itself, trained on {labels}: {'; '.join(figures)}.")
    if result.settings["kind"] != "crf":
        parts.text("Each side is one seed, so the intervals leave out the variance between seeds.")
    if (last := record.get("last_versus")) and not (used and last == versus):
        st.subheader("The last round")
        st.caption("Had every arm gone on to its last round, whatever dev said.")
        differences(result, last, "last-round")


def curves(result: Result, record: SelfTrainingDetails, measure: str) -> None:
    st.subheader("Test scores by round")
    st.caption("Every round is shown, kept or not. These scores choose nothing.")
    places = list(slices_of(result.scores, most=2))
    for column, where in zip(st.columns(len(places)), places, strict=True):
        series = {
            arm: {str(n): slices_of(scores)[where] for n, scores in enumerate(rounds)}
            for arm, rounds in record["test_by_round"].items()
        }
        with column:
            parts.text(where)
            charts.curves(series, result.headline, measure, key=where, across="round")
    with st.expander("Each round of each fold, with its dev score"):
        rows = [
            {"fold": fold, "round": n, "direction": step["direction"]}
            | {"annotator's sentences": step["seeds"], "sentences added": step["added"]}
            | {"words added": step.get("words")}
            | {"annotator's dev precision": share(step.get("precision"))}
            | {"dev": share(step["dev"])}
            | {"kept": "yes" if n == own[BIASED]["kept"] else ""}
            for fold, own in enumerate(record["folds"], start=1)
            for n, step in enumerate(own[BIASED]["rounds"])
        ]
        table(rows, "rounds")


def growth(own: Entry, others: list[Entry]) -> None:
    """A run that has no such curve shows a reference run's."""
    st.subheader("As the labelled data grows")
    st.caption("The paper's Figure 1: is the rarer direction also the harder one?")
    offered = [own, *(entry for entry in others if entry.origin == REFERENCE)]
    entry = next((e for e in offered if record_of(e).get("growth")), None)
    if entry is not own:
        instead = f"This is the curve of {entry.label} on {entry.corpus}. " if entry else ""
        parts.text(f"{instead}The chosen run has none: give its cell `growth: [0.25, 0.5]`.")
    if not entry:
        return
    result, points, measure = entry.result, record_of(entry)["growth"], parts.measure(entry)
    directions = list(slices_of(result.scores, most=2))[1:]
    scores, counts = st.columns([3, 2])
    with scores:
        charts.curves(
            {
                d: {str(p["sentences"]): p["scores"]["switch"][d] for p in points}
                for d in directions
            },
            result.headline,
            measure,
            key="growth",
            colour=colours.of_direction,
            across="labelled sentences",
        )
    with counts:
        rows = [
            {"labelled sentences": point["sentences"]}
            | {f"{d} switches": point["switches"].get(d, 0) for d in directions}
            for point in points
        ]
        table(rows, "growth")


def by_tag(result: Result, before: dict[str, Any]) -> None:
    after = result.scores.get("by_tag", {})
    rows = [
        {"where": where, "tag": tag, "items": part["n"]}
        | {"test, before": percent(before[where][tag], result.headline)}
        | {"test, after": percent(part, result.headline)}
        for where in list(slices_of(result.scores, most=2))[1:]
        for tag, part in after.get(where, {}).items()
        if part["n"] >= parts.ENOUGH_ITEMS and tag in before.get(where, {})
    ]
    if rows:
        st.subheader("By tag and direction")
        table(rows, "by-tag")


st.title("Self-training")
runs = parts.results("selftrain")
runs.sort(
    key=lambda e: (e.result.sample, e.origin == REFERENCE, bool(record_of(e).get("labelled")))
)
entry = parts.one_run({e.path.stem + " (reference)" * (e.origin == REFERENCE): e for e in runs})
result, record = entry.result, record_of(entry)
verdict(result, record)
if result.sample or record["pool"]["sample"]:
    parts.sample_notice()
curves(result, record, parts.measure(entry))
growth(entry, runs)
if was_used(record):
    by_tag(result, record.get("by_tag_before", {}))
parts.provenance([entry])
