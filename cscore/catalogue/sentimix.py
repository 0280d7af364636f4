"""SentiMix, whose test labels are in a file of their own."""

from pathlib import Path

from cscore.data.predictions import read_predictions
from cscore.data.reading import read_sentences
from cscore.data.records import Sentence


def read_sentimix(tweets: Path, labels: Path | None = None) -> list[Sentence]:
    sentences = read_sentences(tweets, languages={"emt": "other", 'hin"': "hi"})
    if labels is None:
        return sentences
    label_of = {s.id: s.label for s in read_predictions(labels, sentences, task="classify")}
    return [Sentence(s.id, s.tokens, s.lang, label=label_of[s.id]) for s in sentences]
