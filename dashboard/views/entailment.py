"""How often is a statement about a dialogue judged rightly?"""

import streamlit as st

from cscore.results.display import tested_on
from dashboard import charts, parts

st.title("Entailment")
st.write(
    "Does a statement follow from a dialogue, or contradict it? The folds are **grouped by "
    "premise**: no model is tested on a dialogue that it has trained on."
)
entries = parts.of_one_corpus(parts.results("entailment"))
charts.intervals(
    {"accuracy": {entry.label: entry.result.scores["overall"] for entry in entries}},
    "accuracy",
    "accuracy",
    key="entailment",
    baseline=(50, "chance"),
)
parts.table(
    [
        {
            "model": entry.label,
            "split": entry.result.split,
            "tested on": tested_on(entry.result.protocol),
        }
        | {"pairs": entry.result.scores["overall"]["n"]}
        | parts.figures(entry.result.scores["overall"], "nli")
        for entry in entries
    ]
)
parts.provenance(entries)
