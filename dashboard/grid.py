"""Chosen models against chosen corpora, as a paper prints them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from cscore.data.prepared import SAMPLE_NOTICE
from cscore.errors import InputError
from cscore.results.display import outcome, tested_on
from cscore.results.names import corpus_name
from cscore.results.pairing import paired
from cscore.results.tables import Number, number
from dashboard import parts
from dashboard.address import choice, choices
from dashboard.tables import table
from dashboard.workspace import REFERENCE, Entry, rankings

PUBLISHED = "published"
_MARKS = {"worse": "†", "no verdict": "‡"}
_NOTES = {
    "†": "†: significantly below it, by the 95% interval of a paired bootstrap, which includes "
    "the variance between seeds only where several ran.",
    "‡": "‡: not tested against it, as the results keep too little.",
    "/": "(k/n): only the first k of n folds were run.",
    "outside": "Outside: predictions that were read from a file.",
    "stale": "Stale: its settings, data or code have changed since.",
}


def show(entries: Sequence[Entry]) -> None:
    """`entries` are of one task."""
    papers, corpora = parts.papers(), [*dict.fromkeys(e.result.corpus for e in entries)]
    names = {e.key: e.model + f" ({REFERENCE})" * (e.origin == REFERENCE) for e in entries}
    runs = Counter(entry.key for entry in entries)
    usual = [key for key, count in runs.items() if 2 * count > max(runs.values())]
    usual += [key for key in runs if key not in usual and not key.endswith(f"({REFERENCE})")]
    names |= {PUBLISHED: "Published"} if papers.keys() & corpora else {}
    corpora = choices("Corpora", corpora, "corpora", corpus_name, corpora)
    models = choices("Models", names, "models", names.__getitem__, usual)
    side = choice("Scores", ["test", "dev"], "scores", width=120)
    chosen = [e for e in entries if e.result.corpus in corpora and e.key in models]
    if not chosen:
        st.info("Choose a model, and a corpus that it has run on.")
        return
    if all(entry.origin == REFERENCE for entry in chosen):
        names |= {entry.key: entry.model for entry in chosen}
    cells, long = {}, []
    for ranking in rankings(chosen):
        for entry, (cell, verdict) in zip(ranking, _cells(ranking, side), strict=True):
            cells[entry.result.corpus, entry.key] = cell
            long.append(
                {"corpus": entry.corpus, "model": entry.label}
                | {"tested on": tested_on(entry.result.protocol)}
                | {f"{side} {parts.measure(entry)}": cell, "against the best": verdict}
            )
    if PUBLISHED in models:
        cells |= {(c, PUBLISHED): number(papers[c].figure) for c in corpora if c in papers}
    columns = {corpus: corpus_name(corpus) for corpus in corpora if any(corpus in k for k in cells)}
    rows = {model: names[model] for model in models if any(model in key for key in cells)}
    title = "model"
    if len(columns) > len(rows):  # a page is taller than it is wide
        rows, columns, title = columns, rows, "corpus"
        cells = {(model, corpus): cell for (corpus, model), cell in cells.items()}
    grid = [
        {title: name} | {head: cells.get((column, row), "") for column, head in columns.items()}
        for row, name in rows.items()
    ]
    caption = _caption(chosen, side, [*cells.values()])
    caption += " Published figures are from other protocols." * (PUBLISHED in models)
    table(grid, "benchmark", caption, csv=long)
    parts.text(caption)


def _cells(ranking: list[Entry], side: str) -> list[tuple[Number, str]]:
    """The cell of each run on one set of items, and how it stands to the best."""
    figures = [parts.dev_and_test(entry.result)[side] for entry in ranking]
    values = [figure.value for figure in figures if figure.value is not None]
    best = max(values) if values[1:] else None
    top = next(
        (e for e, figure in zip(ranking, figures, strict=True) if figure.value == best), ranking[0]
    )
    cells = []
    for entry, figure in zip(ranking, figures, strict=True):
        if figure.value is None:
            cells.append((Number(None, "not recorded"), ""))
            continue
        protocol, verdict = entry.result.protocol, "best" * (figure.value == best)
        if side == "test" and best is not None and not verdict:
            verdict = _against(top, entry)
        text = f"{figure.value:.1f}{_MARKS.get(verdict, '')}"
        if "limit" in protocol:
            text += f" ({tested_on(protocol)})"
        elif protocol["folds_run"] < protocol["folds"]:
            text += f" ({protocol['folds_run']}/{protocol['folds']})"
        text += "".join(f", {caveat}" for caveat in entry.caveats)
        cells.append((replace(figure, text=text, best=verdict == "best"), verdict))
    return cells


def _against(best: Entry, entry: Entry) -> str:
    try:
        return outcome(paired(best.result, entry.result)["overall"], entry.result.headline)
    except InputError:
        return "no verdict"


def _caption(entries: Sequence[Entry], side: str, cells: Sequence[Number]) -> str:
    splits: dict[str, dict[str, None]] = {}
    for entry in entries:
        protocol = entry.result.protocol
        split = protocol.get("tested_on", "folds")
        how = f"{protocol['folds']} folds, pooled" if split == "folds" else f"the {split} split"
        splits.setdefault(how, {})[entry.corpus] = None
    usual, *others = sorted(splits, key=lambda how: -len(splits[how]))
    told = [f"{side.title()} {parts.measure(entries[0])} (%). Tested on {usual}."]
    told += [f"On {how}: {'; '.join(splits[how])}." for how in others]
    told += ["Bold: the best of the runs on the same items."] * any(cell.best for cell in cells)
    told += [note for mark, note in _NOTES.items() if any(mark in cell.text for cell in cells)]
    told += [f"This is the {SAMPLE_NOTICE}."] * entries[0].result.sample
    return " ".join(told)
