"""The labelled sentences that each pair's teacher learns from.

The encoder is slow, so the teacher reads a sample of the larger corpora.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from cscore.data.records import Sentence, TagTask
from cscore.ready.corpora import (
    Corpora,
    has_entity,
    joined,
    respelt,
    written_sentences,
    written_spanglish,
)
from cscore.text.romanisation import INDIC, spellings

Lessons = dict[TagTask, list[Sentence]]
_LONGEST = 25
_WITHOUT_ACCENTS = str.maketrans("áéíóú", "aeiou")


def hindi_english(corpora: Corpora) -> Lessons:
    tweets = corpora.fold("enhi_ud_pos").train
    devanagari = [*map(joined, corpora.fold("enhi_ud_pos in Devanagari").train[::2])]
    english = sample(corpora.treebank("UD English EWT", "en"), 500)
    news = sample(hindi_entities(corpora), 500)
    written = written_sentences("hi-en")
    tagged = [*tweets, *devanagari, *english]
    entities = [
        *news[:100],
        *map(typed, news[100:]),
        *_english_entities(corpora),
        *written,
        *map(lower_cased, written),
        *_without_names(tweets)[::3],
    ]
    return {"lid": tagged, "pos": tagged, "ner": entities}


def spanish_english(corpora: Corpora) -> Lessons:
    """No open corpus has its language ids, so word lists give them."""
    spanish = sample(corpora.treebank("UD Spanish GSD", "es"), 900)
    spanish[::3] = map(carelessly_typed, spanish[::3])
    english = sample(corpora.treebank("UD English EWT", "en"), 1000)
    written, chat = written_sentences("es-en"), written_spanglish()
    entities = [
        *_english_entities(corpora),
        *written,
        *map(carelessly_typed, written),
        *_without_names(spanish)[::3],
        *_without_names(chat),
    ]
    return {"pos": [*spanish, *english, *chat * 3], "ner": entities}


RECIPES: dict[str, Callable[[Corpora], Lessons]] = {
    "hi-en": hindi_english,
    "es-en": spanish_english,
}


def sample(sentences: Sequence[Sentence], count: int) -> list[Sentence]:
    """Short sentences, drawn so that a larger sample holds a smaller one."""
    short = [sentence for sentence in sentences if 3 <= len(sentence.tokens) <= _LONGEST]
    random.Random(0).shuffle(short)
    return short[:count]


def hindi_entities(corpora: Corpora) -> list[Sentence]:
    """HiNER without most of its thousands of sentences that only say where a village lies."""
    return [
        sentence
        for number, sentence in enumerate(corpora.entities("HiNER"))
        if sentence.labels("ner").count("B-LOC") < 3 or number % 20 == 0
    ]


def typed(sentence: Sentence, seed: int = 0) -> Sentence:
    """In Roman letters, with each word in a likely spelling. Most people capitalise names."""
    rng = random.Random(f"{seed} {sentence.id}")
    capitals = rng.random() < 0.6
    words = []
    for word, tag in zip(sentence.tokens, sentence.labels("ner"), strict=True):
        if INDIC.match(word):
            ways = spellings(word)
            word = rng.choices([*ways], [*ways.values()])[0] or word
            word = word.capitalize() if capitals and tag != "O" else word
        words.append(word)
    return replace(sentence, tokens=tuple(words))


def lower_cased(sentence: Sentence) -> Sentence:
    return respelt(sentence, str.lower)


def carelessly_typed(sentence: Sentence) -> Sentence:
    return respelt(sentence, lambda word: word.lower().translate(_WITHOUT_ACCENTS))


def _english_entities(corpora: Corpora) -> list[Sentence]:
    tweets = [
        *sample([*filter(has_entity, corpora.entities("Broad Twitter Corpus"))], 400),
        *sample([*filter(has_entity, corpora.entities("WNUT-17"))], 150),
        *sample([s for s in corpora.entities("WNUT-17") if not has_entity(s)], 100),
    ]
    tweets[::5] = map(lower_cased, tweets[::5])
    return tweets


def _without_names(sentences: Sequence[Sentence]) -> list[Sentence]:
    """A treebank's sentence with no proper noun has no entity."""
    plain = (sentence for sentence in sentences if "PROPN" not in sentence.labels("pos"))
    return [sentence.with_labels("ner", ["O"] * len(sentence.tokens)) for sentence in plain]
