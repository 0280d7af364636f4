"""Where does a model go wrong?"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import streamlit as st

from cscore.fingerprints import stamp
from cscore.results.mistakes import Answers, read_answers
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule
from dashboard import cases, parts
from dashboard.sharing import ONE_AT_A_TIME
from dashboard.tables import table
from dashboard.workspace import REFERENCE, Entry
from pipeline import layout

ANY, NO_SWITCH, COMMONEST = "any", "no switch", 8


def folders_of(entry: Entry) -> tuple[Path, Path]:
    predictions = layout.predictions(entry.path.parent.name, entry.path.stem)
    return layout.identified(entry.result.corpus), predictions


@st.cache_resource(max_entries=4, show_spinner="Reading the predictions")
def answers_in(prepared: str, predictions: str, rule: SwitchRule, version: object) -> Answers:
    with ONE_AT_A_TIME:
        return read_answers(Path(prepared), Path(predictions), rule)


def narrowed(title: str, values: Iterable[str], key: str) -> str:
    options = [ANY, *(value for value, _ in Counter(values).most_common())]
    return parts.choice(title, options, key, width=170)


st.title("Errors")
runs = {
    f"{entry.path.stem} ({entry.path.parent.name}, {entry.mark})": entry
    for entry in parts.results()
    if entry.origin != REFERENCE and all(folder.is_dir() for folder in folders_of(entry))
}
if not runs:
    st.info("There are no predictions here. Run `dvc repro`, or `dvc pull` to fetch them.")
    st.stop()
entry = runs[parts.choice("Run", runs, "run", width=480)]
prepared, predictions = (str(folder.resolve()) for folder in folders_of(entry))
rule = entry.result.protocol.get("switch_rule", DEFAULT_RULE)
answers = answers_in(prepared, predictions, rule, (stamp(prepared), stamp(predictions)))
pairs, mistakes = entry.result.task == "nli", answers.mistakes

answer = st.container()
with st.container(horizontal=True):
    places = (mistake.direction or NO_SWITCH for mistake in mistakes)
    direction = ANY if pairs else narrowed("Direction", places, "direction")
    gold = narrowed("Gold label", (mistake.gold for mistake in mistakes), "gold")
    predicted = narrowed("Predicted label", (m.predicted for m in mistakes), "predicted")
    word = st.text_input("Word", key="word", bind="query-params", max_chars=100, width=200)
wanted = word.strip().casefold()
chosen = [
    m
    for m in mistakes
    if direction in (ANY, m.direction or NO_SWITCH)
    and gold in (ANY, m.gold)
    and predicted in (ANY, m.predicted)
    and (not wanted or (wanted in m.text.casefold() if pairs else wanted == m.text.casefold()))
]
confusions = Counter((mistake.gold, mistake.predicted) for mistake in chosen).most_common(COMMONEST)
with answer:
    parts.lead(
        f"{len(mistakes):,} of {sum(map(len, answers.gold)):,} {'pairs' if pairs else 'tokens'} "
        f"are wrong. {len(chosen):,} match the filters"
        + (", most often {} taken for {}.".format(*confusions[0][0]) if chosen else ".")
    )
    if entry.result.sample:
        parts.sample_notice()
if chosen:
    listed, counted = st.columns([3, 1], gap="large")
    with listed:
        cases.show(answers, chosen, "errors")
        st.caption("Underlines show each word's language. The gold label is the corpus's own.")
    with counted:
        table([{"gold": g, "predicted": p, "times": n} for (g, p), n in confusions], "confusions")
