"""Did switch-point biased self-training help, against no self-training and a random annotator?"""

import streamlit as st

from cscore.results.display import figure_names, with_interval
from cscore.results.runs import BIASED, NONE, RANDOM
from cscore.results.schema import outcome, slices_of
from dashboard import charts, parts

CONTROLS = {NONE: "no self-training", RANDOM: "a random annotator"}

st.title("Self-training")
st.write(
    "An annotator learns from sentences that lean towards the model's weakest switch direction, "
    "and labels more such sentences for the model. Each fold keeps its last round before the dev "
    "score falls, which may be round 0: the model as it was."
)
runs = {f"{entry.cell} ({entry.origin})": entry for entry in parts.results("selftrain")}
entry = runs[st.selectbox("Run", runs, width=420)]
result = entry.result
record = result.selftrain or {}
if result.sample or record["pool"]["sample"]:
    parts.sample_notice()
measure = figure_names(result.task)[result.headline]

st.subheader("Verdict")
kept = ", ".join(str(fold[BIASED]["kept"]) for fold in record["folds"])
parts.text(
    f"Weakest direction on dev, most often: {result.direction}. Round kept in each fold: {kept}. "
    f"Pool: {record['pool']['name']}."
)
parts.table(
    [
        {
            "against": CONTROLS.get(control, control),
            "where": where,
            f"difference in {measure}": with_interval(part, result.headline, signed=True),
            "verdict": outcome(part[f"{result.headline}_ci"]),
        }
        for control, comparison in (result.versus or {}).items()
        for where, part in slices_of(comparison, most=2).items()
    ]
)
if result.settings["kind"] != "crf":
    st.caption("Each side is one seed, so the intervals do not include the variance between seeds.")

st.subheader("Test scores by round")
st.caption("Every round is shown, kept or not. These scores choose nothing.")
places = list(slices_of(result.scores, most=2))
for column, where in zip(st.columns(len(places)), places, strict=True):
    with column:
        parts.text(where)
        series = {
            arm: {f"round {n}": slices_of(scores)[where] for n, scores in enumerate(rounds)}
            for arm, rounds in record["test_by_round"].items()
        }
        charts.intervals(series, result.headline, measure, key=where, joined=True)
parts.provenance([entry])
