"""Judge a typed statement about a typed dialogue."""

import streamlit as st

from cscore.data.records import Pair
from cscore.text.speakers import mentions, speakers_of, traded
from cscore.text.turns import parse_turns
from dashboard import live, parts, tokens
from dashboard.address import choice

MAX_DIALOGUE, MAX_HYPOTHESIS = 10_000, 500
DIALOGUE = (
    "ANJALI : Tum kal office kyun nahi aaye?\n"
    "VIKRAM : Mujhe fever tha, isliye main doctor ke paas gaya tha.\n"
    "ANJALI : Oh no. Maine tumhari presentation finish kar di hai."
)


def swap() -> None:
    """The first speaker that the hypothesis names trades places with the next one to speak."""
    state = st.session_state
    if len(state.premise) > MAX_DIALOGUE or len(state.hypothesis) > MAX_HYPOTHESIS:
        return  # the page says so
    speakers = speakers_of(parse_turns(state.premise))
    named, keys = [k for k in mentions(state.hypothesis, speakers) if k in speakers], [*speakers]
    if named and len(keys) > 1:
        other = keys[(keys.index(named[0]) + 1) % len(keys)]
        state.hypothesis = traded(state.hypothesis, speakers, named[0], other)
    else:
        state.unswapped = True


st.title("Entail")
models = live.find_models("nli")
if not models:
    raise parts.NothingToShow(
        "There is no trained entailment model yet. Run `dvc repro` in the project's folder."
    )
model = models[choice("Model", models, "model", lambda key: models[key].label, width=480)]
live.sample_notice([model])

st.session_state.setdefault("hypothesis", "VIKRAM doctor ke paas gaya tha.")
asking, answering = st.columns(2, gap="large")
with asking, st.form("pair", border=False):
    premise = st.text_area(
        "Dialogue, with a turn `NAME : text` on each line",
        DIALOGUE,
        height=200,
        key="premise",
    )
    hypothesis = st.text_input("Hypothesis", key="hypothesis")
    with st.container(horizontal=True):
        asked = st.form_submit_button("Judge", type="primary")
        asked |= st.form_submit_button("Swap the speaker", on_click=swap)
    if st.session_state.pop("unswapped", False):
        st.info("A swap needs two speakers, and a hypothesis that names one of them.")
parts.check_length(premise, MAX_DIALOGUE)
parts.check_length(hypothesis, MAX_HYPOTHESIS)
if not parse_turns(premise) or not hypothesis.strip():
    raise parts.NothingToShow("Type both a dialogue and a hypothesis.")
if not asked and model.remote:
    raise parts.NothingToShow("Press Judge to send this pair to the language model's server.")

with answering:
    with live.using(model) as judge:
        [verdict] = judge.predict([Pair("typed", premise, hypothesis)])
    st.html(tokens.verdict_html(verdict))
    st.html(tokens.dialogue_html(premise, verdict.evidence or ()))
    if verdict.evidence:
        parts.text("The shaded turns are the evidence: those that the model relied on.")
    parts.text(model.measured + (f" Chance is {model.entry.chance:.0f}." if model.entry else ""))
    if model.manifest.settings.get("kind") == "dialogue":
        parts.text("It compares words, speakers and negation, and does not understand paraphrase.")
