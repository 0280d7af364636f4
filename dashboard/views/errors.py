"""Where does a model go wrong?"""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import regex
import streamlit as st

from cscore.data.records import Sentence
from cscore.evaluation.tags import MIXING_DEGREES, mixing_degrees
from cscore.results.mistakes import Mistake, RunAnswers
from cscore.results.ranking import REFERENCE, Entry
from cscore.results.snapshots import workspace_snapshot
from cscore.tasks.table import TASKS
from dashboard import cases, parts
from dashboard.address import choice
from dashboard.tables import table
from pipeline import layout

Filter = Callable[[Mistake], Iterable[str]]
ANY, NO_SWITCH, COMMONEST = "any", "no switch", 8


def folders_of(entry: Entry) -> tuple[Path, Path]:
    predictions = layout.predictions(entry.path.parent.name, entry.path.stem)
    return layout.prepared(entry.result.corpus), predictions


def filters(task: str, answers: RunAnswers) -> dict[str, tuple[str, Filter]]:
    """By its key in the address, each filter's title and the values that a mistake has in it."""
    found: dict[str, tuple[str, Filter]] = {}
    if answers.by_token:
        found["direction"] = "Direction", lambda m: [m.direction or NO_SWITCH]
    elif TASKS[task].record is Sentence:
        degrees, names = mixing_degrees(answers.items), dict(enumerate(MIXING_DEGREES))
        found["mixing"] = "Mixing", lambda m: [names.get(int(degrees[m.item]), "unknown")]
    if task == "ner":
        found["type"] = "Entity type", lambda m: {x[2:] for x in (m.gold, m.predicted) if "-" in x}
    found["gold"] = "Gold label", lambda m: [m.gold]
    found["predicted"] = "Predicted label", lambda m: [m.predicted]
    return found


def has_word(text: str, word: str) -> bool:
    """`regex` counts a vowel sign as part of its word, which `re` does not."""
    return regex.search(rf"(?<!\w){regex.escape(word)}(?!\w)", text) is not None


st.title("Errors")
runs = {
    f"{entry.path.stem} ({entry.path.parent.name})": entry
    for entry in parts.results()
    if entry.origin != REFERENCE and all(folder.is_dir() for folder in folders_of(entry))
}
if not runs:
    raise parts.NothingToShow(
        "There are no predictions here. Run `dvc repro`, or `dvc pull` to fetch them."
    )
names = {key: f"{entry.corpus}: {entry.label}" for key, entry in runs.items()}
resets = "direction", "mixing", "type", "gold", "predicted"
entry = runs[choice("Run", names, "run", names.__getitem__, width=560, resets=resets)]
answers = cases.answers_of(
    workspace_snapshot([entry.path.parent.as_posix()]), entry.path.as_posix()
)
mistakes = chosen = answers.mistakes
unit = "tokens" if answers.by_token else TASKS[entry.result.task].items

answer = st.container()
with st.container(horizontal=True):
    for key, (title, values) in filters(entry.result.task, answers).items():
        counts = Counter(value for mistake in mistakes for value in values(mistake))
        options = [ANY, *(value for value, _ in counts.most_common())]
        if (wanted := choice(title, options, key, width=170)) != ANY:
            chosen = [mistake for mistake in chosen if wanted in values(mistake)]
    word = st.text_input("Word", key="word", width=200, live=True)
if word := word.strip().casefold():
    matches = str.__eq__ if answers.by_token else has_word
    chosen = [mistake for mistake in chosen if matches(mistake.text.casefold(), word)]
confusions = Counter((mistake.gold, mistake.predicted) for mistake in chosen).most_common(COMMONEST)
with answer:
    told = f"{len(mistakes):,} of {sum(map(len, answers.gold)):,} test {unit} are wrong."
    if chosen is not mistakes:
        told += f" {len(chosen):,} match the filters."
    if chosen:
        told += " Most often, {} is taken for {}.".format(*confusions[0][0])
    parts.lead(told)
    if entry.stale:
        parts.note(f"This run is stale: {entry.stale}.")
    if entry.result.sample:
        parts.sample_notice()
if chosen:
    listed, counted = st.columns([5, 2], gap="large")
    with listed:
        cases.show(answers, chosen, "errors")
        underlines = "Underlines show each word's language. " * answers.by_token
        parts.note(f"{underlines}The gold label is the corpus's own.")
    with counted:
        table(
            [{"mistake": f"{g} taken for {p}", "times": n} for (g, p), n in confusions],
            "confusions",
        )
