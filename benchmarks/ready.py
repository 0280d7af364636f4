"""How fast a ready model is: for a first sentence, and beside `crf` and spaCy on one core.

    python benchmarks/ready.py hi-en

Each tagger gets the same tokens, none of which it has tagged before. `crf` and spaCy give one
layer, and the ready model three. spaCy, if it is installed, has the tagger of its `efficiency`
configuration with untrained weights, which are as fast as trained ones. Use an idle machine.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec

from threadpoolctl import threadpool_limits

import cscore
from cscore import Sentence
from cscore.catalogue.download import Downloads
from cscore.models.crf import word_features
from cscore.ready.corpora import Corpora

POOLS = {"hi-en": "enhi_phinc", "es-en": "enes_calcs"}
Annotate = Callable[[list[Sentence]], object]


def first_sentence(pair: str) -> float:
    started = time.perf_counter()
    command = ["cscore", "tag", pair, "-"]
    subprocess.run(command, input=b"kal meeting hai", capture_output=True, check=True)
    return time.perf_counter() - started


def spacy_tagger(train: list[Sentence]) -> Annotate:
    import spacy
    from spacy.cli.init_config import init_config
    from spacy.tokens import Doc

    config = init_config(lang="xx", pipeline=["tagger"], optimize="efficiency")
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    for tag in {tag for sentence in train for tag in sentence.labels("pos")}:
        nlp.get_pipe("tagger").add_label(tag)
    nlp.get_pipe("tok2vec").initialize(list_examples := lambda: [_example(nlp, train[0])], nlp=nlp)
    nlp.get_pipe("tagger").initialize(list_examples, nlp=nlp)
    return lambda sentences: list(nlp.pipe(Doc(nlp.vocab, list(s.tokens)) for s in sentences))


def _example(nlp, sentence: Sentence):
    from spacy.training import Example

    words, tags = list(sentence.tokens), list(sentence.labels("pos"))
    return Example.from_dict(nlp.make_doc(" ".join(words)), {"words": words, "tags": tags})


def seconds(annotate: Annotate, text: list[Sentence]) -> float:
    word_features.cache_clear()
    started = time.process_time()
    annotate(text)
    return time.process_time() - started


def main(pair: str) -> None:
    print(f"A first sentence from the shell: {min(first_sentence(pair) for _ in range(3)):.1f} s")
    corpora = Corpora(Downloads.of_workspace())
    train = corpora.fold("enhi_tw_pos").train
    text = [Sentence(s.id, s.tokens) for s in corpora.whole(POOLS[pair])[:8000] if s.tokens]
    taggers = {"crf": cscore.train_tagger(train, task="pos").annotate}
    taggers[pair] = cscore.load(pair).annotate
    if find_spec("spacy"):
        taggers["spaCy"] = spacy_tagger(train)
    with threadpool_limits(1):
        times = {name: seconds(annotate, text) for name, annotate in taggers.items()}
    words = sum(len(sentence.tokens) for sentence in text)
    for name, taken in times.items():
        print(
            f"{name}: {words / taken:,.0f} words a second, {taken / times['crf']:.2f} of crf's time"
        )


if __name__ == "__main__":
    main(sys.argv[1])
