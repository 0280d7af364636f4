"""A run's scores on dev: the figures by which settings are chosen."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from cscore.data.prepared import Corpus
from cscore.data.reading import read_sentences
from cscore.evaluation.intervals import Scores, summarize
from cscore.evaluation.pairs import tally_pairs
from cscore.evaluation.slices import slices_for
from cscore.results.entailment import stored_verdicts
from cscore.results.runs import DEV, predictions_path
from cscore.tasks.scoring import tally_tags
from cscore.text.switch_points import SwitchRule


def dev_scores(
    folder: Path, corpus: Corpus[Any], rule: SwitchRule, resamples: int
) -> Scores | None:
    """Pooled over the folds' dev parts, or None if the corpus is too small to have one.

    An item that is dev in several folds is resampled as one.
    """
    path, pairs = predictions_path(folder, DEV), corpus.info.task == "nli"
    if not path.stat().st_size:
        return None
    predicted: list[Any] = stored_verdicts(folder, DEV) if pairs else read_sentences(path)
    position_of = {item.id: i for i, item in enumerate(corpus.items)}
    positions = [position_of[own.id.partition("/")[2]] for own in predicted]
    gold = [
        replace(corpus.items[i], id=own.id) for i, own in zip(positions, predicted, strict=True)
    ]
    if pairs:
        return summarize(tally_pairs(gold, [own.label for own in predicted]), resamples=resamples)
    groups = [corpus.conversations[i] for i in positions] if corpus.conversations else positions
    tally = tally_tags(gold, predicted, corpus.info.tag_task, slices_for(gold, rule, groups=groups))
    return summarize(tally.brief(), resamples=resamples)
