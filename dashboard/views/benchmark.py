"""Which tagger is best on a corpus, overall and at each direction's switches?"""

import streamlit as st

from cscore.evaluation.scores import slices_of
from cscore.results.display import tested_on
from dashboard import charts, colours, parts
from dashboard.tables import downloads, table
from dashboard.workspace import Entry

TASKS = {"pos": "Parts of speech", "ner": "Entities", "lid": "Languages"}


def group_of(entry: Entry) -> str:
    return TASKS[entry.result.task] + (", sample" if entry.result.sample else "")


def all_corpora(entries: list[Entry]) -> None:
    cells: dict[str, dict[str, tuple[float | None, str]]] = {}
    for entry in entries:
        if not entry.result.transfer:
            cell = 100 * entry.figure, parts.overall(entry)
            cells.setdefault(entry.label, {})[entry.result.corpus] = cell
    corpora, papers = dict.fromkeys(c for row in cells.values() for c in row), parts.papers()
    if corpora.keys() & papers:
        cells["published"] = {
            name: (None, str(papers[name].figure) if name in papers else "none") for name in corpora
        }
    if cells:
        charts.heat_map(cells, key="grid")
        texts = {model: {c: text for c, (_, text) in row.items()} for model, row in cells.items()}
        blank = dict.fromkeys(corpora, "not run")
        rows = [{"model": model} | blank | row for model, row in texts.items()]
        downloads(lambda: rows, "benchmark")
        st.caption(
            "The deeper the shade, the nearer the column's best. Published figures are from other "
            "splits, which the Overview describes."
        )


def at_switches(entries: list[Entry]) -> None:
    first = entries[0].result
    st.subheader("At the switch")
    st.write(
        "A **switch point** is a word whose language differs from that of the word before it, "
        "passing over names, signs and other neutral tokens. An entity is at a switch when it "
        "overlaps one."
    )
    charts.intervals(
        {
            where: {
                e.label: own[where] for e in entries if where in (own := slices_of(e.result.scores))
            }
            for where in slices_of(first.scores, most=2)
        },
        first.headline,
        parts.measure(entries[0]),
        key="switches",
        colour=colours.of_direction,
    )
    rows = []
    for entry in entries:
        given = {", given language ids": entry.result.scores_with_given_ids}
        for note, scores in ({"": entry.result.scores} | given).items():
            rows += [
                {"model": entry.label + note, "tested on": tested_on(entry.result.protocol)}
                | {"where": where, "tokens": f"{part['n']:,}"}
                | ({"entities": f"{part['entities']:,}"} if "entities" in part else {})
                | parts.figures(part, first.task)
                for where, part in (slices_of(scores) if scores else {}).items()
            ]
    table(rows, "scores")
    language_ids = first.protocol.get("language_ids", {})
    if identifier := language_ids.get("identifier"):
        parts.text(
            f"Switch points come from predicted language ids, by a CRF trained on "
            f"{identifier['corpus']} ({identifier['accuracy'] or 0:.1%} right on held-out tokens)."
        )
    elif language_ids.get("scoring") == "predicted":
        parts.text("Switch points come from predicted language ids.")


def cost(entries: list[Entry]) -> None:
    timed = [(entry, own) for entry in entries if (own := entry.result.training)]
    if not timed:
        return
    st.subheader("Accuracy against speed")
    points = {e.label: (own["tagging_words_per_second"], 100 * e.figure) for e, own in timed}
    charts.against_speed(points, parts.measure(entries[0]), key="speed")
    processors = {entry.result.hardware.get("processor") for entry, _ in timed}
    if len(processors) > 1 or not all(processors):
        st.caption("Processors differ or are not recorded, so these speeds compare only roughly.")
    table(
        [
            {
                "model": entry.label,
                "device": entry.result.hardware.get("device"),
                "processor": entry.result.hardware.get("processor") or "not recorded",
                "seconds to train a fold": round(
                    own["seconds"] / entry.result.protocol["folds_run"]
                ),
                "words/s in training": f"{own['words_per_second']:,.0f}",
                "words/s in tagging": f"{own['tagging_words_per_second']:,.0f}",
            }
            | {f"peak MB ({place})": size for place, size in own["peak_memory_mb"].items()}
            for entry, own in timed
        ],
        "cost",
    )


st.title("Benchmark")
everything = parts.results("benchmark")
with st.container(horizontal=True):
    group = parts.choice("Task", dict.fromkeys(map(group_of, everything)), "task")
    of_task = [entry for entry in everything if group_of(entry) == group]
    entries = parts.of_one_corpus(of_task)
parts.lead_with_the_best(entries)
all_corpora(of_task)
at_switches(entries)
st.subheader("Where it fails")
st.write(
    "The **gap** is one direction's score minus the other's. The **penalty** is how much worse a "
    "model does at switches than on comparable words elsewhere."
)
parts.breakdown(entries)
cost(entries)
parts.provenance(entries)
