"""Ranking stored results, and the table of models against corpora that a paper prints."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from cscore.data.prepared import SAMPLE_NOTICE
from cscore.errors import InputError
from cscore.evaluation.scores import Estimate, slices_of
from cscore.results.display import corpus_name, dev_and_test, model_name, outcome, tested_on
from cscore.results.pairing import paired
from cscore.results.schema import Brief, Result
from cscore.results.tables import Number, Rows, number
from cscore.tasks.table import TASKS

YOURS, REFERENCE, SAMPLE, LEFT_OVER = ORIGINS = "yours", "reference", "sample", "left over"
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


@dataclass(frozen=True)
class Entry:
    """A result and its origin. `stale` says why `dvc repro` would run it again. A `twin` has the
    same corpus, model and origin as another result."""

    result: Result
    origin: str
    path: Path
    stale: str | None = None
    twin: bool = False

    @property
    def mark(self) -> str:
        return ", ".join([self.origin, *self.caveats])

    @property
    def caveats(self) -> list[str]:
        return caveats(self.result, stale=bool(self.stale))

    @property
    def key(self) -> str:
        """The name that tells it from the other results of its corpus."""
        name = f"{self.path.parent.name}/{self.path.stem}" if self.twin else self.result.model
        return name + f" ({REFERENCE})" * (self.origin == REFERENCE)

    @property
    def label(self) -> str:
        return f"{self.model} ({self.mark})"

    @property
    def corpus(self) -> str:
        return corpus_name(self.result.corpus)

    @property
    def model(self) -> str:
        result, name = self.result, model_name(self.result.model)
        if result.transfer:
            name += f", from {corpus_name(result.transfer['name'])}"
        if result.selftrain:
            labelled = result.selftrain.get("labelled")
            name += f", self-trained: {result.recipe}" + f", {labelled} labelled" * bool(labelled)
        return f"{name} [{self.path.parent.name}/{self.path.stem}]" if self.twin else name

    @property
    def chance(self) -> float:
        """The accuracy of guessing among the gold labels, in percent. Older results have two."""
        return 100 / (len((self.result.entailment or {}).get("labels", ())) or 2)

    @property
    def figure(self) -> float:
        return Estimate.of(self.result.scores["overall"], self.result.headline).value or 0

    @property
    def dev_figure(self) -> float | None:
        dev = self.result.dev
        return Estimate.of(dev["overall"], self.result.headline).value if dev else None


def in_order(entries: Sequence[Entry]) -> list[Entry]:
    """Mark the twins, and sort by task and origin. The papers' Hindi-English tweets come first."""

    def place(entry: Entry) -> tuple[bool, int, int, bool]:
        result, origin = entry.result, ORIGINS.index(entry.origin)
        task = list(TASKS).index(result.task)
        return result.sample, task, origin, not result.corpus.startswith("enhi_tw")

    uses = Counter((e.corpus, e.model, e.origin) for e in entries)
    marked = (replace(e, twin=uses[e.corpus, e.model, e.origin] > 1) for e in entries)
    return sorted(marked, key=place)


def caveats(result: Brief, *, stale: bool) -> list[str]:
    marks = {"outside": result.outside, "failed": result.failed, "stale": stale}
    return [mark for mark, holds in marks.items() if holds]


def rankings(entries: Iterable[Entry]) -> list[list[Entry]]:
    """The runs on each set of items, with the best first: on dev, if each has that score.

    The fullest test comes first. A transfer run's dev part is of another corpus. A run that has
    failed is in no ranking.
    """
    groups: dict[object, list[Entry]] = {}
    for entry in sorted((e for e in entries if not e.result.failed), key=_incompleteness):
        source = (entry.result.transfer or {}).get("name")
        groups.setdefault((entry.result.corpus, items_of(entry.result), source), []).append(entry)
    for group in groups.values():
        on_dev = ranked_on(group) == "dev"
        group.sort(key=lambda entry: -((entry.dev_figure or 0) if on_dev else entry.figure))
    return sorted(groups.values(), key=lambda group: bool(group[0].result.transfer))


def ranked_on(group: Iterable[Entry]) -> str:
    return "test" if any(entry.dev_figure is None for entry in group) else "dev"


def items_of(result: Brief) -> tuple[object, ...]:
    """Equal for results that were tested on the same items."""
    size = result.scores["overall"]["n"]
    return result.task, result.data["sha256"], result.protocol["folds_run"], size


def _incompleteness(entry: Entry) -> tuple[bool, int]:
    return "limit" in entry.result.protocol, -entry.result.protocol["folds_run"]


class PaperTable(NamedTuple):
    """`long_rows` has a row for each score with its interval, which suits a spreadsheet."""

    rows: Rows
    caption: str
    long_rows: Rows


def usual_models(entries: Iterable[Entry]) -> list[str]:
    """The keys of the models that ran on most corpora, and then those of the user's other runs."""
    runs = Counter(entry.key for entry in entries)
    usual = [key for key, count in runs.items() if 2 * count > max(runs.values())]
    return usual + [key for key in runs if key not in usual and not key.endswith(f"({REFERENCE})")]


def model_titles(entries: Sequence[Entry]) -> dict[str, str]:
    """Each model's title by its key. Reference runs are marked if there are any others."""
    is_mixed = any(entry.origin != REFERENCE for entry in entries)
    return {
        e.key: e.model + f" ({REFERENCE})" * (is_mixed and e.origin == REFERENCE) for e in entries
    }


def paper_table(
    entries: Sequence[Entry],
    models: Sequence[str],
    corpora: Sequence[str],
    *,
    side: str = "test",
    measure: str | None = None,
    published: Mapping[str, float] | None = None,
) -> PaperTable:
    """A table of one task's results. `models` and `corpora` give the order of its lines.
    `published` has the figures of papers by corpus, for the model PUBLISHED."""
    cells, long_rows = _scored(entries, "overall", side, measure)
    cells |= {(PUBLISHED, corpus): number(figure) for corpus, figure in (published or {}).items()}
    titles = model_titles(entries) | {PUBLISHED: "Published"}
    rows = {key: titles[key] for key in models if any(key == k for k, _ in cells)}
    columns = {name: corpus_name(name) for name in corpora if any(name == k for _, k in cells)}
    caption = _caption(entries, side, measure, [*cells.values()])
    caption += " Published figures are from other protocols." * bool(published)
    if len(columns) > len(rows):  # a page is taller than it is wide
        turned = {(corpus, model): cell for (model, corpus), cell in cells.items()}
        return PaperTable(_grid("corpus", columns, rows, turned), caption, long_rows)
    return PaperTable(_grid("model", rows, columns, cells), caption, long_rows)


def switch_table(entries: Sequence[Entry], *, measure: str | None = None) -> PaperTable:
    """A table of one corpus's models, overall and at its two commonest switch directions."""
    first = rankings(entries)[0][0]
    columns = {where: where for where in slices_of(first.result.scores, most=2)}
    cells, long_rows = dict[tuple[str, str], Number](), []
    for where in columns:
        scored, rows = _scored(entries, where, "test", measure)
        cells |= {(model, where): cell for (model, _), cell in scored.items()}
        long_rows += [{**row, "where": where} for row in rows]
    caption = f"{first.corpus}. {_caption(entries, 'test', measure, [*cells.values()])}"
    caption += (
        " A column such as en>hi is for the switch points from the first language to the second."
    )
    if first.result.protocol.get("language_ids", {}).get("scoring") == "predicted":
        caption += " Switch points come from predicted language ids."
    return PaperTable(_grid("model", model_titles(entries), columns, cells), caption, long_rows)


def _grid(
    corner: str, rows: dict[str, str], columns: dict[str, str], cells: dict[tuple[str, str], Number]
) -> Rows:
    return [
        {corner: name} | {title: cells.get((row, column), "") for column, title in columns.items()}
        for row, name in rows.items()
    ]


def _scored(
    entries: Sequence[Entry], where: str, side: str, measure: str | None
) -> tuple[dict[tuple[str, str], Number], Rows]:
    """Each run's cell by its model and corpus, and the same as a row each."""
    cells, rows = {}, []
    for ranking in rankings(entries):
        figures = [dev_and_test(entry.result, where, measure)[side] for entry in ranking]
        values = [figure.value for figure in figures]
        known = [value for value in values if value is not None]
        best = ranking[values.index(max(known))] if len(known) > 1 else None
        for entry, figure in zip(ranking, figures, strict=True):
            verdict = ""
            if best and figure.value == max(known):
                verdict = "best"
            elif best and figure.value is not None and _is_tested(entry, side, measure):
                verdict = _against(best, entry, where)
            cell = cells[entry.key, entry.result.corpus] = _cell(entry, figure, verdict)
            rows.append(
                {"corpus": entry.corpus, "model": entry.label}
                | {"tested on": tested_on(entry.result.protocol)}
                | {f"{side} {_title(entry, measure)}": cell, "against the best": verdict}
            )
    return cells, rows


def _is_tested(entry: Entry, side: str, measure: str | None) -> bool:
    """A result keeps the counts for a significance test only for its headline figure on test."""
    return side == "test" and measure in (None, entry.result.headline)


def _against(best: Entry, entry: Entry, where: str) -> str:
    try:
        difference = slices_of(paired(best.result, entry.result)).get(where)
    except InputError:
        return "no verdict"
    return outcome(difference, entry.result.headline) if difference else "no verdict"


def _cell(entry: Entry, figure: Number, verdict: str) -> Number:
    if figure.value is None:
        return Number(None, figure.text or "not recorded")
    protocol, text = entry.result.protocol, f"{figure.value:.1f}{_MARKS.get(verdict, '')}"
    if "limit" in protocol:
        text += f" ({tested_on(protocol)})"
    elif protocol["folds_run"] < protocol["folds"]:
        text += f" ({protocol['folds_run']}/{protocol['folds']})"
    return replace(figure, text=", ".join([text, *entry.caveats]), best=verdict == "best")


def _title(entry: Entry, measure: str | None) -> str:
    return TASKS[entry.result.task].figures[measure or entry.result.headline]


def _caption(entries: Sequence[Entry], side: str, measure: str | None, cells: list[Number]) -> str:
    splits: dict[str, dict[str, None]] = {}
    for entry in entries:
        protocol = entry.result.protocol
        split = protocol.get("tested_on", "folds")
        how = f"{protocol['folds']} folds, pooled" if split == "folds" else f"the {split} split"
        splits.setdefault(how, {})[entry.corpus] = None
    usual, *others = sorted(splits, key=lambda how: -len(splits[how]))
    notes = [f"{side.title()} {_title(entries[0], measure)} (%). Tested on {usual}."]
    notes += [f"On {how}: {'; '.join(splits[how])}." for how in others]
    if any(cell.best for cell in cells):
        notes.append("Bold: the best of the runs on the same items.")
        if not _is_tested(entries[0], "test", measure):
            notes.append("Differences in this measure are not tested for significance.")
    notes += [note for mark, note in _NOTES.items() if any(mark in cell.text for cell in cells)]
    if leaky := {e.corpus: None for e in entries if e.result.split in ("official", "random")}:
        notes.append(f"Test dialogues can also be in the training data of: {'; '.join(leaky)}.")
    if entries[0].result.sample:
        notes.append(f"This is the {SAMPLE_NOTICE}.")
    return " ".join(notes)
