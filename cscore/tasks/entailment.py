"""Entailment: does a statement follow from a dialogue, or contradict it?"""

import csv
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import MappingProxyType

import numpy as np

from cscore.data.records import CONTRADICTION, ENTAILMENT, VERDICTS, Pair, Verdict
from cscore.errors import InputError, some
from cscore.evaluation.counts import Figures, LabelCounts, by_label
from cscore.files import read_text
from cscore.tasks.task import Scorer, Scoring, Task
from cscore.text import lexicon
from cscore.text.lookalikes import senses
from cscore.text.matching import words_of
from cscore.text.romanisation import INDIC
from cscore.text.speakers import speakers_of
from cscore.text.turns import parse_turns

# The classes of each breakdown, with their lower bounds.
_CLASSES = {
    "by_length": {"under 50": 0, "50 to 99": 50, "100 or more": 100},
    "by_turns": {"1 to 4": 0, "5 to 7": 5, "8 or more": 8},
    "by_speakers": {"1 or none": 0, "2": 2, "3 or more": 3},
    "by_negation": {"without": 0, "with": 1},
}
MAX_PREMISE_CHARACTERS = 50_000
MAX_HYPOTHESIS_CHARACTERS = 2_000
EVERYDAY = "everyday"
KINDS = ("speaker", "negation", "number", "time", "paraphrase")
SCRIPTS = ("roman", "devanagari")


class Entailment(Task):
    name, title, model = "nli", "Entailment", "dialogue entailment model"
    figures = MappingProxyType({"accuracy": "accuracy", "f1": "macro-F1"})
    record, items, units = Pair, "pairs", "premises"
    folds, cuts_dev = 8, False

    def scorer(self, gold: Sequence[Pair], scoring: Scoring) -> Scorer:
        truth = [self.labels(pair)[0] for pair in gold]

        def figures(predicted: Sequence[Verdict], *, full: bool = False) -> Figures:
            counts = LabelCounts(truth, [verdict.label for verdict in predicted], self.groups(gold))
            tree = {"overall": counts.part([*self.figures]), "switch": {}}
            if not full:
                return Figures(counts.units, tree)
            for (key, classes), values in zip(_CLASSES.items(), _shapes(gold), strict=True):
                places = np.searchsorted(list(classes.values()), values, side="right") - 1
                tree[key] = {
                    n: counts.part(["accuracy"], places == i) for i, n in enumerate(classes)
                }
            tree["by_tag"] = {"overall": by_label(counts.counts(), counts.labels)}
            return Figures(counts.units, tree)

        return figures

    def answered(self, item: Pair, labels: Sequence[str]) -> Verdict:
        return Verdict(item.id, labels[0])

    def groups(self, items: Sequence[Pair]) -> list[str]:
        """Group by premise, since the hypotheses of one premise are not independent."""
        return [pair.premise for pair in items]

    def words(self, item: Pair) -> int:
        return len(item.premise.split()) + len(item.hypothesis.split())

    def check_training(self, items: Sequence[Pair]) -> None:
        if {pair.label for pair in items} != set(verdicts_of(items)):
            raise InputError(
                f"Training needs every pair labelled, some {ENTAILMENT} and some {CONTRADICTION}."
            )
        check_pairs(items)


def _shapes(pairs: Sequence[Pair]) -> list[tuple[int, ...]]:
    """The pairs' values for each breakdown."""
    rows = []
    for pair in pairs:
        turns = parse_turns(pair.premise)
        length = sum(len(words_of(turn.text)) for turn in turns)
        negated = not lexicon.NEGATION.isdisjoint(senses(pair.hypothesis))
        rows.append((length, len(turns), len(speakers_of(turns)), negated))
    return list(zip(*rows, strict=True))


NLI = Entailment()


def verdicts_of(pairs: Sequence[Pair]) -> tuple[str, ...]:
    """The labels that a model of these pairs chooses from."""
    return VERDICTS if any(pair.label == VERDICTS[-1] for pair in pairs) else VERDICTS[:-1]


def check_pairs(pairs: Sequence[Pair]) -> None:
    """Refuse pairs that are empty, or too long for any model."""
    if empty := [p.id for p in pairs if not (p.premise.strip() and p.hypothesis.strip())]:
        raise InputError(f"pair {some(empty)}: the premise or the hypothesis is empty. Give both.")
    for pair in pairs:
        if (
            len(pair.premise) > MAX_PREMISE_CHARACTERS
            or len(pair.hypothesis) > MAX_HYPOTHESIS_CHARACTERS
        ):
            raise InputError(
                f"pair {pair.id}: too long. Shorten it to {MAX_PREMISE_CHARACTERS:,} characters "
                f"of premise and {MAX_HYPOTHESIS_CHARACTERS:,} of hypothesis."
            )


@cache
def everyday_pairs() -> tuple[Pair, ...]:
    """150 easy, model-labelled Hinglish pairs, each with its `kind` and `script` in `extra`.
    No model learns from them or is chosen by them."""
    lines, pairs = read_text(Path(__file__).with_name("everyday.tsv")).splitlines(), []
    for number, row in enumerate(csv.DictReader(lines, delimiter="\t"), start=1):
        extra = {"kind": row["kind"], "script": SCRIPTS[bool(INDIC.search(row["premise"]))]}
        for label in (ENTAILMENT, CONTRADICTION):
            pairs.append(Pair(f"{number}-{label}", row["premise"], row[label], label, extra))
    return tuple(pairs)
