"""The text that ready models are chosen on (dev) and measured on (test)."""

import csv
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cscore.data.records import Sentence, TagTask
from cscore.evaluation.intervals import summarize
from cscore.ready.corpora import Corpora, joined, marked_sentences, with_common_entities, word_count
from cscore.ready.pipeline import Score
from cscore.settings import DEFAULT_SEED
from cscore.tasks.table import TASKS
from cscore.tasks.task import Scoring
from cscore.text.languages import NEUTRAL

Part = Literal["dev", "test"]
_HERE = Path(__file__).parent
_MIAMI_TAGS = {"CONJ": "CCONJ", "UNK": "X"}
# Where Miami follows the first version of Universal Dependencies.
_MIAMI_WORDS = {
    (word, old): new
    for old, new, words in (
        ("VERB", "AUX", "be am is are was were been being 's 'm 're"),
        ("VERB", "AUX", "ser soy eres es somos son era eras éramos eran sido sea sean será sería"),
        ("VERB", "AUX", "estar estoy estás está estamos están estaba estabas estábamos estaban"),
        ("DET", "PRON", "my your his her its our their"),
    )
    for word in words.split()
}


class Test(NamedTuple):
    """`met` says what the model has learnt from the rest of this corpus."""

    name: str
    tasks: tuple[TagTask, ...]
    sentences: list[Sentence]
    met: Literal["nothing", "text", "labels"]

    def thinned(self, most_words: int) -> "Test":
        """An even sample of at most about half so many words, if it has more."""
        words = word_count(self.sentences)
        step = math.ceil(2 * words / most_words) if words > most_words else 1
        return self._replace(sentences=self.sentences[::step])


def tests_of(pair: str, corpora: Corpora, part: Part) -> list[Test]:
    def cut(name: str) -> list[Sentence]:
        return list(getattr(corpora.fold(name), part))

    if pair == "es-en":
        miami = [*map(_in_ud_tags, cut("enes_miami_pos"))]
        return [
            Test("enes_miami_pos", ("lid", "pos"), miami, "nothing"),
            Test("enes_lid", ("lid",), cut("enes_lid"), "text"),
            Test("enes_tw_ner", ("ner",), [*map(with_common_entities, cut("enes_tw_ner"))], "text"),
        ]
    devanagari = "enhi_ud_pos in Devanagari"
    tests = [
        Test("enhi_tw_pos, model-labelled names", ("ner",), _tweets(corpora, part), "nothing"),
        Test("enhi_lid", ("lid",), cut("enhi_lid"), "nothing"),
        Test("enhi_tw_ner", ("ner",), [*map(with_common_entities, cut("enhi_tw_ner"))], "nothing"),
        Test("enhi_ud_pos", ("lid", "pos"), cut("enhi_ud_pos"), "labels"),
        Test(devanagari, ("lid", "pos"), cut(devanagari), "labels"),
    ]
    if part == "test":
        lines = (_HERE / "everyday.txt").read_text(encoding="utf-8").splitlines()
        tests.append(
            Test("Everyday sentences, model-written", ("ner",), marked_sentences(lines), "nothing")
        )
    return tests


def measured(model: Any, tests: Sequence[Test]) -> list[Score]:
    scores = []
    for test in tests:
        predicted = model.annotate([Sentence(s.id, s.tokens) for s in test.sentences])
        for task in map(TASKS.__getitem__, test.tasks):
            counts = task.scorer(test.sentences, Scoring())(predicted)
            overall: Any = summarize(counts, seed=DEFAULT_SEED)["overall"]
            figures = overall[task.headline], *overall[f"{task.headline}_ci"]
            value, low, high = (round(figure, 4) for figure in figures)
            words = word_count(test.sentences)
            scores.append(Score(task.name, test.name, test.met, words, value, low, high))
    return scores


def kept_out(pair: str, corpora: Corpora) -> list[Sentence]:
    """What no pool may hold."""
    if pair == "es-en":
        parts: tuple[Part, ...] = ("dev", "test")
        return [s for part in parts for t in tests_of(pair, corpora, part) for s in t.sentences]
    tweets = corpora.fold("enhi_ud_pos")
    return [*tweets.dev, *tweets.test, *corpora.whole("enhi_tw_pos"), *corpora.whole("enhi_tw_ner")]


def _tweets(corpora: Corpora, part: Part) -> list[Sentence]:
    """tweet_entities.csv has each name as its first token, the token after it, and its type."""
    tweets = {tweet.id: tweet for tweet in corpora.whole("enhi_tw_pos")}
    labelled = []
    with (_HERE / "tweet_entities.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            tags = ["O"] * len(tweets[row["id"]].tokens)
            for start, end, kind in (entity.split(":") for entity in row["entities"].split()):
                inside = [f"I-{kind}"] * (int(end) - int(start) - 1)
                tags[int(start) : int(end)] = [f"B-{kind}", *inside]
            if row["part"] == part:
                labelled.append(tweets[row["id"]].with_labels("ner", tags))
    return labelled


def _in_ud_tags(sentence: Sentence) -> Sentence:
    """A sentence of Miami in today's UD tags, and in the words that people type."""
    words = zip(map(str.lower, sentence.tokens), sentence.labels("pos"), strict=True)
    tags = [_MIAMI_WORDS.get((word, tag), _MIAMI_TAGS.get(tag, tag)) for word, tag in words]
    ids = [code if code in ("es", "en") else NEUTRAL for code in sentence.labels("lid")]
    return joined(sentence.with_labels("pos", tags).with_labels("lid", ids))
