"""Any model's predictions: a corpus file, or the bare labels that leaderboards take."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from cscore.data.formats.drafts import NOT_FOUND, Draft, assemble
from cscore.data.formats.names import CLASS, TAG, Naming, origin_and_role
from cscore.data.formats.objects import Fields, verdict_from
from cscore.data.label_columns import Column, LabelColumns, Named
from cscore.data.labels import entity_label, pair_label
from cscore.data.reading import Columns, Source
from cscore.data.records import (
    CLASSIFY,
    ENTAILMENT,
    LAYER_OF,
    PREDICTED,
    Pair,
    Sentence,
    SentenceTask,
    Verdict,
)
from cscore.errors import InputError, some
from cscore.files import numbered_lines
from cscore.text.languages import own_codes

Prediction = TypeVar("Prediction", Sentence, Verdict)
# The gold data's name for a predicted label.
Labels = Mapping[str, str] | None


def read_predictions(
    path: str | Path,
    gold: Sequence[Sentence],
    *,
    task: SentenceTask,
    columns: Columns = None,
    languages: Mapping[str, str] | None = None,
    lang_key: str | None = None,
    labels: Labels = None,
) -> list[Sentence]:
    """Read predicted tags, and never the gold ones beside them. A file of labels alone, one a
    line, gets its tokens from `gold`. `labels` renames them: `{"LABEL_0": "NOUN"}`."""
    return PredictionFile(path, columns, labels).tags(gold, task, languages, lang_key)


def read_verdicts(
    path: str | Path, gold: Sequence[Pair] = (), *, columns: Columns = None, labels: Labels = None
) -> list[Verdict]:
    """Read entailment predictions: objects or a table with `label`, or one label a line. A column
    that only repeats `gold` is refused. `labels` renames them: `{"LABEL_0": "entailment"}`."""
    return PredictionFile(path, columns, labels).answers(gold)


def renaming(labels: Labels, *, entities: bool = False) -> Callable[[str], str]:
    """A function that renames a label, in any case. Of `entities`, the type alone may be given."""
    names = {old.strip().lower(): new.strip() for old, new in (labels or {}).items()}

    def rename(label: str) -> str:
        prefix, _, kind = (spelling := label.strip().lower()).partition("-")
        if entities and spelling not in names and kind in names:
            return "O" if names[kind].upper() == "O" else f"{prefix.upper()}-{names[kind]}"
        return names.get(spelling, label)

    return rename


class PredictionFile(Source):
    """A source of predictions for `gold_file`. Without `columns` of its own, it is read with
    `gold_columns` as far as they fit."""

    def __init__(
        self,
        name: str | Path,
        columns: Columns = None,
        labels: Labels = None,
        *,
        gold_file: Path | None = None,
        gold_columns: Columns = None,
    ) -> None:
        super().__init__(name)
        self._columns, self._borrowed, self._labels = columns or gold_columns, not columns, labels
        self._is_gold = bool(
            gold_file
            and gold_file.exists()
            and self.path.exists()
            and self.path.samefile(gold_file)
        )
        self._layer, self._known = "", list[str]()

    def tags(
        self,
        gold: Sequence[Sentence],
        task: SentenceTask,
        languages: Mapping[str, str] | None = None,
        lang_key: str | None = None,
    ) -> list[Sentence]:
        if task == CLASSIFY:
            return self._classes(gold, languages, lang_key)
        self._layer = layer = LAYER_OF.get(task, task)
        truth = {(s.tokens, own) for s in gold if (own := getattr(s, layer, None))}
        self._known = sorted({label for _, own in truth for label in own})
        if self._is_bare():
            drafts = self._renamed(self._bare_drafts(gold))
            return assemble(drafts, f"{self.path}, line", own_codes(languages or {})).items
        return self._read(
            layer,
            lambda columns: self.sentences(task, columns, languages, lang_key).items,
            (lambda items: all((s.tokens, s.labels(task)) in truth for s in items))
            if truth
            else None,
        )

    def _classes(
        self, gold: Sequence[Sentence], languages: Mapping[str, str] | None, lang_key: str | None
    ) -> list[Sentence]:
        """Rows without a text get their tokens from `gold`, by id or else in order."""
        rename, by_id = renaming(self._labels), {s.id: s for s in gold}
        self._known = sorted({s.label for s in gold if s.label})

        def answer(fields: Fields, position: str) -> Verdict:
            if not (label := str(fields.get(TAG, fields.get(CLASS, ""))).strip()):
                raise InputError('"label" is missing. Give each prediction one.')
            return Verdict(str(fields.get("id", fields.get("sentence", ""))).strip() or None, label)

        def textless(columns: Columns) -> list[Sentence]:
            naming = Naming.of(columns)
            rows = self.records(naming, {TAG if self.names(naming, TAG) else CLASS}, answer)
            if rows[0].id is None and len(rows) != len(gold):
                raise InputError(
                    f"{self.path}: has {len(rows):,} labels, but the gold data has {len(gold):,} "
                    "sentences. Write a label for each, or give their ids."
                )
            if unknown := [row.id for row in rows if row.id and row.id not in by_id]:
                raise InputError(f"{self.path}: no gold sentence has the id {some(unknown)}.")
            own = [by_id[row.id] if row.id else gold[i] for i, row in enumerate(rows)]
            return [Sentence(s.id, s.tokens, label=r.label) for s, r in zip(own, rows, strict=True)]

        def read(columns: Columns) -> list[Sentence]:
            naming = Naming.of(columns)
            header = self.names(naming, TAG) or self.names(naming, CLASS)
            roles = set(naming.order or map(naming.role, header))
            if roles & {TAG, CLASS} and not roles & {"token", "text"}:
                items = textless(columns)
            else:
                items = self.sentences(CLASSIFY, columns, languages, lang_key).items
            return [replace(s, label=rename(s.label or "")) for s in items]

        if self._is_bare() and not origin_and_role(self.text.split(maxsplit=1)[0])[1]:
            return read("label")
        truth = {(s.tokens, s.label) for s in gold}
        repeat = (lambda items: all((s.tokens, s.label) in truth for s in items)) if gold else None
        return self._read("label", read, repeat)

    def answers(self, gold: Sequence[Pair]) -> list[Verdict]:
        def read(columns: Columns) -> list[Verdict]:
            return self.records(Naming.of(columns), {TAG}, self._verdict)

        if self._is_bare():
            first = self.text.split(maxsplit=1)[0]
            if not origin_and_role(first)[1] or renaming(self._labels)(first) != first:
                return read("label")
        labelled = [pair for pair in gold if pair.label]
        return self._read(TAG, read, (lambda items: _repeat(items, gold)) if labelled else None)

    def _read(
        self,
        role: str,
        read: Callable[[Columns], list[Prediction]],
        repeat_gold: Callable[[list[Prediction]], bool] | None,
    ) -> list[Prediction]:
        """The items with the labels of the predictions' column. Where `repeat_gold` cannot tell
        gold labels by their values, their column's name must do."""
        table = LabelColumns(self, role, self._columns, borrowed=self._borrowed, known=self._known)
        chosen = table.predicted()
        others = [column for column in table.found if column != chosen]
        if self._is_gold and not others:
            raise InputError(
                f"{self.path}: is the gold file, and has no second column of labels. "
                "Name the file that has the predictions."
            )
        items = read(table.reading(chosen))
        if chosen and others and chosen.named > Named.LABEL:
            if self._borrowed and self._is_marked(role, read):
                raise table.refusal(f"has both a tagger's {role} labels and {chosen.name!r}")
            # A tagger's note on what it predicted says nothing of a column that was added later.
            items = [replace(i, predicted=None) if isinstance(i, Sentence) else i for i in items]
        if not chosen or not (others or chosen.named == Named.GOLD):
            return items

        def is_gold(column: Column) -> bool:
            try:
                return bool(repeat_gold and repeat_gold(read(table.reading(column))))
            except InputError:
                return False

        if repeat_gold:  # faultless predictions repeat the gold labels too, but stand beside them
            twins = (column for column in others if column.named <= chosen.named)
            copied = repeat_gold(items) and not any(map(is_gold, twins))
        else:
            copied = chosen.named < Named.NOTHING and Named.PREDICTED in (c.named for c in others)
        if copied:
            raise table.refusal(f"{chosen.name!r} holds the gold labels, so it is not scored")
        return items

    def _is_marked(self, layer: str, read: Callable[[Columns], list[Any]]) -> bool:
        """Whether `cscore tag` wrote this layer."""
        marked = layer != TAG and PREDICTED in self.text
        return marked and any(layer in (sentence.predicted or ()) for sentence in read(None))

    def drafts(self, *arguments: Any, **options: Any) -> Iterator[Draft]:
        return self._renamed(super().drafts(*arguments, **options))

    def _renamed(self, drafts: Iterable[Draft]) -> Iterator[Draft]:
        """Renaming goes before the checks of reading, which `LABEL_0` would fail as an entity."""
        entities = self._layer == "ner"
        rename, names = renaming(self._labels, entities=entities), dict[str, str]()
        for draft in drafts:
            written = draft.labels.get(self._layer, ())
            for label in (label for label in written if label not in names):
                names[label] = rename(label)
                if entities and label.strip() and not entity_label(names[label]):
                    raise InputError(
                        f"{self.path}, line {draft.line(written.index(label))}: "
                        f"{names[label][:40]!r} is not an entity label, such as "
                        f"{some(self._known or ['O', 'B-TYPE', 'I-TYPE'])}. Correct it, or map it "
                        f"with --labels {label[:40]}=LABEL (in Python, `labels`)."
                    )
            if written:
                draft.labels[self._layer] = [names[label] for label in written]
            yield draft

    def _verdict(self, fields: Fields, position: str) -> Verdict:
        """A label that no gold pair can have is kept: scoring tells a slip from another name."""
        label = renaming(self._labels)(str(fields.get(TAG, "")).strip())
        if not label:
            raise InputError('"label" is missing. Give each prediction one.')
        verdict = verdict_from(fields | {TAG: ENTAILMENT}, position)
        try:
            return replace(verdict, label=pair_label(label))
        except InputError:
            return replace(verdict, label=label)

    def _is_bare(self) -> bool:
        if self.has_objects or not self.text.strip():
            return False
        rows = (cells for _, cells in self.rows() if cells)
        return all(len(cells) == 1 or " ".join(cells) == NOT_FOUND for cells in rows)

    def _bare_drafts(self, gold: Sequence[Sentence]) -> Iterator[Draft]:
        lines = ((number, line.strip()) for number, line in numbered_lines(self.text))
        blocks = [list(block) for filled, block in groupby(lines, lambda x: bool(x[1])) if filled]
        blocks = [block for block in blocks if block[0][1] != NOT_FOUND]
        if len(blocks) != len(gold):
            raise InputError(
                f"{self.path}: has labels for {len(blocks):,} sentences, but the gold data has "
                f"{len(gold):,}. Write a label a line, with a blank line between sentences."
            )
        for sentence, block in zip(gold, blocks, strict=True):
            numbers, labels = zip(*block, strict=True)
            yield Draft(sentence.id, numbers, sentence.tokens, {self._layer: labels})


def _repeat(verdicts: Sequence[Verdict], gold: Sequence[Pair]) -> bool:
    """Whether each verdict has the label of the pair with its id, its hypothesis or its place."""
    truth = {(key, pair.label) for pair in gold for key in (pair.id, pair.hypothesis)}
    places = [pair.id for pair in gold] + [""] * len(verdicts)
    rows = zip(verdicts, places, strict=False)
    return all((v.id or v.hypothesis or place, v.label) in truth for v, place in rows)
