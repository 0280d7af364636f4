"""Which tagger is best on a corpus, overall and at each direction's switches?"""

import streamlit as st

from cscore.results.display import ANALYSES, figure_names, tested_on, with_interval
from cscore.results.schema import slices_of
from dashboard import charts, parts

ENOUGH_ITEMS = 30

st.title("Benchmark")
st.write(
    "A **switch point** is a word whose language differs from that of the word before it, "
    "passing over names, signs and other neutral tokens. An entity is at a switch when it "
    "overlaps one."
)
entries = parts.of_one_corpus(parts.results("benchmark"))
first = entries[0].result
charts.intervals(
    {entry.label: slices_of(entry.result.scores, most=2) for entry in entries},
    first.headline,
    figure_names(first.task)[first.headline],
    key="benchmark",
)
parts.table(
    [
        {"model": entry.label, "tested on": tested_on(entry.result.protocol), "where": where}
        | {"tokens": part["n"]}
        | ({"entities": part["entities"]} if "entities" in part else {})
        | parts.figures(part, first.task)
        for entry in entries
        for where, part in slices_of(entry.result.scores).items()
    ]
)
language_ids = first.protocol["language_ids"]
if identifier := language_ids.get("identifier"):
    parts.text(
        f"Switch points come from predicted language ids, by a CRF trained on "
        f"{identifier['corpus']} ({identifier['accuracy'] or 0:.1%} right on its held-out tokens)."
    )
elif language_ids["scoring"] == "predicted":
    st.caption("Switch points come from predicted language ids.")

breakdown: dict[tuple[str, str], dict[str, str]] = {}
for entry in entries:
    for key, (title, signed) in ANALYSES.items():
        for name, part in entry.result.scores.get(key, {}).items():
            if part["n"] >= ENOUGH_ITEMS:
                figure = with_interval(part, first.headline, signed=signed)
                breakdown.setdefault((title, name), {})[entry.label] = figure
if breakdown:
    st.subheader("Where it fails")
    st.write(
        "The **gap** is one direction's score minus the other's. The **penalty** is how much "
        "worse a model does at switches than on comparable words elsewhere. Rows with fewer than "
        f"{ENOUGH_ITEMS} items are left out."
    )
    parts.table([{"by": by, "slice": name} | row for (by, name), row in breakdown.items()])

if fed := [entry for entry in entries if entry.result.scores_with_given_ids]:
    st.subheader("With the corpus's language ids")
    st.write("These models take language ids as input. The scores above use ids that they predict.")
    parts.table(
        [
            {"model": entry.label, "where": where} | parts.figures(part, first.task)
            for entry in fed
            for where, part in slices_of(entry.result.scores_with_given_ids or {}, most=2).items()
        ]
    )
costs = [
    {
        "model": entry.label,
        "device": entry.result.hardware["device"],
        "seconds to train a fold": round(cost["seconds"] / entry.result.protocol["folds_run"], 1),
        "words/s in training": cost["words_per_second"],
        "words/s in tagging": cost["tagging_words_per_second"],
    }
    | {f"peak MB ({place})": size for place, size in cost["peak_memory_mb"].items()}
    for entry in entries
    if (cost := entry.result.training)
]
if costs:
    st.subheader("Cost")
    parts.table(costs)
parts.provenance(entries)
