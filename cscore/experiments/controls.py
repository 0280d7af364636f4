"""What an entailment model is compared with. None of these can be saved or shipped."""

from collections import Counter
from collections.abc import Sequence

from cscore.data.records import Pair, Verdict
from cscore.data.splits import Fold
from cscore.experiments.runs import DIALOGUE, ENTAILMENT_CONTROLS, HYPOTHESIS_ONLY, LEAK
from cscore.models.entailment.features import WORD_FEATURE
from cscore.models.entailment.regression import DialogueSettings, Regression, verdict
from cscore.models.kind import ModelSettings, Training
from cscore.models.training import fit
from cscore.tasks.entailment import NLI, verdicts_of
from cscore.text.matching import words_of


def control_verdicts(
    folds: Sequence[Fold[Pair]], dialogue: ModelSettings, seed: int
) -> dict[str, list[Verdict]]:
    """Each control's verdicts on all test parts. `dialogue` is the user's model of that name."""
    found: dict[str, list[Verdict]] = {name: [] for name in ENTAILMENT_CONTROLS}
    for fold in folds:
        model = fit(Training(NLI, fold.train, fold.dev, fold.dev + fold.test, seed), dialogue)
        found[DIALOGUE] += model.predict(fold.test)
        found[HYPOTHESIS_ONLY] += hypothesis_only(fold.train, fold.test)
        found[LEAK] += leak(fold.train, fold.test)
    return found


def leak(train: Sequence[Pair], test: Sequence[Pair]) -> list[Verdict]:
    """The label that is rarer for the premise in training; entailment in a tie."""
    seen = Counter((pair.premise, pair.label) for pair in train)
    labels = verdicts_of(train)
    return [Verdict(p.id, min(labels, key=lambda label: seen[p.premise, label])) for p in test]


def hypothesis_only(train: Sequence[Pair], test: Sequence[Pair]) -> list[Verdict]:
    def features(pair: Pair) -> dict[str, float]:
        words = words_of(pair.hypothesis)
        return {"length": len(words)} | {f"{WORD_FEATURE}{word}": 1 for word in words}

    rows = [*map(features, train)]
    regression = Regression.fit(rows, train, [1] * len(train), DialogueSettings().c)
    return [verdict(pair, regression.logits(features(pair))) for pair in test]
