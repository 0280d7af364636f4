"""How often is a statement about a dialogue judged rightly, and is the figure to be trusted?"""

import streamlit as st

from cscore.evaluation.scores import Scores
from cscore.experiments.runs import DIALOGUE, HYPOTHESIS_ONLY, LEAK
from cscore.results.display import dev_and_test, model_name, outcome, percent, tested_on
from cscore.results.pairing import paired
from cscore.results.ranking import Entry, items_of, rankings
from cscore.results.schema import EntailmentDetails
from cscore.results.tables import Number, number
from dashboard import charts, parts
from dashboard.address import choice
from dashboard.tables import table


def facts(entry: Entry) -> EntailmentDetails:
    return entry.result.entailment or {}


def accuracy(scores: Scores | None, *, signed: bool = False) -> Number:
    return percent(scores["overall"] if scores else None, "accuracy", signed=signed)


def against_dialogue(entry: Entry) -> dict[str, object]:
    if not (versus := (entry.result.versus or {}).get(DIALOGUE)):
        return {}
    return difference(entry, versus, "minus dialogue features")


def difference(entry: Entry, versus: Scores, title: str) -> dict[str, object]:
    verdict = "failed" if entry.result.failed else outcome(versus["overall"], "accuracy")
    return {title: accuracy(versus, signed=True), "verdict": verdict}


def techniques(entries: list[Entry]) -> None:
    sound = [entry for entry in entries if not entry.result.failed]
    charts.ranking(
        {"test": {entry.label: entry.result.scores["overall"] for entry in sound}},
        "accuracy",
        "test accuracy",
        key="techniques",
        folds={e.label: folds for e in sound if len(folds := facts(e).get("by_fold", [])) > 1},
        line=(entries[0].chance, "chance"),
    )
    st.caption("Each grey tick is one fold.")
    table(
        [
            {"model": entry.label, "tested on": tested_on(entry.result.protocol)}
            | {"dev accuracy": accuracy(entry.result.dev)}
            | {"test accuracy": accuracy(entry.result.scores)}
            | against_dialogue(entry)
            | parts.figures(entry.result.scores, "nli")
            | {"sd over folds": number((sd := facts(entry).get("sd")) and 100 * sd, ".1f")}
            | {"pairs": entry.result.scores["overall"]["n"]}
            for entry in entries
        ],
        "techniques",
    )


def effects(entries: list[Entry]) -> None:
    """Each run against a base on the same items. A base is what others' names start with."""

    def variants(base: Entry) -> int:
        return sum(entry.result.model.startswith(f"{base.result.model}_") for entry in entries)

    ranked = (e for ranking in rankings(entries) if ranking[1:] for e in ranking if e.result.counts)
    if not (bases := {entry.key: entry for entry in sorted(ranked, key=variants, reverse=True)}):
        return
    st.subheader("Does a technique help?")
    base = bases[choice("Against", bases, "base", lambda key: bases[key].label)]
    rows = [
        {"model": entry.label}
        | difference(entry, paired(base.result, entry.result), "difference in test accuracy")
        for entry in entries
        if entry is not base
        and entry.result.counts
        and items_of(entry.result) == items_of(base.result)
    ]
    if rows:
        table(rows, "effects")
    st.caption("By a paired bootstrap on the same pairs. Seeds count only where several ran.")


def everyday(entries: list[Entry]) -> None:
    rows = [
        {"model": entry.label} | {name: percent(part, "accuracy") for name, part in suite.items()}
        for entry in entries
        if (suite := facts(entry).get("everyday"))
    ]
    if rows:
        st.subheader("Everyday pairs")
        st.write("Accuracy on easy, model-labelled pairs, which train and choose nothing.")
        table(rows, "everyday")


def splits(entries: list[Entry]) -> None:
    st.subheader("Splits and the leak")
    st.write(
        "**Grouped** folds test a model only on dialogues that it never saw. In a random or the "
        "official split, a test dialogue is also in training. The **leak** control uses only that: "
        "it answers the label that is rarer for the dialogue in training, and reads no hypothesis."
    )
    papers = parts.papers()
    table(
        [
            {"model": e.label, "corpus": e.corpus, "split": e.result.split}
            | dev_and_test(e.result)
            | {"on unseen dialogues": percent(facts(e).get("unseen_premises"), "accuracy")}
            | {"leak": accuracy(facts(e).get("controls", {}).get(LEAK))}
            | {"hypothesis only": accuracy(facts(e).get("controls", {}).get(HYPOTHESIS_ONLY))}
            | {"published": paper.figure if (paper := papers.get(e.result.corpus)) else ""}
            for e in entries
        ],
        "splits",
    )


def probes(entries: list[Entry]) -> None:
    st.subheader("Probes")
    st.write(
        "A **role swap** turns an entailment into a contradiction by naming another speaker. "
        "Always answering contradiction would pass, so read it beside the **originals**. A model "
        "that **hides** speakers' names or Hindi words shows how much they are worth."
    )
    rows = [
        {"model": entry.label, "hides": entry.result.settings.get("hide", "nothing")}
        | {"all test pairs": accuracy(entry.result.scores)}
        | {"role swaps": percent(probe["swapped"], "accuracy")}
        | {"their originals": percent(probe["originals"], "accuracy")}
        for entry in entries
        if (probe := facts(entry).get("role_swap"))
    ]
    if rows:
        table(rows, "probes")
    else:
        st.caption("Not run. `dvc repro` probes every model whose test pairs name a speaker.")


st.title("Entailment")
everything = parts.results("entailment")
with st.container(horizontal=True):
    entries = parts.of_one_corpus(everything)
    best_first = [entry for ranking in (*rankings(entries), entries) for entry in ranking]
    model = choice("Model to look at", (e.result.model for e in best_first), "model", model_name)
entries = parts.lead_with_the_best(entries, f" Chance is {entries[0].chance:.0f}.")
best = entries[0]
techniques(entries)
effects(entries)
everyday(entries)
probes(entries)
splits([e for e in everything if e.result.model == model and e.result.sample == best.result.sample])
st.subheader("Where it fails")
parts.breakdown([entry for entry in entries if entry.result.model == model])
parts.provenance(entries)
