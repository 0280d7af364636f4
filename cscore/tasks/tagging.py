"""Tasks with a tag for each word: parts of speech, entities and languages."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cscore.data.labels import from_iob1, in_bio, is_iob1
from cscore.data.records import LAYER_OF, Sentence, TagTask, merge_neutral, merged_labels
from cscore.evaluation.counts import Figures, LabelCounts, by_label
from cscore.evaluation.tag_analyses import tag_figures
from cscore.evaluation.tags import TagCounts, TokenPlaces, slices_for
from cscore.tasks.task import Scorer, Scoring, Task
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule

_OF_TOKENS = {"accuracy": "accuracy", "f1": "macro-F1"}
_OF_ENTITIES = {"f1": "entity F1", "f1_strict": "strict entity F1", "accuracy": "token accuracy"}
# The figures of language ids when labels such as `ne` and `mixed` are separate classes.
UNMERGED_FIGURES = _OF_TOKENS | {"f1_weighted": "weighted F1"}


class Tagging(Task):
    name: TagTask
    surely_dummy = 100

    def __init__(self, name: TagTask, title: str, model: str) -> None:
        self.name, self.title, self.model, self.layer = name, title, model, LAYER_OF[name]
        self.figures = _OF_ENTITIES if name == "ner" else _OF_TOKENS

    def scorer(self, gold: Sequence[Sentence], scoring: Scoring) -> Scorer:
        places = slices_for(
            gold, scoring.rule, groups=scoring.groups, vocabularies=scoring.vocabularies
        )

        def figures(predicted: Sequence[Sentence], *, full: bool = False) -> Figures:
            found = tag_figures(self._counts(gold, predicted, places), full=full)
            if full and self.name == "lid" and (merged := merged_labels(gold)):
                counts = LabelCounts(_unmerged(gold), _unmerged(predicted), places.unit.tolist())
                found.tree["merged_labels"] = dict(merged)
                found.tree["unmerged"] = counts.part([*UNMERGED_FIGURES])
                found.tree["by_tag"]["unmerged"] = by_label(counts.counts(), counts.labels)
            return found

        return figures

    def score(self, gold: Sequence[Sentence], predicted: Sequence[Sentence]) -> float | None:
        return self.counts(gold, predicted).headline().value() if gold else None

    def counts(
        self,
        gold: Sequence[Sentence],
        predicted: Sequence[Sentence],
        rule: SwitchRule = DEFAULT_RULE,
    ) -> TagCounts:
        return self._counts(gold, predicted, slices_for(gold, rule))

    def labels(self, record: Sentence) -> tuple[str, ...]:
        return record.labels(self.name)

    def with_labels(self, record: Sentence, labels: Sequence[str]) -> Sentence:
        return record.with_labels(self.name, labels)

    def renamed(self, record: Sentence, rename: Callable[[str], str]) -> Sentence:
        labels = record.written(self.layer) or self.labels(record)
        return self.with_labels(record, [*map(rename, labels)])

    def answered(self, item: Sentence, labels: Sequence[str]) -> Sentence:
        return item.with_predictions(self.name, labels)

    def for_training(self, items: Sequence[Sentence]) -> Sequence[Sentence]:
        """Convert entities to BIO, and give language ids their neutral classes, such as `ne`."""
        if self.name == "lid":
            return [replace(sentence, lang=sentence.written("lang")) for sentence in items]
        return in_bio(items)

    def _counts(
        self, gold: Sequence[Sentence], predicted: Sequence[Sentence], places: TokenPlaces
    ) -> TagCounts:
        truth, tags = [*map(self.labels, gold)], [*map(self.labels, predicted)]
        if self.name == "lid":
            truth = [*map(merge_neutral, truth)]
        # Only where the gold data is IOB1 may a prediction open an entity with I- and be strict.
        if self.name == "ner" and is_iob1(gold):
            truth, tags = [*map(from_iob1, truth)], [*map(from_iob1, tags)]
        return TagCounts(truth, tags, places, entities=self.name == "ner")


def _unmerged(sentences: Sequence[Sentence]) -> list[str]:
    return [label for sentence in sentences for label in sentence.written("lang") or ()]


POS = Tagging("pos", "Parts of speech", "part-of-speech tagger")
NER = Tagging("ner", "Entities", "named-entity tagger")
LID = Tagging("lid", "Languages", "word-level language identifier")
