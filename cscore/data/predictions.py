"""Any model's predictions: a corpus file, or the bare labels that leaderboards take."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from cscore.data.formats.cells import HEADING, as_text, has_tabs
from cscore.data.formats.drafts import NOT_FOUND, Draft, assemble
from cscore.data.formats.extras import LABEL
from cscore.data.formats.layout import layout_of
from cscore.data.formats.names import Columns, Naming, origin_and_role
from cscore.data.formats.objects import item_records, verdict_from
from cscore.data.label_columns import Column, LabelColumns, Named
from cscore.data.labels import PAIR_LABELS, entity_label
from cscore.data.reading import Parsed, Source
from cscore.data.records import CLASSIFY, LAYER_OF, Pair, Sentence, SentenceTask, Task, Verdict
from cscore.errors import InputError, some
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
        self._layer = layer = LAYER_OF.get(task, "label")
        truth = {(s.tokens, own) for s in gold if (own := getattr(s, layer))}
        self._known = sorted({x for _, own in truth for x in ([own] if task == CLASSIFY else own)})

        def read(naming: Naming) -> list[Sentence]:
            if task == CLASSIFY and not self._has_texts(naming):
                return self._matched(self._verdicts(naming), gold)
            return self.sentences(task, naming, languages, lang_key).items

        def repeat(items: list[Sentence]) -> bool:
            return all((s.tokens, getattr(s, layer)) in truth for s in items)

        if not (bare := self._bare(task)):
            return self._read(task, read, repeat if truth else None)
        if task == CLASSIFY:
            return self._matched(self._bare_verdicts(bare), gold)
        drafts = self._renamed(self._bare_drafts(bare, gold))
        return assemble(drafts, f"{self.path}, line", own_codes(languages or {})).items

    def answers(self, gold: Sequence[Pair]) -> list[Verdict]:
        """A label that no gold pair can have is kept: scoring tells a slip from another name."""

        def spelt(verdicts: list[Verdict]) -> list[Verdict]:
            return [replace(v, label=PAIR_LABELS.get(v.label.lower(), v.label)) for v in verdicts]

        if bare := self._bare("nli"):
            return spelt(self._bare_verdicts(bare))
        repeat = partial(_repeat, gold=gold) if any(pair.label for pair in gold) else None
        return self._read("nli", lambda naming: spelt(self._verdicts(naming)), repeat)

    def _read(
        self,
        task: Task,
        read: Callable[[Naming], list[Prediction]],
        repeat_gold: Callable[[list[Prediction]], bool] | None,
    ) -> list[Prediction]:
        """The items with the labels of the predictions' column. Where `repeat_gold` cannot tell
        gold labels by their values, their column's name must do."""
        naming, role = Naming.of(self._columns, task), self._layer
        table = LabelColumns(self, naming, borrowed=self._borrowed, known=self._known)
        chosen = table.predicted()
        others = [column for column in table.found if column != chosen]
        if self._is_gold and not others:
            raise InputError(
                f"{self.path}: is the gold file, and has no second column of labels. "
                "Name the file that has the predictions."
            )
        items = read(table.reading(chosen))
        if chosen and others and chosen.named > Named.LABEL:
            marked = role in (getattr(items[0], "predicted", None) or ())
            if self._borrowed and marked and chosen.name != f"predicted_{role}":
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

    def parsed(self, naming: Naming, codes: Mapping[str, str], lang_key: str | None) -> Parsed:
        parsed = super().parsed(naming, codes, lang_key)
        return replace(parsed, drafts=self._renamed(parsed.drafts))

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
            if self._layer == "label" and (own := draft.own.get("label") or draft.extra.get(LABEL)):
                draft.own["label"] = rename(own)
            if written:
                draft.labels[self._layer] = [names[label] for label in written]
            yield draft

    def _has_texts(self, naming: Naming) -> bool:
        table = self.table(naming)
        return not table or bool({"token", "text"} & {*layout_of(table, naming, {}).roles.values()})

    def _verdicts(self, naming: Naming) -> list[Verdict]:
        table, rename = self.table(naming), renaming(self._labels)
        verdicts = item_records(table, naming, verdict_from) if table else []
        self.require(verdicts)
        return [replace(verdict, label=rename(verdict.label)) for verdict in verdicts]

    def _matched(self, verdicts: list[Verdict], gold: Sequence[Sentence]) -> list[Sentence]:
        """Labels without a text get their tokens from `gold`, by id or else in order."""
        by_id = {sentence.id: sentence for sentence in gold}
        if not all(verdict.id for verdict in verdicts):
            self._check_count(len(verdicts), gold, "Write a label for each, or give their ids.")
        elif unknown := [str(verdict.id) for verdict in verdicts if verdict.id not in by_id]:
            raise InputError(f"{self.path}: no gold sentence has the id {some(unknown)}.")
        found = ((by_id.get(v.id or "") or gold[i], v.label) for i, v in enumerate(verdicts))
        return [Sentence(s.id, s.tokens, label=label) for s, label in found]

    def _check_count(self, count: int, gold: Sequence[Sentence], remedy: str) -> None:
        if count != len(gold):
            raise InputError(
                f"{self.path}: has labels for {count:,} sentences, but the gold data has "
                f"{len(gold):,}. {remedy}"
            )

    def _bare(self, task: Task) -> list[tuple[int, str]]:
        """The lines of a file of labels alone, and none of any other file."""
        spaced = task == CLASSIFY and self.kind == "columns" and not has_tabs(self.text)
        lines = []
        for number, cells in () if self.has_objects else self.rows(Naming.of(self._columns).sheet):
            lines.append((number, " ".join(map(as_text, cells)).strip()))
            if len(cells) > 1 and not spaced and lines[-1][1] != NOT_FOUND:
                return []
            if task == CLASSIFY and HEADING.match(lines[-1][1]):  # tokens, under their label
                return []
        first = next((line for _, line in lines if line), "")
        is_label = first in self._known or renaming(self._labels)(first) != first
        headed = task in (CLASSIFY, "nli") and origin_and_role(first)[1] and not is_label
        if headed and self.kind == "columns":
            self.kind = "csv"
        return lines if first and not headed else []

    def _bare_verdicts(self, lines: list[tuple[int, str]]) -> list[Verdict]:
        rename = renaming(self._labels)
        return [Verdict(None, rename(line)) for _, line in lines if line]

    def _bare_drafts(
        self, lines: list[tuple[int, str]], gold: Sequence[Sentence]
    ) -> Iterator[Draft]:
        blocks = [list(block) for filled, block in groupby(lines, lambda x: bool(x[1])) if filled]
        blocks = [block for block in blocks if block[0][1] != NOT_FOUND]
        self._check_count(
            len(blocks), gold, "Write a label a line, and a blank line between sentences."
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
