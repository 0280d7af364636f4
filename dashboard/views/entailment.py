"""How often is a statement about a dialogue judged rightly, and is the figure to be trusted?"""

import streamlit as st

from cscore.evaluation.scores import Scores
from cscore.experiments.runs import DIALOGUE, HYPOTHESIS_ONLY, LEAK
from cscore.results.display import outcome, tested_on
from cscore.results.names import model_name
from cscore.results.schema import Entailment
from cscore.results.tables import Number, number, percent
from dashboard import charts, parts
from dashboard.address import choice
from dashboard.tables import table
from dashboard.workspace import Entry, rankings


def facts(entry: Entry) -> Entailment:
    return entry.result.entailment or {}


def accuracy(scores: Scores | None, *, signed: bool = False) -> Number:
    return percent(scores["overall"] if scores else None, "accuracy", signed=signed)


def against_dialogue(entry: Entry) -> dict[str, object]:
    if not (versus := (entry.result.versus or {}).get(DIALOGUE)):
        return {}
    verdict = outcome(versus["overall"], "accuracy")
    return {"minus dialogue features": accuracy(versus, signed=True), "verdict": verdict}


def techniques(entries: list[Entry]) -> None:
    charts.ranking(
        {"test": {entry.label: entry.result.scores["overall"] for entry in entries}},
        "accuracy",
        "test accuracy",
        key="techniques",
        folds={e.label: folds for e in entries if len(folds := facts(e).get("by_fold", [])) > 1},
        line=(50, "chance"),
    )
    st.caption("Each grey tick is one fold.")
    table(
        [
            {"model": entry.label, "tested on": tested_on(entry.result.protocol)}
            | {"dev accuracy": accuracy(entry.result.dev)}
            | {"test accuracy": accuracy(entry.result.scores)}
            | against_dialogue(entry)
            | parts.figures(entry.result.scores["overall"], "nli")
            | {"sd over folds": number((sd := facts(entry).get("sd")) and 100 * sd, ".1f")}
            | {"pairs": entry.result.scores["overall"]["n"]}
            for entry in entries
        ],
        "techniques",
    )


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
            | parts.dev_and_test(e.result)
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
    entries = [entry for own in rankings(parts.of_one_corpus(everything)) for entry in own]
    model = choice("Model to look at", (e.result.model for e in entries), "model", model_name)
best = parts.lead_with_the_best(entries, " Chance is 50.")[0]
techniques(entries)
probes(entries)
splits([e for e in everything if e.result.model == model and e.result.sample == best.result.sample])
st.subheader("Where it fails")
parts.breakdown([entry for entry in entries if entry.result.model == model])
parts.provenance(entries)
