"""Mistakes in their context, a page at a time."""

from collections.abc import Sequence
from html import escape
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from cscore.data.records import Pair
from cscore.errors import InputError
from cscore.results.mistakes import Mistake, RunAnswers, read_answers, text_of
from cscore.results.snapshots import LOCK, Snapshot
from cscore.results.tables import Rows
from cscore.text.switch_points import DEFAULT_RULE
from dashboard import tables, tokens
from dashboard.workspace import ONE_AT_A_TIME
from pipeline.lock import Lock

_PER_PAGE = 15


def answers_of(run: Snapshot, path: str) -> RunAnswers:
    """Those of a result, from DVC's cache. The folders on disk may be another branch's."""
    if not Lock(run.yaml(LOCK)).records(path, run.files[path]):
        raise InputError(
            f"In {run.label}, dvc.lock does not record this result, so its predictions are "
            "unknown. Run `dvc repro` there, and commit dvc.lock with metrics/."
        )
    return _cached_answers(run, path, run.files.get(LOCK))


@st.cache_resource(max_entries=4, show_spinner="Reading the DVC cache")
def _cached_answers(_run: Snapshot, path: str, lock: bytes | None) -> RunAnswers:
    result, cached = _run.result(path), Lock(_run.yaml(LOCK))
    with TemporaryDirectory() as folder, ONE_AT_A_TIME:
        return read_answers(
            *cached.copy_scored(path, _run.files[path], result.corpus, Path(folder)),
            result.protocol.get("switch_rule", DEFAULT_RULE),
        )


def show(answers: RunAnswers, mistakes: Sequence[Mistake], name: str) -> None:
    shown, page, state = st.container(), 1, st.session_state
    if state.setdefault(f"{name}-listed", mistakes) != mistakes:
        state[f"{name}-listed"], state[f"{name}-page"] = mistakes, 1
    if (pages := ceil(len(mistakes) / _PER_PAGE)) > 1:
        page = st.pagination(pages, key=f"{name}-page")
    if part := mistakes[(page - 1) * _PER_PAGE : page * _PER_PAGE]:
        shown.html("".join(_html(answers, m) for m in part))
        tables.downloads(_rows(answers, mistakes), name)


def _html(answers: RunAnswers, mistake: Mistake) -> str:
    item = answers.items[mistake.item]
    if answers.by_token or isinstance(item, Pair):
        return tokens.mistake_html(item, mistake)
    note = escape(f"gold {mistake.gold}, predicted {mistake.predicted}")
    text = f"<bdi>{escape(mistake.text)}</bdi>"
    return f'<div class="case">{text} <mark><small>{note}</small></mark></div>'


def _rows(answers: RunAnswers, mistakes: Sequence[Mistake]) -> Rows:
    rows = []
    for m in mistakes:
        item = answers.items[m.item]
        row = {"id": item.id, "text": m.text, "gold": m.gold, "predicted": m.predicted}
        if answers.by_token:
            row |= {"position": m.index + 1, "direction": m.direction, "sentence": text_of(item)}
        rows.append(row | ({"dialogue": item.premise} if isinstance(item, Pair) else {}))
    return rows
