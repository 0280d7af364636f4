"""One label for each text, such as its sentiment or topic."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

from cscore.data.labels import class_key
from cscore.data.records import CLASSIFY, Sentence
from cscore.evaluation.counts import Figures, LabelCounts, by_label, confusions
from cscore.evaluation.tags import MIXING_DEGREES, mixing_degrees
from cscore.tasks.task import Scorer, Scoring, Task


class Classification(Task):
    name, title, model = CLASSIFY, "Classification", "text classifier"
    figures = MappingProxyType(
        {"f1_weighted": "weighted F1", "f1": "macro-F1", "accuracy": "accuracy"}
    )

    def scorer(self, gold: Sequence[Sentence], scoring: Scoring) -> Scorer:
        truth, names = [self.labels(text)[0] for text in self.respelt(gold)], [*self.figures]

        def figures(predicted: Sequence[Sentence], *, full: bool = False) -> Figures:
            answers = [self.labels(text)[0] for text in self.respelt(predicted, gold)]
            counts = LabelCounts(truth, answers, scoring.groups or range(len(gold)))
            tree = {"overall": counts.part(names), "switch": {}}
            if not full:
                return Figures(counts.units, tree)
            mixing = mixing_degrees(gold)
            tree["by_mixing"] = {
                n: counts.part(names, mixing == i) for i, n in enumerate(MIXING_DEGREES)
            }
            tree["by_tag"] = {"overall": by_label(counts.counts(), counts.labels)}
            confusion = confusions(counts.gold, counts.predicted, counts.labels)
            return Figures(counts.units, tree, {"overall": confusion})

        return figures

    def respelt(self, items: Sequence[Sentence], like: Sequence[Sentence] = ()) -> list[Sentence]:
        """Give each label its commonest spelling. Ties go to the first in the alphabet."""
        usual: dict[str, str | None] = {}
        for part in (like, items):
            counts = Counter(text.label for text in part if text.label is not None)
            for label in sorted(counts, key=lambda name: (-counts[name], name)):
                usual.setdefault(class_key(label), label)
        spelling = {label: usual[class_key(label)] for label in counts}
        return [s if s.label is None else replace(s, label=spelling[s.label]) for s in items]


CLASSIFICATION = Classification()
