"""What is cscore, what did its experiments find, and what can a newcomer do next?"""

import streamlit as st

from cscore.data.drawing import sentence_html
from cscore.data.records import Sentence
from cscore.results.display import corpus_name, dev_and_test, tested_on
from cscore.results.ranking import REFERENCE, YOURS, Entry
from cscore.results.tables import Rows
from dashboard import findings, glossary, live, parts
from dashboard.tables import table

EXAMPLE = "Neha kal Pune ja rahi hai but the train is late"


def on_first_corpus(entries: list[Entry]) -> list[Entry]:
    """The runs on one corpus. One with reference runs comes first, and then one with the user's."""
    origins = {(entry.result.corpus, entry.origin) for entry in entries}
    corpora = (entry.result.corpus for entry in entries)
    first = max(corpora, key=lambda name: ((name, REFERENCE) in origins, (name, YOURS) in origins))
    return [entry for entry in entries if entry.result.corpus == first]


def taggers(entries: list[Entry]) -> None:
    runs = on_first_corpus(entries)
    ranked = findings.in_rank_order(runs)
    best = (ranked or runs)[0]
    with words:
        st.subheader("Which tagger is best?")
        answer = f"{findings.standing(runs)} That is {findings.measure(best)} on “{best.corpus}”"
        if paper := papers.get(best.result.corpus):
            answer += f", where the published figure is {paper.figure}"
        parts.text(f"{answer}. {findings.at_switches(best)}")
        yours = [entry for entry in entries if entry.origin == YOURS]
        if yours and not any(entry.origin == YOURS for entry in runs):
            other = on_first_corpus(yours)
            parts.text(f"{findings.standing(other)} That is on “{other[0].corpus}”.")
        parts.link("benchmark", "Benchmark", task=parts.task_of(best), corpus=best.result.corpus)
    with picture:
        parts.ranking_chart(parts.usual_models(ranked), best)
        parts.note(f"{best.model}: {glossary.of_model(best)}")


def self_training(trials: list[Entry]) -> None:
    st.subheader("Does self-training help?")
    parts.text(findings.self_training(trials))
    parts.link("self_training", "Self-training")


def entailment(runs: list[Entry]) -> None:
    sound = [entry for entry in runs if entry.result.split not in findings.LEAKY_SPLITS]
    shown = on_first_corpus(sound or runs)
    st.subheader("Can a model tell what follows from a dialogue?")
    parts.text(
        f"{findings.standing(shown)} That is accuracy on “{shown[0].corpus}”, where chance is "
        f"{shown[0].chance:.0f}. {findings.leak(runs, papers)}"
    )
    parts.link("entailment", "Entailment", corpus=shown[0].result.corpus)


def best_on_each_corpus(entries: list[Entry]) -> None:
    groups: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        if entry.result.kind != "selftrain":
            groups.setdefault((entry.result.corpus, entry.origin), []).append(entry)
    best = [entry for group in groups.values() for entry in findings.in_rank_order(group)[:1]]
    rows: Rows = [
        {"corpus": e.corpus, "model": e.label, "measure": findings.measure(e)}
        | dev_and_test(e.result)
        | {"published": paper.figure if (paper := papers.get(e.result.corpus)) else None}
        | {"tested on": tested_on(e.result.protocol)}
        for e in best
    ]
    if rows:
        with st.expander("The best model on each corpus"):
            table(rows, "best", hints=glossary.of_models(best))
            parts.note("Scores are percentages, with 95% bootstrap intervals.")
    rows = [
        {"corpus": corpus_name(name), "published": paper.figure}
        | {"source": paper.source, "in cscore": paper.difference}
        for name, paper in papers.items()
        if any(name == corpus for corpus, _ in groups)
    ]
    if rows:
        with st.expander("How the published figures differ from cscore's"):
            table(rows, "published")


st.title("cscore")
parts.lead(
    "A workbench for text that mixes languages. It tags each word's language, part of speech and "
    "entity, and measures how models do where the language switches."
)
with parts.problems_shown():
    [example] = live.tagged([Sentence.of_text("1", EXAMPLE)], [live.ready("hi-en")], [])
    st.html(sentence_html(example))
with st.container(horizontal=True):
    parts.link("tag", "Tag your own text")
    parts.link("corpora", "See how mixed your file is")
    parts.link("compare", "Test whether a change helped")

entries, papers = parts.results(), parts.papers()
real = [entry for entry in entries if not entry.result.sample]
if not real:
    parts.sample_notice()
words, picture = st.columns([6, 5], gap="large")
if runs := [entry for entry in real or entries if entry.result.kind == "benchmark"]:
    taggers(on_first_corpus(runs))
with words:
    if trials := findings.distinct_trials(real or entries):
        self_training(trials)
    if runs := [entry for entry in real or entries if entry.result.kind == "entailment"]:
        entailment(runs)
parts.note(
    "The experiments follow two papers: Chopra et al. (2021) on tagging and self-training, and "
    "Chakravarthy et al. (2020) on entailment. Reference results come with cscore, and yours "
    "appear beside them when the pipeline has run."
)
best_on_each_corpus(entries)
