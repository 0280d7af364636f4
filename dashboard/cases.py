"""Mistakes in their context, a page at a time."""

from collections.abc import Sequence
from math import ceil

import streamlit as st

from cscore.results.mistakes import Answers, Mistake
from cscore.results.tables import Rows
from dashboard import tables, tokens

_PER_PAGE = 15


def show(answers: Answers, mistakes: Sequence[Mistake], name: str) -> None:
    shown, page = st.container(), 1
    if (pages := ceil(len(mistakes) / _PER_PAGE)) > 1:
        page = st.pagination(pages, key=f"{name}-page", bind="query-params")
    if part := mistakes[(page - 1) * _PER_PAGE : page * _PER_PAGE]:
        shown.html("".join(tokens.mistake_html(answers.items[m.item], m) for m in part))
        tables.downloads(lambda: _rows(answers, mistakes), name)


def _rows(answers: Answers, mistakes: Sequence[Mistake]) -> Rows:
    return [
        {"id": answers.items[m.item].id, "position": m.index + 1, "text": m.text}
        | {"gold": m.gold, "predicted": m.predicted, "direction": m.direction}
        for m in mistakes
    ]
