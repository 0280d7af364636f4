"""Judge a typed statement about a typed dialogue."""

import streamlit as st

from cscore.corpus.records import Pair
from cscore.dialogues.turns import parse_turns
from dashboard import live, parts

DIALOGUE = (
    "ANJALI : Tum kal office kyun nahi aaye?\n"
    "VIKRAM : Mujhe fever tha, isliye main doctor ke paas gaya tha.\n"
    "ANJALI : Oh no. Maine tumhari presentation finish kar di hai."
)

st.title("Entail")
with st.container(width=420):
    model = live.choose("nli", "Model")
if not model:
    st.info("There is no trained entailment model yet. Run `make repro` in the project's folder.")
    st.stop()
live.sample_notice([model])

with st.form("pair", border=False):
    premise = st.text_area(
        "Dialogue, with a turn `NAME : text` on each line", DIALOGUE, height=140, max_chars=10_000
    )
    hypothesis = st.text_input("Hypothesis", "VIKRAM doctor ke paas gaya tha.", max_chars=500)
    st.form_submit_button("Judge", type="primary")
if not premise.strip() or not hypothesis.strip():
    st.info("Type both a dialogue and a hypothesis.")
    st.stop()

[verdict] = live.load(model).predict([Pair("typed", premise, hypothesis)])
with st.container(horizontal=True):
    st.metric("Verdict", verdict.label, border=True, width=280)
    st.metric("The model's probability", f"{verdict.probability:.0%}", border=True, width=280)
turns = parse_turns(premise)
speakers = ", ".join(dict.fromkeys(turn.speaker for turn in turns if turn.speaker))
parts.text(f"Read as {len(turns)} turn(s). Speakers: {speakers or 'none named'}.")
st.caption("The model compares words, speakers and negation. It does not understand paraphrase.")
