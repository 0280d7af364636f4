"""Train spaCy's tagger on the folds that `cscore folds` wrote, and set it beside cscore's taggers.

    pip install spacy
    cscore folds enhi_tw_pos data/own/folds
    python benchmarks/spacy_tagger.py data/own/folds data/own/spacy [--folds 1 2] [--pool POOL...]

spaCy has its default `efficiency` configuration, and keeps its best step on dev. All taggers get
the corpus's own tokens. Times are of the processor. The second folder gets spaCy's predictions,
for a model of `kind: outside`: test files have no labels, so the accuracy here is of dev.
Given pools, such as `enhi_phinc`, `best` and `student` run too.
Their training times leave out what data/cache/ has: an encoder's states, and a teacher's labels.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin

from cscore import Sentence, load_tagger, read_sentences, save_model, score_tags, write_records
from cscore.models.crf import word_features
from cscore.models.kind import Training
from cscore.models.presets import settings_for
from cscore.models.training import fit
from cscore.tasks.tagging import POS

T = TypeVar("T")
Tag = Callable[[list[tuple[str, ...]]], list[list[str]]]
Parts = dict[str, list[Sentence]]


def train_spacy(parts: Parts) -> Tag:
    vocab = spacy.blank("xx").vocab
    with tempfile.TemporaryDirectory() as scratch:
        config = init_config(lang="xx", pipeline=["tagger"], optimize="efficiency")
        for name in ("train", "dev"):
            docs = (Doc(vocab, list(s.tokens), tags=list(s.labels("pos"))) for s in parts[name])
            config["paths"][name] = f"{scratch}/{name}.spacy"
            DocBin(docs=docs).to_disk(config["paths"][name])
        config.to_disk(f"{scratch}/config.cfg")
        train(f"{scratch}/config.cfg", scratch)
        nlp = spacy.load(f"{scratch}/model-best")
    return lambda sentences: [
        [token.tag_ for token in doc]
        for doc in nlp.pipe(Doc(nlp.vocab, list(words)) for words in sentences)
    ]


def train_ours(model: str, settings: dict[str, object], parts: Parts) -> Tag:
    """The tagger is loaded from its folder, as such a one reads no cache."""
    training = Training(
        POS, parts["train"], parts["dev"], parts["dev"] + parts["test"], repeated=True
    )
    with tempfile.TemporaryDirectory() as scratch:
        save_model(fit(training, settings_for(model, "pos", settings)), f"{scratch}/model")
        return load_tagger(f"{scratch}/model").tag


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def speed_of(tag: Tag, parts: Parts) -> float:
    """Words a second on the test part, at the best of the runs that fit into two seconds. Before
    each, the tagger has seen only a few dev sentences."""
    times: list[float] = []
    while sum(times) < 2:
        word_features.cache_clear()
        predictions(tag, parts["dev"][:10])
        times.append(timed(predictions, tag, parts["test"])[1])
    return sum(len(sentence.tokens) for sentence in parts["test"]) / min(times)


def predictions(tag: Tag, gold: list[Sentence]) -> list[Sentence]:
    tagged = zip(gold, tag([sentence.tokens for sentence in gold]), strict=True)
    return [Sentence(s.id, s.tokens, pos=tuple(tags)) for s, tags in tagged]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("source", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--folds", nargs="+", type=int, default=range(1, 6))
    parser.add_argument("--pool", nargs="+")
    parser.add_argument("--precision", default="float32", help="the tagging_precision of best")
    given, rows = parser.parse_args(), []
    given.out.mkdir(parents=True, exist_ok=True)
    (given.out / ".gitignore").write_text("*\n")  # predictions hold the corpus's text
    learners = {"spaCy": train_spacy, "crf": partial(train_ours, "crf", {})}
    if given.pool:
        best = {"tagging_precision": given.precision}
        learners["best"] = partial(train_ours, "best", best)
        learners["student"] = partial(train_ours, "student", {"pool": given.pool, "teacher": best})
    for number in given.folds:
        parts = {
            name: read_sentences(given.source / f"fold{number}-{name}.jsonl")
            for name in ("train", "dev", "test")
        }
        runs = {name: timed(learn, parts) for name, learn in learners.items()}
        for part in ("dev", "test"):
            out = given.out / f"fold{number}-{part}.jsonl"
            write_records(out, predictions(runs["spaCy"][0], parts[part]))
        speeds = {name: speed_of(tag, parts) for name, (tag, _) in runs.items()}
        for name, (tag, seconds) in runs.items():
            scores = score_tags(parts["dev"], predictions(tag, parts["dev"]), task="pos")
            rows.append(
                f"fold {number}, {name}: dev accuracy {100 * scores['overall']['accuracy']:.1f}, "
                f"{seconds:.0f} s of training, {speeds[name]:,.0f} words/s, "
                f"{speeds[name] / speeds['crf']:.3f} of crf's"
            )
    print(f"spaCy {spacy.__version__}", *rows, sep="\n")


if __name__ == "__main__":
    main()
