"""The pieces that pages share. Text from files or visitors goes through `html.escape`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from html import escape

import streamlit as st

from cscore.data.prepared import SAMPLE_NOTICE
from cscore.errors import InputError, some
from cscore.evaluation.scores import slices_of
from cscore.results.display import (
    breakdowns,
    cell_name,
    corpus_name,
    dev_and_test,
    figure_cells,
    percent,
    tested_on,
)
from cscore.results.ranking import LEFT_OVER, REFERENCE, Entry, ranked_on, rankings
from cscore.results.tables import Number
from cscore.tasks.table import TASKS
from dashboard import charts, findings, glossary
from dashboard.address import choice, choices
from dashboard.tables import table
from dashboard.workspace import find_results
from pipeline.published import Published, published

ENOUGH_ITEMS, MODELS_IN_CHART = 30, 6


class NothingToShow(Exception):
    """It ends a page with a hint. After `st.stop`, the address could not be written."""


@contextmanager
def problems_shown() -> Iterator[None]:
    """Bad input ends the block with a message, and the page goes on."""
    try:
        yield
    except InputError as error:
        problem(str(error))
    except NothingToShow as hint:
        st.info(str(hint))


def lead(answer: str) -> None:
    st.html(f'<p class="lead">{escape(answer)}</p>')


def text(content: str) -> None:
    st.html(f'<p class="text">{escape(content)}</p>')


def note(content: str) -> None:
    st.html(f'<p class="note">{_with_commands(content)}</p>')


def problem(message: str) -> None:
    st.html(f'<div role="alert" class="problem">{_with_commands(message)}</div>')


def _with_commands(message: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(message))


def link(page: str, label: str, **address: str | list[str]) -> None:
    arrow = ":material/arrow_forward:"
    st.page_link(f"views/{page}.py", label=label, icon=arrow, query_params=address)


def check_length(typed: str, limit: int) -> None:
    """A field's own `max_chars` would ignore a longer paste in silence."""
    if len(typed) > limit:
        raise InputError(f"That is {len(typed):,} characters; the limit is {limit:,}. Shorten it.")


def sample_notice() -> None:
    st.warning(f"This is the {SAMPLE_NOTICE}.", icon=":material/science:")


def results(kind: str | None = None) -> list[Entry]:
    """The results to show. With none, the page says how to get some and stops."""
    found = find_results()
    for message in found.problems:
        problem(message)
    entries = [entry for entry in found.entries if kind in (None, entry.result.kind)]
    with st.sidebar:
        if left := sum(entry.origin == LEFT_OVER for entry in entries):
            hint = "Results that are no longer under `runs`. DVC does not keep them current."
            if not st.toggle(f"Show {left} left over", help=hint):
                entries = [entry for entry in entries if entry.origin != LEFT_OVER]
        if not st.session_state.get("pipeline_runs"):
            _what_is_left(found.awaited, [entry for entry in entries if entry.stale])
    if not entries:
        raise NothingToShow("There are no results yet. Run `dvc repro` in the project's folder.")
    return entries


def _what_is_left(awaited: Sequence[str], stale: Sequence[Entry]) -> None:
    if awaited:
        note(f"Runs with no result yet: {len(awaited)}, such as {awaited[0]}.")
    if stale:
        first = cell_name(stale[0].path.parent.name, stale[0].path.stem)
        note(f"Stale results: {len(stale)}. For {first}, {stale[0].stale}.")
    if awaited or stale:
        note("`dvc repro` brings them up to date.")


def papers() -> dict[str, Published]:
    with problems_shown():
        return published()
    return {}


def task_of(entry: Entry) -> str:
    """Its name on the Benchmark page."""
    return TASKS[entry.result.task].title + (", sample" if entry.result.sample else "")


def of_one_corpus(entries: Sequence[Entry]) -> list[Entry]:
    corpora = (entry.result.corpus for entry in entries)
    corpus = choice("Corpus", corpora, "corpus", corpus_name, resets=("models", "model", "base"))
    return [entry for entry in entries if entry.result.corpus == corpus]


def lead_with_the_best(entries: Sequence[Entry], remark: str = "") -> list[Entry]:
    """Say which of one corpus's runs is best, and return those that have not failed, in order."""
    lead(findings.standing(entries) + remark)
    note(findings.method(entries))
    for entry in entries:
        if entry.result.failed:
            note(f"{entry.label} has failed, and is in no ranking: {entry.result.failed}.")
    if entries[0].result.sample:
        sample_notice()
    return findings.in_rank_order(entries)


def usual_models(ranked: Sequence[Entry]) -> list[Entry]:
    """The best few of the fullest test, and the user's own."""
    first = rankings(ranked)[0][:MODELS_IN_CHART] if ranked else []
    yours = [entry for entry in ranked if entry.origin != REFERENCE][:MODELS_IN_CHART]
    return [entry for entry in ranked if entry in first or entry in yours]


def chart_of_chosen_models(ranked: Sequence[Entry]) -> list[Entry]:
    """Draw the ranking above the list from which its models are chosen, and give those models."""
    picture = st.container()
    labels = {entry.key: entry.label for entry in ranked}
    usual = [entry.key for entry in usual_models(ranked)]
    keys = choices("Models to show", labels, "models", labels.__getitem__, usual)
    if chosen := [entry for entry in ranked if entry.key in keys]:
        with picture:
            ranking_chart(chosen, ranked[0])
    return chosen


def ranking_chart(entries: Sequence[Entry], best: Entry) -> None:
    """Overall and at the two commonest switch directions. A run on other items says so."""

    def name(entry: Entry) -> str:
        tested = tested_on(entry.result.protocol)
        same = tested == tested_on(best.result.protocol)
        return entry.label if same else f"{entry.label}, {tested}"

    series = {
        where: {
            name(e): percent(slices_of(e.result.scores).get(where), e.result.headline)
            for e in entries
        }
        for where in slices_of(best.result.scores, most=2)
    }
    hints = glossary.of_models(entries)
    charts.ranking(
        series,
        f"test {findings.measure(best)} (%)",
        key="ranking",
        bold=[name(best)],
        hints={name(entry): hints[entry.label] for entry in entries},
        line=(best.chance, "chance") if best.result.entailment else None,
    )
    for where in [*series][1:2]:
        note(
            f"`{where}` is the score where the language switches "
            f"{glossary.direction_in_words(where)}. Lines are 95% intervals."
        )


def score_rows(entries: Sequence[Entry]) -> list[dict[str, object]]:
    """A row for each run of one corpus. The figure that won the first ranking is marked."""
    ranking, rows = (rankings(entries) or [[]])[0], []
    for entry in [*findings.in_rank_order(entries), *(e for e in entries if e.result.failed)]:
        cells = dev_and_test(entry.result)
        if ranking[1:] and entry is ranking[0]:
            cells[ranked_on(ranking)] = replace(cells[ranked_on(ranking)], best=True)
        figures = figure_cells(entry.result.scores["overall"], TASKS[entry.result.task])
        row: dict[str, object] = {"model": entry.label}
        row |= {f"test {title}": cell for title, cell in figures.items()}
        row |= {f"{side} {findings.measure(entry)}": cell for side, cell in cells.items()}
        first = "model", *(f"{side} {findings.measure(entry)}" for side in cells)
        rows.append(dict.fromkeys(first) | row | {"tested on": tested_on(entry.result.protocol)})
    return rows


def breakdown(entries: Sequence[Entry]) -> None:
    rows: dict[str, dict[str, str | Number]] = {}
    for entry in entries:
        for title, name, size, figure in breakdowns(entry.result.scores, entry.result.headline):
            if size >= ENOUGH_ITEMS:
                part = f"{title}: {name}"
                rows.setdefault(part, {"part of the test": part})[entry.label] = figure
    note(
        f"Test {findings.measure(entries[0])} on each part of the test data "
        f"that has at least {ENOUGH_ITEMS} items."
    )
    if rows:
        table([*rows.values()], "breakdown", hints=glossary.of_models(entries))


def repairs(changes: dict[str, int] | None) -> None:
    if changes:
        counts = "; ".join(f"{change}: {count:,}" for change, count in changes.items())
        note(f"Changed on reading: {counts}.")


def details(entries: Sequence[Entry]) -> None:
    """Where the data came from, and how each run was made."""

    def listed(counts: dict[str, int]) -> str:
        told = (f"{name.replace('_', ' ')}: {n:,}" for name, n in counts.items() if n)
        return ", ".join(told).capitalize()

    data = entries[0].result.data
    note(f"Data: {data.get('credit')}. Licence: {data.get('licence')}.")
    repairs(data.get("repairs"))
    cleared: dict[str, list[str]] = {}
    for entry in entries:
        if overlap := listed(entry.result.protocol.get("overlap", {})):
            cleared.setdefault(overlap, []).append(entry.label)
        if answers := listed((entry.result.answers or {}).get("test", {})):
            note(f"Test answers of {entry.label}. {answers}.")
    for overlap, labels in cleared.items():
        note(f"Overlap with training data, for {some(labels)}. {overlap}.")
    fields = {"corpus", "model", "settings", "seed", "protocol", "hardware", "versions", "seconds"}
    st.json({entry.label: entry.result.model_dump(include=fields) for entry in entries}, expanded=1)
