"""From a source to a prepared corpus: fetch, read, check the labels and split."""

import warnings
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from cscore.catalogue.download import Downloads
from cscore.catalogue.sources import CorpusSource
from cscore.data.duplicates import cleared_fold
from cscore.data.formats.hub import HUB, pinned_address
from cscore.data.formats.sentences import Loaded
from cscore.data.labels import dummy_label, in_bio, is_iob1
from cscore.data.prepared import POOL, Corpus, CorpusInfo, origin_of_languages
from cscore.data.records import Pair, merged_labels
from cscore.data.splits import Fold, cut_dev, make_folds
from cscore.errors import InputError, InputWarning
from cscore.tasks.table import TASKS
from cscore.tasks.task import Task
from cscore.text.languages import NEUTRAL

OWN_FOLDER = Path("data/own")


@dataclass
class _Reading:
    """All items in the order train, dev, test, with each one's file and each split's size."""

    items: list[Any] = field(default_factory=list)
    files: list[int] = field(default_factory=list)
    films: list[str] = field(default_factory=list)
    addresses: list[str] = field(default_factory=list)
    sizes: Counter[str] = field(default_factory=Counter)
    repairs: Counter[str] = field(default_factory=Counter)


def prepare(
    name: str, source: CorpusSource, downloads: Downloads, own_folder: Path = OWN_FOLDER
) -> Corpus[Any]:
    with warnings.catch_warnings():
        if source.remote_files():  # what reading changes is known, counted and reported
            warnings.simplefilter("ignore", InputWarning)
        read = _read(source, downloads, own_folder)
    items = read.items
    groups = read.files if source.conversations else None
    folds, overlap = list[Fold[int]](), dict[str, int]()
    try:
        if source.task != POOL:
            folds = _folds(task := TASKS[source.task], source, read, groups)
            if "train" in read.sizes:
                folds[0], overlap = cleared_fold(folds[0], items)
            if task.record is not Pair:
                task.check_training([items[i] for i in folds[0].train])
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    pairs = isinstance(items[0], Pair)
    for label, count in ({} if pairs else merged_labels(items)).items():
        read.repairs[f"language labels {label!r} counted as {NEUTRAL}"] = count
    info = CorpusInfo(
        name=name,
        task=source.task,
        credit=source.credit,
        licence=source.licence,
        sample=source.sample,
        language_ids=None if pairs else origin_of_languages(items),
        split="folds" if "all" in read.sizes else "test" if "test" in read.sizes else "dev",
        grouping=source.grouping,
        splits=dict(read.sizes),
        repairs=dict(read.repairs),
        overlap=overlap,
        addresses=read.addresses,
    )
    corpus = Corpus(info, items, folds, groups)
    return _without_wordless(corpus) if pairs else corpus


def _read(source: CorpusSource, downloads: Downloads, own_folder: Path) -> _Reading:
    parts: list[tuple[str, Path, Loaded[Any]]] = []
    read = _Reading()
    for split, files in source.files(own_folder).items():
        paths = [
            Path(pinned_address(file)) if isinstance(file, Path) else downloads.fetch(file)
            for file in files
        ]
        read.addresses += [str(path) for path in paths if str(path).startswith(HUB)]
        if source.reader:
            parts.append((split, paths[0], Loaded(source.reader(*paths))))
            read.films += source.films(*paths) if source.films else []
        else:
            parts += [(split, path, source.read(path)) for path in paths]
    for number, (split, path, loaded) in enumerate(parts):
        items = loaded.items
        _check_labels(source, items, path)
        if source.task == "ner" and is_iob1(items):
            items = list(in_bio(items))
            read.repairs["files converted from IOB1 to BIO"] += 1
        if len(parts) > 1:
            prefix = path.name.partition(".")[0] if split == "all" else split
            items = [replace(item, id=f"{prefix}/{item.id}") for item in items]
        read.items += items
        read.files += [number] * len(items)
        read.sizes[split] += len(items)
        read.repairs += loaded.repairs
    return read


def _check_labels(source: CorpusSource, items: Sequence[Any], path: Path) -> None:
    if not items:
        raise InputError(f"{path}: holds no data. Check that it is the right file.")
    if source.task == POOL:
        return
    task = TASKS[source.task]
    try:
        labels = [label for item in items for label in task.labels(item)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    if dummy := dummy_label(labels, task.surely_dummy):
        raise InputError(
            f"{path}: every label is {dummy!r}, so the real ones are hidden and no score would "
            "mean anything. Leave this file out; without a test file, dev serves as test."
        )


def _without_wordless(corpus: Corpus[Pair]) -> Corpus[Pair]:
    """Remove the pairs whose hypothesis has no letter or digit. The others keep their folds."""
    kept = [i for i, pair in enumerate(corpus.items) if any(map(str.isalnum, pair.hypothesis))]
    if not (lost := len(corpus.items) - len(kept)):
        return corpus
    place = {old: new for new, old in enumerate(kept)}
    folds = [
        Fold(*([place[i] for i in part if i in place] for part in (f.train, f.dev, f.test)))
        for f in corpus.positions
    ]
    split_of = [name for name, size in corpus.info.splits.items() for _ in range(size)]
    facts = {
        "splits": dict(Counter(split_of[i] for i in kept)),
        "repairs": corpus.info.repairs | {"pairs whose hypothesis has no word left out": lost},
    }
    return Corpus(corpus.info.model_copy(update=facts), [corpus.items[i] for i in kept], folds)


def _folds(
    task: Task, source: CorpusSource, read: _Reading, groups: Sequence[Hashable] | None
) -> list[Fold[int]]:
    if "all" in read.sizes:
        chosen = {"film": read.films, "random": range(len(read.items))}.get(source.grouping)
        return make_folds(groups or chosen or task.groups(read.items), task.folds)
    ends = pairwise([0, *accumulate(read.sizes.values())])
    train, *held_out = (list(range(start, end)) for start, end in ends)
    if len(held_out) == 2:
        return [Fold(train, *held_out)]
    if not task.cuts_dev:
        return [Fold(train, [], held_out[0])]
    return [Fold(*cut_dev(train, task.groups(read.items[: len(train)])), held_out[0])]
