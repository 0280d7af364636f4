"""Mistakes in their context, a page at a time."""

from collections.abc import Sequence
from html import escape
from math import ceil

import streamlit as st

from cscore.data.records import Pair
from cscore.results.mistakes import Answers, Mistake, text_of
from cscore.results.tables import Rows
from dashboard import tables, tokens

_PER_PAGE = 15


def show(answers: Answers, mistakes: Sequence[Mistake], name: str) -> None:
    shown, page, state = st.container(), 1, st.session_state
    if state.setdefault(f"{name}-listed", mistakes) != mistakes:
        state[f"{name}-listed"], state[f"{name}-page"] = mistakes, 1
    if (pages := ceil(len(mistakes) / _PER_PAGE)) > 1:
        page = st.pagination(pages, key=f"{name}-page", bind="query-params")
    if part := mistakes[(page - 1) * _PER_PAGE : page * _PER_PAGE]:
        shown.html("".join(_html(answers, m) for m in part))
        tables.downloads(_rows(answers, mistakes), name)


def _html(answers: Answers, mistake: Mistake) -> str:
    item = answers.items[mistake.item]
    if answers.by_token or isinstance(item, Pair):
        return tokens.mistake_html(item, mistake)
    note = escape(f"gold {mistake.gold}, predicted {mistake.predicted}")
    text = f"<bdi>{escape(mistake.text)}</bdi>"
    return f'<div class="case">{text} <mark><small>{note}</small></mark></div>'


def _rows(answers: Answers, mistakes: Sequence[Mistake]) -> Rows:
    rows = []
    for m in mistakes:
        item = answers.items[m.item]
        row = {"id": item.id, "text": m.text, "gold": m.gold, "predicted": m.predicted}
        if answers.by_token:
            row |= {"position": m.index + 1, "direction": m.direction, "sentence": text_of(item)}
        rows.append(row | ({"dialogue": item.premise} if isinstance(item, Pair) else {}))
    return rows
