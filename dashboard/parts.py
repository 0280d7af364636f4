"""The pieces that pages share. Text from files or visitors goes through `html.escape`."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import streamlit as st

from cscore.corpus.prepared import SAMPLE_NOTICE
from cscore.results.display import figure_names, with_interval
from dashboard.workspace import LEFT_OVER, Entry, find_results

ORIGINS = (
    "**yours**: run in this workspace. **reference**: run by cscore on the real corpora, and "
    "shipped with it. **sample**: run on the small sample that ships with cscore."
)


def text(content: str) -> None:
    st.html(f'<p style="opacity:.7;font-size:.875rem;margin:0">{escape(content)}</p>')


def problem(message: str) -> None:
    style = "background:#d55e0022;padding:1rem;border-radius:.5rem;white-space:pre-wrap"
    st.html(f'<div role="alert" style="{style}">{escape(message)}</div>')


def sample_notice() -> None:
    st.warning(f"This is the {SAMPLE_NOTICE}.", icon=":material/science:")


def table(rows: Sequence[Mapping[str, Any]]) -> None:
    st.dataframe(list(rows), hide_index=True, height="content", placeholder="")


def results(kind: str | None = None) -> list[Entry]:
    """The results to show. With none, the page says how to get some and stops."""
    found = find_results()
    for message in found.problems:
        problem(message)
    entries = [entry for entry in found.entries if kind in (None, entry.result.kind)]
    if left := sum(entry.origin == LEFT_OVER for entry in entries):
        hint = "Results of cells that are no longer in `grid`. DVC does not keep them up to date."
        if not st.sidebar.toggle(f"Show {left} left over", help=hint):
            entries = [entry for entry in entries if entry.origin != LEFT_OVER]
    if not entries:
        st.info("There are no results yet. Run `make repro` in the project's folder.")
        st.stop()
    return entries


def of_one_corpus(entries: Sequence[Entry]) -> list[Entry]:
    corpus = st.selectbox("Corpus", dict.fromkeys(e.result.corpus for e in entries), width=320)
    chosen = [entry for entry in entries if entry.result.corpus == corpus]
    if chosen[0].result.sample:
        sample_notice()
    return chosen


def figures(part: dict[str, Any], task: str) -> dict[str, str]:
    return {title: with_interval(part, name) for name, title in figure_names(task).items()}


def provenance(entries: Sequence[Entry]) -> None:
    st.caption(f"Scores are percentages with 95% bootstrap intervals. {ORIGINS}")
    if len({(e.result.data["sha256"], e.result.protocol["folds_run"]) for e in entries}) > 1:
        st.caption("These runs were scored on different test items, so compare them with care.")
    data = entries[0].result.data
    text(f"Data: {data['credit']}. Licence: {data['licence']}.")
    with st.expander("Settings, protocol and versions"):
        shown = {"settings", "seed", "protocol", "hardware", "versions", "seconds"}
        st.json({e.label: e.result.model_dump(include=shown) for e in entries}, expanded=2)
