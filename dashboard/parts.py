"""The pieces that pages share. Text from files or visitors goes through `html.escape`."""

import re
from collections.abc import Sequence
from html import escape

import streamlit as st

from cscore.data.prepared import SAMPLE_NOTICE
from cscore.errors import InputError, some
from cscore.evaluation.scores import Scores, slices_of
from cscore.results.display import (
    breakdowns,
    cell_name,
    corpus_name,
    dev_and_test,
    figure_cells,
    tested_on,
)
from cscore.results.ranking import LEFT_OVER, Entry, ranked_on, rankings
from cscore.results.tables import Number
from cscore.tasks.table import TASKS
from dashboard.address import choice
from dashboard.tables import table
from dashboard.workspace import find_results
from pipeline.published import Published, published

SCORES = (
    "Scores are percentages with 95% bootstrap intervals. **dev** is for choosing between models, "
    "and **test** for reporting the one chosen. **yours**: run in this workspace. "
    "**reference**: run by cscore on the real corpora, and shipped with it. **sample**: run on the "
    "small sample. **published**: a paper's own figure. **stale**: `dvc repro` would run it again. "
    "**outside**: cscore only read its predictions, and cannot check what it learnt from."
)
ALL_FAILED = "Every run has failed."
ENOUGH_ITEMS = 30


class NothingToShow(Exception):
    """It ends a page with a hint. After `st.stop`, the address could not be written."""


def lead(content: str) -> None:
    """The page's answer."""
    st.html(f'<p class="lead">{escape(content)}</p>')


def text(content: str) -> None:
    st.html(f'<p class="note">{_with_commands(content)}</p>')


def check_length(text: str, limit: int) -> None:
    """A field's own `max_chars` would ignore a longer paste in silence."""
    if len(text) > limit:
        raise InputError(f"That is {len(text):,} characters; the limit is {limit:,}. Shorten it.")


def problem(message: str) -> None:
    st.html(f'<div role="alert" class="problem">{_with_commands(message)}</div>')


def _with_commands(message: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(message))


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
            if not st.toggle(f"Show {left} left over", help=hint, key="left", bind="query-params"):
                entries = [entry for entry in entries if entry.origin != LEFT_OVER]
        if found.awaited:
            text(
                f"{len(found.awaited)} run(s) of params.yaml have no result yet, such as "
                f"{found.awaited[0]}. `dvc repro` makes them."
            )
        if stale := [entry for entry in entries if entry.stale]:
            first = cell_name(stale[0].path.parent.name, stale[0].path.stem)
            text(
                f"{len(stale)} result(s) are stale. For {first}, {stale[0].stale}. "
                "`dvc repro` renews them."
            )
    if not entries:
        raise NothingToShow("There are no results yet. Run `dvc repro` in the project's folder.")
    return entries


def papers() -> dict[str, Published]:
    try:
        return published()
    except InputError as error:
        problem(str(error))
        return {}


def of_one_corpus(entries: Sequence[Entry]) -> list[Entry]:
    corpus = choice("Corpus", (e.result.corpus for e in entries), "corpus", corpus_name)
    return [entry for entry in entries if entry.result.corpus == corpus]


def one_run(entries: dict[str, Entry]) -> Entry:
    """`entries` are by their names in the address."""
    names = {key: f"{entry.corpus}: {entry.label}" for key, entry in entries.items()}
    return entries[choice("Run", names, "run", names.__getitem__, width=560)]


def measure(entry: Entry) -> str:
    return TASKS[entry.result.task].figures[entry.result.headline]


def figures(scores: Scores, task: str, where: str = "overall") -> dict[str, Number]:
    cells = figure_cells(slices_of(scores)[where], TASKS[task])
    return {f"test {title}": cell for title, cell in cells.items()}


def breakdown(entries: Sequence[Entry]) -> None:
    rows: dict[tuple[str, str], dict[str, object]] = {}
    for entry in entries:
        for title, name, size, figure in breakdowns(entry.result.scores, entry.result.headline):
            if size >= ENOUGH_ITEMS:
                rows.setdefault((title, name), {"by": title, "slice": name})[entry.label] = figure
    if rows:
        table([*rows.values()], "breakdown")
    text(f"Test {measure(entries[0])}. Slices of fewer than {ENOUGH_ITEMS} items are left out.")


def standing(ranking: Sequence[Entry]) -> str:
    """A sentence on the first of one ranking."""
    first, result = ranking[0], ranking[0].result
    place = f"leads {len(ranking)} runs on {ranked_on(ranking)}" if ranking[1:] else "stands alone"
    scores = ", ".join(f"{side} {own}" for side, own in dev_and_test(result).items() if own.text)
    told = f"On {first.corpus} ({tested_on(result.protocol)}), {first.label} {place}. "
    told += f"Its {measure(first)}: {scores}."
    if result.split in ("official", "random"):
        told += f" The {result.split} split leaks: its test dialogues can also be in training."
    return told


def lead_with_the_best(entries: Sequence[Entry], remark: str = "") -> list[Entry]:
    """Say which of one corpus's runs is best, and return them all in the order of their ranks."""
    ranking, *others = rankings(entries) or [[]]
    lead(standing(ranking) + remark if ranking else ALL_FAILED)
    if apart := [entry for other in others for entry in other]:
        text(f"{len(apart)} other run(s) are not ranked with it, as their folds or data differ.")
    ordered = ranking + apart + failures(entries)
    if ordered[0].result.sample:
        sample_notice()
    return ordered


def failures(entries: Sequence[Entry]) -> list[Entry]:
    """Say which runs have failed and why, and return them."""
    failed = [entry for entry in entries if entry.result.failed]
    for entry in failed:
        text(f"{entry.label} on {entry.corpus} is in no ranking: {entry.result.failed}.")
    return failed


def repairs(changes: dict[str, int] | None) -> None:
    if changes:
        counts = "; ".join(f"{change}: {count:,}" for change, count in changes.items())
        text(f"Changed on reading: {counts}.")


def provenance(entries: Sequence[Entry]) -> None:
    st.divider()
    st.caption(SCORES)
    data = entries[0].result.data
    text(f"Data: {data.get('credit')}. Licence: {data.get('licence')}.")
    repairs(data.get("repairs"))
    cleared: dict[str, list[str]] = {}
    for entry in entries:
        if overlap := {k: n for k, n in entry.result.protocol.get("overlap", {}).items() if n}:
            counts = ", ".join(f"{name.replace('_', ' ')}: {n:,}" for name, n in overlap.items())
            cleared.setdefault(counts, []).append(entry.label)
    for counts, labels in cleared.items():
        text(f"Overlap with training data, for {some(labels)}. {counts.capitalize()}.")
    for entry in entries:
        if answers := (entry.result.answers or {}).get("test"):
            counts = ", ".join(f"{name.replace('_', ' ')}: {n:,}" for name, n in answers.items())
            text(f"Test answers of {entry.label}. {counts.capitalize()}.")
    with st.expander("Names in params.yaml, settings, protocol and versions"):
        shown = {
            "corpus",
            "model",
            "settings",
            "seed",
            "protocol",
            "hardware",
            "versions",
            "seconds",
        }
        st.json({e.label: e.result.model_dump(include=shown) for e in entries}, expanded=2)
