"""Every result on one page."""

import streamlit as st

from cscore.results.display import figure_names, with_interval
from dashboard import parts
from dashboard.workspace import Entry


def row(entry: Entry) -> dict[str, str]:
    result = entry.result
    switches = result.scores["switch"].items()
    return {
        "corpus": result.corpus,
        "model": result.model + (", self-trained" if result.kind == "selftrain" else ""),
        "origin": entry.origin,
        "folds": parts.folds(result),
        "measure": figure_names(result.task)[result.headline],
        "overall": with_interval(result.scores["overall"], result.headline),
        **{f"at {name}": with_interval(part, result.headline) for name, part in switches},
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
