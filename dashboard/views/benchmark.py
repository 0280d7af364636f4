"""Which tagger is best on a corpus, overall and at each direction's switches?"""

import streamlit as st

from cscore.results.display import figure_names
from cscore.results.schema import slices_of
from dashboard import charts, parts

st.title("Benchmark")
st.write(
    "A **switch point** is a word whose language differs from that of the word before it, "
    "passing over names, signs and other neutral tokens. An entity is at a switch when it "
    "overlaps one."
)
entries = parts.of_one_corpus(parts.results("benchmark"))
first = entries[0].result
charts.intervals(
    {entry.label: slices_of(entry.result.scores) for entry in entries},
    first.headline,
    figure_names(first.task)[first.headline],
    key="benchmark",
)
parts.table(
    [
        {"model": entry.label, "folds": parts.folds(entry.result), "where": where}
        | {"tokens": part["n"]}
        | ({"entities": part["entities"]} if "entities" in part else {})
        | parts.figures(part, first.task)
        for entry in entries
        for where, part in slices_of(entry.result.scores).items()
    ]
)
if any(entry.result.protocol["language_ids"]["scoring"] == "predicted" for entry in entries):
    st.caption("This corpus has no language ids, so its switch points come from predicted ones.")
parts.provenance(entries)
