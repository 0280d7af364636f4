"""Train spaCy's tagger on the folds that `cscore folds` wrote, and set it beside cscore's CRFs.

    pip install spacy
    cscore folds enhi_tw_pos data/own/folds
    python benchmarks/spacy_tagger.py data/own/folds data/own/spacy [--folds 1 2] [--pool POOL]

spaCy has its default `efficiency` configuration, and keeps its best step on dev. All taggers get
the corpus's own tokens. Times are of the processor. The second folder gets spaCy's predictions,
for a model of `kind: outside`. `student` runs if it is given a pool, such as `enhi_phinc`. Its
time includes its teacher's, unless data/cache/ has that one's labels.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin

from cscore import Sentence, read_sentences, score_tags, train_tagger, write_records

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


def train_ours(model: str, settings: dict[str, str], parts: Parts) -> Tag:
    return train_tagger(
        parts["train"], task="pos", model=model, dev=parts["dev"], settings=settings
    ).tag


def timed(learn: Callable[[Parts], Tag], parts: Parts) -> tuple[Tag, float, float]:
    """The tagger, its seconds of training, and its words a second on the test part."""
    started = time.process_time()
    tag = learn(parts)
    seconds = time.process_time() - started
    tag([sentence.tokens for sentence in parts["dev"]])
    test, started = [sentence.tokens for sentence in parts["test"]], time.process_time()
    tag(test)
    return tag, seconds, sum(map(len, test)) / (time.process_time() - started)


def predictions(tag: Tag, gold: list[Sentence]) -> list[Sentence]:
    tagged = zip(gold, tag([sentence.tokens for sentence in gold]), strict=True)
    return [Sentence(s.id, s.tokens, pos=tuple(tags)) for s, tags in tagged]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("source", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--folds", nargs="+", type=int, default=range(1, 6))
    parser.add_argument("--pool")
    given, rows = parser.parse_args(), []
    given.out.mkdir(parents=True, exist_ok=True)
    (given.out / ".gitignore").write_text("*\n")  # predictions hold the corpus's text
    learners = {"spaCy": train_spacy, "crf": partial(train_ours, "crf", {})}
    if given.pool:
        learners["student"] = partial(train_ours, "student", {"pool": given.pool})
    for number in given.folds:
        parts = {
            name: read_sentences(given.source / f"fold{number}-{name}.jsonl")
            for name in ("train", "dev", "test")
        }
        runs = {name: timed(learn, parts) for name, learn in learners.items()}
        for part in ("dev", "test"):
            out = given.out / f"fold{number}-{part}.jsonl"
            write_records(out, predictions(runs["spaCy"][0], parts[part]))
        for name, (tag, seconds, speed) in runs.items():
            scores = score_tags(parts["test"], predictions(tag, parts["test"]), task="pos")
            rows.append(
                f"fold {number}, {name}: accuracy {100 * scores['overall']['accuracy']:.1f}, "
                f"{seconds:.0f} s of training, {speed:,.0f} words/s, "
                f"{speed / runs['crf'][2]:.2f} of crf's"
            )
    print(f"spaCy {spacy.__version__}", *rows, sep="\n")


if __name__ == "__main__":
    main()
