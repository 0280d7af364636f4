"""Judge a typed statement about a typed dialogue."""

from itertools import accumulate
from pathlib import Path
from typing import Any

import streamlit as st

from cscore.data.formats.exports import zipped_chat
from cscore.data.records import Pair
from cscore.errors import InputError
from cscore.files import decoded
from cscore.models.entailment.features import pair_features
from cscore.text.speakers import mentions, speakers_of, traded
from cscore.text.turns import format_turns, parse_turns
from dashboard import live, parts, tokens
from dashboard.address import choice

MAX_DIALOGUE, MAX_HYPOTHESIS, MEGABYTES = 10_000, 500, 5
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


def take_chat(file: Any) -> None:
    """Put the latest turns that fit in the place of the dialogue, once for each upload."""
    content = file.getvalue()
    if file.name.lower().endswith(".zip"):
        content = zipped_chat(content, Path(file.name))
    turns = parse_turns(decoded(content, file.name))
    if not any(turn.speaker for turn in turns):
        raise InputError(f"{file.name}: is no chat. Give a WhatsApp export, or lines NAME : text.")
    lines = [format_turns([turn]) for turn in turns]
    lengths = accumulate(len(line) + 1 for line in reversed(lines))
    kept = max(1, sum(length <= MAX_DIALOGUE for length in lengths))
    if kept < len(lines):
        parts.note(f"Only the last {kept:,} of its {len(lines):,} messages fit.")
    state = st.session_state
    if state.get("taken") != file.file_id:
        state.taken, state.premise, state.hypothesis = file.file_id, "\n".join(lines[-kept:]), ""


def doubts(pair: Pair) -> list[str]:
    """Why a verdict on this pair cannot rest on any turn."""
    speakers, found = speakers_of(parse_turns(pair.premise)), []
    if not mentions(pair.hypothesis, speakers):
        found.append("The hypothesis names nobody who speaks in the dialogue.")
    if not pair_features(pair.premise, pair.hypothesis)["covered"]:
        found.append("The hypothesis shares no content word with the dialogue.")
    return found


st.title("Entail")
parts.note("Does a statement follow from a dialogue? Type both, or upload a chat.")
models = live.find_models("nli")
if not models:
    raise parts.NothingToShow(
        "There is no trained entailment model yet. Run `dvc repro` in the project's folder."
    )
st.session_state.setdefault("premise", DIALOGUE)
st.session_state.setdefault("hypothesis", "VIKRAM doctor ke paas gaya tha.")
asking, answering = st.columns(2, gap="large")
form, is_readable = asking.form("pair", border=False), False
with asking, parts.problems_shown():
    if file := st.file_uploader("Or a WhatsApp export", max_upload_size=MEGABYTES):
        take_chat(file)
    is_readable = True
with form:
    title = "Dialogue, with a turn `NAME : text` on each line"
    premise = st.text_area(title, height=200, key="premise")
    hypothesis = st.text_input("Hypothesis", key="hypothesis")
    with st.container(horizontal=True):
        asked = st.form_submit_button("Judge", type="primary")
        asked |= st.form_submit_button("Swap the speaker", on_click=swap)
    if st.session_state.pop("unswapped", False):
        st.info("A swap needs two speakers, and a hypothesis that names one of them.")

with answering, parts.problems_shown():
    model = models[choice("Model", models, "model", lambda key: models[key].label, width=480)]
    if not is_readable:
        raise parts.NothingToShow("Remove the file to judge the typed dialogue.")
    parts.check_length(premise, MAX_DIALOGUE)
    parts.check_length(hypothesis, MAX_HYPOTHESIS)
    if not parse_turns(premise) or not hypothesis.strip():
        raise parts.NothingToShow("Type both a dialogue and a hypothesis, and press Judge.")
    if not asked and model.remote:
        raise parts.NothingToShow("Press Judge to send this pair to the language model's server.")
    pair = Pair("typed", premise, hypothesis)
    with live.using(model) as judge:
        [verdict] = judge.predict([pair])
    st.html(tokens.verdict_html(verdict))
    if reasons := doubts(pair):
        st.warning(f"{' '.join(reasons)} This verdict may be a guess, so no turn is shaded.")
    evidence = () if reasons else verdict.evidence or ()
    st.container(height=300 if premise.count("\n") > 10 else "content", border=False).html(
        tokens.dialogue_html(premise, evidence)
    )
    if evidence:
        parts.note("The shaded turns are the evidence: those that the model relied on.")
    parts.note(model.description + (f" Chance is {model.entry.chance:.0f}." if model.entry else ""))
    if model.manifest.settings.get("kind") == "dialogue":
        parts.note("It compares words, speakers and negation, and does not understand paraphrase.")
    live.sample_notice([model])
