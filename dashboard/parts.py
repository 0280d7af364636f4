"""The pieces that pages share. Text from files or visitors goes through `html.escape`."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import streamlit as st

from cscore.data.prepared import SAMPLE_NOTICE
from cscore.errors import InputError, some
from cscore.results.display import analyses, with_interval
from cscore.tasks.table import TASKS
from dashboard.tables import table
from dashboard.workspace import LEFT_OVER, Entry, find_results
from pipeline.published import Published, published

SCORES = (
    "Scores are percentages with 95% bootstrap intervals. **yours**: run in this workspace. "
    "**reference**: run by cscore on the real corpora, and shipped with it. **sample**: run on the "
    "small sample. **published**: a paper's own figure. **stale**: `dvc repro` would run it again."
)
ENOUGH_ITEMS = 30


def lead(content: str) -> None:
    """The page's answer."""
    st.html(f'<p class="lead">{escape(content)}</p>')


def text(content: str) -> None:
    st.html(f'<p class="note">{_with_commands(content)}</p>')


def problem(message: str) -> None:
    st.html(f'<div role="alert" class="problem">{_with_commands(message)}</div>')


def _with_commands(message: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(message))


def sample_notice() -> None:
    st.warning(f"This is the {SAMPLE_NOTICE}.", icon=":material/science:")


def choice(title: str, options: Iterable[str], key: str, width: int = 320) -> str:
    """One of the options, kept in the page's address."""
    chosen = st.selectbox(title, list(options), key=key, bind="query-params", width=width)
    return str(chosen)


def results(kind: str | None = None) -> list[Entry]:
    """The results to show. With none, the page says how to get some and stops."""
    found = find_results()
    for message in found.problems:
        problem(message)
    entries = [entry for entry in found.entries if kind in (None, entry.result.kind)]
    with st.sidebar:
        if left := sum(entry.origin == LEFT_OVER for entry in entries):
            hint = "Results of cells that are no longer in `grid`. DVC does not keep them current."
            if not st.toggle(f"Show {left} left over", help=hint, key="left", bind="query-params"):
                entries = [entry for entry in entries if entry.origin != LEFT_OVER]
        if found.awaited:
            text(
                f"{len(found.awaited)} cell(s) of the grid have no result yet: "
                f"{some(found.awaited, 3)}. Run `dvc repro`, or wait for it to end."
            )
        if stale := [entry for entry in entries if entry.stale]:
            text(
                f"{len(stale)} result(s) are stale. For {stale[0].path.stem}, {stale[0].stale}. "
                "Run `dvc repro`."
            )
    if not entries:
        st.info("There are no results yet. Run `dvc repro` in the project's folder.")
        st.stop()
    return entries


def papers() -> dict[str, Published]:
    try:
        return published()
    except InputError as error:
        problem(str(error))
        return {}


def of_one_corpus(entries: Sequence[Entry]) -> list[Entry]:
    corpus = choice("Corpus", dict.fromkeys(e.result.corpus for e in entries), "corpus")
    return [entry for entry in entries if entry.result.corpus == corpus]


def best(entries: Iterable[Entry]) -> Entry:
    return max(entries, key=lambda entry: (not entry.stale, entry.figure))


def overall(entry: Entry) -> str:
    return with_interval(entry.result.scores["overall"], entry.result.headline)


def measure(entry: Entry) -> str:
    return TASKS[entry.result.task].figures[entry.result.headline]


def figures(part: dict[str, Any], task: str) -> dict[str, str]:
    return {title: with_interval(part, name) for name, title in TASKS[task].figures.items()}


def breakdown(entries: Sequence[Entry]) -> None:
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for entry in entries:
        for title, name, part, signed in analyses(entry.result.scores):
            if part["n"] >= ENOUGH_ITEMS:
                figure = with_interval(part, entry.result.headline, signed=signed)
                rows.setdefault((title, name), {})[entry.label] = figure
    if rows:
        table([{"by": by, "slice": name} | row for (by, name), row in rows.items()], "breakdown")
    text(f"Slices of fewer than {ENOUGH_ITEMS} items are left out.")


def lead_with_the_best(entries: Sequence[Entry], remark: str = "") -> Entry:
    """Of one corpus's runs, with what the reader must mind."""
    first = best(entries)
    lead(
        f"On {first.result.corpus}, {first.label} is the best of {len(entries)}: "
        f"{measure(first)} {overall(first)}{remark}."
    )
    if len({(e.result.data["sha256"], e.result.protocol["folds_run"]) for e in entries}) > 1:
        text("These runs were scored on different folds or data, so compare them with care.")
    if first.result.sample:
        sample_notice()
    return first


def provenance(entries: Sequence[Entry]) -> None:
    st.divider()
    st.caption(SCORES)
    data = entries[0].result.data
    text(f"Data: {data.get('credit')}. Licence: {data.get('licence')}.")
    with st.expander("Settings, protocol and versions"):
        shown = {"settings", "seed", "protocol", "hardware", "versions", "seconds"}
        st.json({e.label: e.result.model_dump(include=shown) for e in entries}, expanded=2)
