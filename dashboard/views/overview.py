"""Every result on one page."""

import streamlit as st

from cscore.results.display import figure_names, tested_on, with_interval
from cscore.results.schema import slices_of
from dashboard import parts
from dashboard.workspace import Entry


def row(entry: Entry) -> dict[str, str]:
    result = entry.result
    switches = list(slices_of(result.scores, most=2).items())[1:]
    return {
        "corpus": result.corpus,
        "model": entry.model,
        "origin": entry.origin,
        "tested on": tested_on(result.protocol),
        "measure": figure_names(result.task)[result.headline],
        "overall": with_interval(result.scores["overall"], result.headline),
        **{
            title: f"{name}  {with_interval(part, result.headline)}"
            for title, (name, part) in zip(("at a switch", "and back"), switches, strict=False)
        },
    }


st.title("cscore")
st.write(
    "How well do models handle text that mixes languages, and how well **at the switch**? "
    "`en>hi` scores the first Hindi word after English, and `hi>en` the reverse."
)
entries = parts.results()
for title, sample in (("Real corpora", False), ("Sample", True)):
    if rows := [row(entry) for entry in entries if entry.result.sample == sample]:
        st.subheader(title)
        if sample:
            parts.sample_notice()
        parts.table(sorted(rows, key=lambda r: (r["corpus"], r["model"])))
st.caption(f"Scores are percentages with 95% bootstrap intervals. {parts.ORIGINS}")
