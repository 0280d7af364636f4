"""Which model is best on a corpus, where does it fail, and what does it cost?"""

import streamlit as st

from cscore.evaluation.scores import slices_of
from cscore.results.display import confusion_rows, corpus_name, dev_and_test, percent, tested_on
from cscore.results.ranking import Entry
from cscore.results.schema import Result
from cscore.tasks.table import TASKS
from cscore.tasks.tagging import UNMERGED_FIGURES
from dashboard import charts, colours, grid, parts
from dashboard.address import choice
from dashboard.tables import table

MOST_CONFUSIONS = 20


def group_of(entry: Entry) -> str:
    return TASKS[entry.result.task].title + (", sample" if entry.result.sample else "")


def row(entry: Entry) -> dict[str, object]:
    result = entry.result
    return {"model": entry.label, "tested on": tested_on(result.protocol)} | {
        f"{side} {parts.measure(entry)}": own for side, own in dev_and_test(result).items()
    }


def by_mixing(entries: list[Entry]) -> None:
    st.subheader("By how mixed a text is")
    degrees = {entry.label: entry.result.scores.get("by_mixing", {}) for entry in entries}
    if any(part["n"] for own in degrees.values() for part in own.values()):
        title = f"test {parts.measure(entries[0])}"
        charts.curves(degrees, entries[0].result.headline, title, key="mixing", across="mixing")
    else:
        parts.text("The corpus has no language ids. Give it `lid` in params.yaml to predict them.")


def by_label(entries: list[Entry]) -> None:
    st.subheader("Each label's test F1")
    labels: dict[str, dict[str, object]] = {}
    for entry in entries:
        for label, part in entry.result.scores.get("by_tag", {}).get("overall", {}).items():
            labels.setdefault(label, {"label": label})[entry.label] = percent(part, "f1")
    if labels:
        table([*labels.values()], "labels")
    if confusions := confusion_rows(entries[0].result.scores, MOST_CONFUSIONS):
        st.subheader("Commonest confusions")
        parts.text(f"Of {entries[0].label}, on test.")
        table(confusions, "confusions")


def unmerged(entries: list[Entry]) -> None:
    scored = [entry for entry in entries if "unmerged" in entry.result.scores]
    if not scored:
        return
    st.subheader("On the corpus's own classes")
    parts.text(
        f"Elsewhere, these labels count as other: "
        f"{', '.join(scored[0].result.scores['merged_labels'])}. "
        "Here each is a class of its own, as in most published figures."
    )
    rows = [
        {"model": entry.label}
        | {
            f"test {title}": percent(entry.result.scores["unmerged"], name)
            for name, title in UNMERGED_FIGURES.items()
        }
        for entry in scored
    ]
    table(rows, "unmerged")


def at_switches(entries: list[Entry]) -> None:
    first = entries[0].result
    st.subheader("At the switch")
    st.write(
        "A **switch point** is a word whose language differs from that of the word before it, "
        "passing over names, signs and other neutral tokens. An entity is at a switch when it "
        "overlaps one."
    )
    charts.ranking(
        {
            where: {
                e.label: own[where] for e in entries if where in (own := slices_of(e.result.scores))
            }
            for where in slices_of(first.scores, most=2)
        },
        first.headline,
        f"test {parts.measure(entries[0])}",
        key="switches",
        colour=colours.of_direction,
    )
    rows: list[dict[str, object]] = []
    for entry in entries:
        given = {", given language ids": entry.result.scores_with_given_ids}
        given[", given sources"] = entry.result.scores_with_given_sources
        for note, scores in ({"": entry.result.scores} | given).items():
            if not scores:
                continue
            for where, part in slices_of(scores).items():
                dev = None if note else dev_and_test(entry.result, where)["dev"]
                rows.append(
                    {"model": entry.label + note, "where": where, "tokens": part["n"]}
                    | ({"entities": part["entities"]} if "entities" in part else {})
                    | {f"dev {parts.measure(entry)}": dev}
                    | parts.figures(scores, first.task, where)
                )
    table(rows, "switches")


def source_of_ids(first: Result) -> None:
    language_ids = first.protocol.get("language_ids", {})
    if "corpus" in (identifier := language_ids.get("identifier", {})):
        parts.text(
            f"Language ids are predicted, by a CRF trained on "
            f"{corpus_name(identifier['corpus'])} "
            f"({identifier['accuracy'] or 0:.1%} right on held-out tokens)."
        )
    elif language_ids.get("scoring") == "predicted":
        parts.text("Language ids are predicted.")


def cost(entries: list[Entry]) -> None:
    timed = [(entry, own) for entry in entries if (own := entry.result.training)]
    if not timed:
        return
    st.subheader("Accuracy against speed")
    points = {e.label: (own["tagging_words_per_second"], 100 * e.figure) for e, own in timed}
    charts.against_speed(points, f"test {parts.measure(entries[0])}", key="speed")
    processors = {entry.result.hardware.get("processor") for entry, _ in timed}
    if len(processors) > 1 or not all(processors):
        st.caption("Processors differ or are not recorded, so these speeds compare only roughly.")
    table(
        [
            {
                "model": entry.label,
                "device": entry.result.hardware.get("device"),
                "processor": entry.result.hardware.get("processor") or "not recorded",
                # A transfer run trains once, for all the folds that it is tested on.
                "seconds to train a model": round(
                    own["seconds"]
                    / (1 if entry.result.transfer else entry.result.protocol["folds_run"])
                ),
                "words/s in training": own["words_per_second"],
                "words/s in tagging": own["tagging_words_per_second"],
            }
            | {f"peak MB ({place})": size for place, size in own["peak_memory_mb"].items()}
            for entry, own in timed
        ],
        "cost",
    )


st.title("Benchmark")
everything = parts.results("benchmark")
with st.container(horizontal=True):
    group = choice("Task", map(group_of, everything), "task")
    of_task = [entry for entry in everything if group_of(entry) == group]
    entries = parts.of_one_corpus(of_task)
entries = parts.lead_with_the_best(entries)
first = entries[0].result
table([row(e) | parts.figures(e.result.scores, first.task) for e in entries], "scores")
unmerged(entries)
if direct := [entry for entry in of_task if not entry.result.transfer]:
    st.subheader("A table for a paper")
    grid.show(direct)
by_token = TASKS[first.task].layer != "label"
(at_switches if by_token else by_mixing)(entries)
source_of_ids(first)
st.subheader("Where it fails")
if by_token:
    st.write(
        "The **gap** is one direction's score minus the other's. The **penalty** is how much worse "
        "a model does at switches than on comparable words elsewhere."
    )
parts.breakdown(entries)
if not by_token:
    by_label(entries)
cost(entries)
parts.provenance(entries)
