"""An entailment model trained and tested on each premise-grouped fold."""

from collections.abc import Sequence
from dataclasses import dataclass

from cscore.corpus.records import Pair, Verdict
from cscore.corpus.splits import Fold
from cscore.entailment.dialogue import DialogueModel
from cscore.entailment.models import EntailmentModel
from cscore.entailment.settings import DialogueSettings
from cscore.progress import say


@dataclass(frozen=True)
class CrossValidation:
    """`model` is the first fold's; `predictions` are for all folds' test pairs, in order."""

    model: EntailmentModel
    predictions: list[Verdict]


def cross_validate(
    folds: Sequence[Fold[Pair]], settings: DialogueSettings, *, seed: int
) -> CrossValidation:
    models, predictions = [], []
    for fold in folds:
        # This model has no epoch or threshold to choose, so it learns from dev as well.
        models.append(DialogueModel.train(fold.train + fold.dev, settings, seed))
        predictions += models[-1].predict(fold.test)
        say(f"fold {len(models)}/{len(folds)} done")
    return CrossValidation(models[0], predictions)
