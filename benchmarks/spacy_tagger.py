"""Train spaCy's tagger on the folds that `cscore folds` wrote, and time it beside `crf`.

    pip install spacy
    cscore folds enhi_tw_pos data/own/folds
    python benchmarks/spacy_tagger.py data/own/folds data/own/spacy [--folds 1 2]

spaCy has its default `efficiency` configuration, and keeps its best step on dev. Both taggers get
the corpus's own tokens. Times are of the processor. The second folder gets spaCy's predictions,
for a model of `kind: outside`.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin

from cscore import Sentence, read_sentences, train_tagger, write_records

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


def timed(learn: Callable[[Parts], Tag], parts: Parts) -> tuple[Tag, float, float]:
    """The tagger, its seconds of training, and its words a second on the test part."""
    started = time.process_time()
    tag = learn(parts)
    seconds = time.process_time() - started
    tag([sentence.tokens for sentence in parts["dev"]])
    test, started = [sentence.tokens for sentence in parts["test"]], time.process_time()
    tag(test)
    return tag, seconds, sum(map(len, test)) / (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("source", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--folds", nargs="+", type=int, default=range(1, 6))
    given, rows = parser.parse_args(), []
    given.out.mkdir(parents=True, exist_ok=True)
    (given.out / ".gitignore").write_text("*\n")  # predictions hold the corpus's text
    for number in given.folds:
        parts = {
            name: read_sentences(given.source / f"fold{number}-{name}.jsonl")
            for name in ("train", "dev", "test")
        }
        tag, seconds, speed = timed(train_spacy, parts)
        _, our_seconds, our_speed = timed(lambda p: train_tagger(p["train"], task="pos").tag, parts)
        for name in ("dev", "test"):
            tagged = zip(parts[name], tag([s.tokens for s in parts[name]]), strict=True)
            predictions = [Sentence(s.id, s.tokens, pos=tuple(tags)) for s, tags in tagged]
            write_records(given.out / f"fold{number}-{name}.jsonl", predictions)
        rows.append(
            f"fold {number}: spaCy {spacy.__version__} {seconds:.0f} s, {speed:,.0f} words/s; "
            f"crf {our_seconds:.1f} s, {our_speed:,.0f} words/s; crf trains "
            f"{seconds / our_seconds:.0f} and tags {our_speed / speed:.1f} times as fast"
        )
    print(*rows, sep="\n")


if __name__ == "__main__":
    main()
