"""How often is a statement about a dialogue judged rightly, and is the figure to be trusted?"""

from collections import Counter

import streamlit as st

from cscore.evaluation.scores import Scores
from cscore.experiments.runs import HYPOTHESIS_ONLY, LEAK
from cscore.results.display import dev_and_test, outcome, percent
from cscore.results.pairing import paired
from cscore.results.ranking import Entry, items_of, rankings
from cscore.results.schema import EntailmentDetails
from cscore.results.tables import Number, number
from dashboard import findings, glossary, parts
from dashboard.address import choice, tabs
from dashboard.tables import table


def facts(entry: Entry) -> EntailmentDetails:
    return entry.result.entailment or {}


def accuracy(scores: Scores | None, *, signed: bool = False) -> Number:
    return percent(scores["overall"] if scores else None, "accuracy", signed=signed)


def scores(entries: list[Entry]) -> None:
    spread = {entry.label: facts(entry).get("sd") for entry in entries}
    rows = parts.score_rows(entries)
    for row in rows:
        sd = spread[str(row["model"])]
        row["sd over folds"] = number(sd and 100 * sd, ".1f")
    table(rows, "scores", hints=hints)
    parts.note("Brackets hold 95% bootstrap intervals. Point at a model's name to see what it is.")


def effects(entries: list[Entry]) -> None:
    """Each run against a base on the same items. A base is what others' names start with."""

    def variants(base: Entry) -> int:
        return sum(entry.result.model.startswith(f"{base.result.model}_") for entry in entries)

    ranked = (e for ranking in rankings(entries) if ranking[1:] for e in ranking if e.result.counts)
    if not (bases := {entry.key: entry for entry in sorted(ranked, key=variants, reverse=True)}):
        raise parts.NothingToShow("This needs two runs on the same pairs.")
    base = bases[choice("Against", bases, "base", lambda key: bases[key].label)]
    rows = []
    for entry in entries:
        result = entry.result
        if entry is not base and result.counts and items_of(result) == items_of(base.result):
            difference = paired(base.result, result)
            verdict = "failed" if result.failed else outcome(difference["overall"], "accuracy")
            figure = accuracy(difference, signed=True)
            rows.append(
                {"model": entry.label, "difference in accuracy": figure, "verdict": verdict}
            )
    verdicts = Counter(row["verdict"] for row in rows)
    parts.text(
        f"Of {len(rows)} other runs on the same pairs, {verdicts['better']} did better than "
        f"{base.model} and {verdicts['worse']} did worse."
    )
    if rows:
        table(rows, "effects", hints=hints)
    parts.note("By a paired bootstrap on test. Seeds count only where several ran.")


def everyday(entries: list[Entry]) -> None:
    rows = [
        {"model": entry.label} | {name: percent(part, "accuracy") for name, part in suite.items()}
        for entry in entries
        if (suite := facts(entry).get("everyday"))
    ]
    if not rows:
        raise parts.NothingToShow("These runs were not tested on the everyday pairs.")
    parts.text("Accuracy on easy, model-labelled pairs, which train and choose nothing.")
    table(rows, "everyday", hints=hints)


def splits(entries: list[Entry]) -> None:
    model = chosen_model().result
    entries = [
        e for e in entries if (e.result.model, e.result.sample) == (model.model, model.sample)
    ]
    st.write(
        "**Grouped** folds test a model only on dialogues that it never saw. In a random or the "
        "official split, a test dialogue is also in training. The **leak** control uses only that: "
        "it answers the label that is rarer for the dialogue in training, and reads no hypothesis."
    )
    papers = parts.papers()
    table(
        [
            {"corpus": f"{e.corpus} ({e.mark})", "split": e.result.split}
            | dev_and_test(e.result)
            | {"on unseen dialogues": percent(facts(e).get("unseen_premises"), "accuracy")}
            | {"leak": accuracy(facts(e).get("controls", {}).get(LEAK))}
            | {"hypothesis only": accuracy(facts(e).get("controls", {}).get(HYPOTHESIS_ONLY))}
            | {"published": paper.figure if (paper := papers.get(e.result.corpus)) else None}
            for e in entries
        ],
        "splits",
    )


def probes(entries: list[Entry]) -> None:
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
        table(rows, "probes", hints=hints)
    else:
        parts.note("No test pair of these runs names a speaker.")


def chosen_model() -> Entry:
    by_key = {entry.key: entry for entry in (*ranked, *entries)}
    return by_key[choice("Model", by_key, "model", lambda key: by_key[key].label)]


st.title("Entailment")
parts.note("A model reads a dialogue and a statement, and says whether the statement follows.")
everything = parts.results("entailment")
entries = parts.of_one_corpus(everything)
remark = f" Chance is {entries[0].chance:.0f}."
if (split := entries[0].result.split) in findings.LEAKY_SPLITS:
    remark += f" The {split} split leaks: its test dialogues can also be in training."
ranked, hints = parts.lead_with_the_best(entries, remark), glossary.of_models(entries)
chosen = parts.chart_of_chosen_models(ranked)
tabs(
    {
        "All scores": lambda: scores(entries),
        "Techniques": lambda: effects(entries),
        "The leak": lambda: splits(everything),
        "Probes": lambda: probes(entries),
        "Everyday pairs": lambda: everyday(entries),
        "Weak spots": lambda: parts.breakdown(chosen or entries),
        "Details": lambda: parts.details(entries),
    }
)
