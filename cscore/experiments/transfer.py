"""A model trained on one corpus and tested on another with the same labels."""

from collections import Counter

from cscore.data.duplicates import without_duplicates
from cscore.data.prepared import Corpus
from cscore.data.records import Sentence
from cscore.data.splits import Fold
from cscore.errors import InputError, some, warn
from cscore.tasks.table import task_named

MAX_UNKNOWN_SHARE = 0.05


def transfer_fold(
    source: Corpus[Sentence], target: Corpus[Sentence], folds: int | None = None
) -> Fold[Sentence]:
    """All of the source, cleared of near duplicates of the test items: those of the target's own
    benchmark on the first so many `folds`, so that the two results can be paired."""
    [own], test = source.folds(1), target.tested(folds)
    train, dev = (without_duplicates(part, of=test) for part in (own.train + own.test, own.dev))
    names = source.info.name, target.info.name
    if not train:
        raise InputError(f"{names[0]} holds only sentences of {names[1]}. Name another corpus.")
    task = task_named(target.info.task)
    taught = {label for sentence in task.respelt(train, test) for label in task.labels(sentence)}
    wanted = Counter(label for sentence in task.respelt(test) for label in task.labels(sentence))
    if task.name == "ner":
        del wanted["O"]
    unknown = [label for label, _ in wanted.most_common() if label not in taught]
    share = sum(wanted[label] for label in unknown) / max(wanted.total(), 1)
    problem = f"{share:.1%} of the labels of {names[1]} are not in {names[0]}: {some(unknown)}."
    if share > MAX_UNKNOWN_SHARE:
        raise InputError(f"{problem} Transfer needs two corpora with one set of labels.")
    if unknown:
        warn(f"{problem} They count as errors.")
    return Fold(train, dev, test)
