"""Chosen models against chosen corpora, as a paper prints them."""

from collections.abc import Sequence

import streamlit as st

from cscore.results.display import corpus_name
from cscore.results.ranking import PUBLISHED, Entry, model_titles, paper_table, usual_models
from dashboard import parts
from dashboard.address import choice, choices
from dashboard.tables import table


def show(entries: Sequence[Entry]) -> None:
    """`entries` are of one task."""
    papers, corpora = parts.papers(), [*dict.fromkeys(e.result.corpus for e in entries)]
    names = model_titles(entries) | ({PUBLISHED: "Published"} if papers.keys() & corpora else {})
    corpora = choices("Corpora", corpora, "corpora", corpus_name, corpora)
    models = choices("Models", names, "models", names.__getitem__, usual_models(entries))
    side = choice("Scores", ["test", "dev"], "scores", width=120)
    chosen = [e for e in entries if e.result.corpus in corpora and e.key in models]
    if not chosen:
        st.info("Choose a model, and a corpus that it has run on.")
        return
    published = {c: papers[c].figure for c in corpora if c in papers and PUBLISHED in models}
    paper = paper_table(chosen, models, corpora, side=side, published=published)
    table(paper.rows, "benchmark", paper.caption, csv=paper.long_rows)
    parts.text(paper.caption)
