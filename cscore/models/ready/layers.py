"""Language ids, parts of speech and entities that agree with each other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import regex
from numpy.typing import NDArray

from cscore.data.records import LAYER_OF, Sentence
from cscore.models.ensemble import bio_paths
from cscore.models.student.tagger import by_sentence
from cscore.models.tagger import Words
from cscore.text.languages import NEUTRAL

# By task: the tags, and their probabilities at each word of some sentences, shape (words, tags).
Tags = Mapping[str, list[str]]
Probabilities = dict[str, NDArray[np.float32]]
# Whether a user's labels for a task had a word.
IsCorrected = Callable[[str, str], bool]
_MENTION = regex.compile(r"@\w")
_HASHTAG_OR_LINK = regex.compile(r"#\w|https?:|www\.|pic\.twitter", regex.I)
_NAME = {"lid": NEUTRAL, "pos": "PROPN"}


def fix_by_form(sentences: Words, tags: Tags, probabilities: Probabilities) -> None:
    """Mentions, hashtags and links are no entities. A mention is a proper noun."""
    words = [*chain.from_iterable(sentences)]
    for pattern, fixed in (
        (_MENTION, _NAME | {"ner": "O"}),
        (_HASHTAG_OR_LINK, {"pos": "X", "ner": "O"}),
    ):
        matching = set(filter(pattern.match, set(words)))
        places = [place for place, word in enumerate(words) if word in matching]
        for task, tag in fixed.items():
            probabilities[task][places] = np.eye(len(tags[task]))[tags[task].index(tag)]


def with_layers(
    sentences: Sequence[Sentence],
    tags: Tags,
    probabilities: Probabilities,
    confidence: bool,
    is_corrected: IsCorrected | None = None,
) -> list[Sentence]:
    """The sentences with the likeliest tags of all three layers."""
    words = [sentence.tokens for sentence in sentences]
    chosen, sure = {}, {}
    for task, table in probabilities.items():
        best = _entity_path(words, tags[task], table) if task == "ner" else table.argmax(axis=1)
        chosen[task] = by_sentence([tags[task][number] for number in best.tolist()], words)
        if confidence:
            values = table[np.arange(len(best)), best].astype(float).round(4).tolist()
            sure[LAYER_OF[task]] = by_sentence(tuple(values), words)
    tagged = (
        replace(
            sentence,
            lang=tuple(chosen["lid"][i]),
            pos=tuple(chosen["pos"][i]),
            ner=tuple(chosen["ner"][i]),
            fine_lang=None,
            predicted=tuple(sorted({*LAYER_OF.values(), *(sentence.predicted or ())})),
            confidence={layer: rows[i] for layer, rows in sure.items()} or None,
        )
        for i, sentence in enumerate(sentences)
    )
    return [in_agreement(sentence, is_corrected) for sentence in tagged]


def in_agreement(sentence: Sentence, is_corrected: IsCorrected | None = None) -> Sentence:
    """A name is a proper noun and has no language. In a longer name of a place or an
    organisation, such as `Bank of India`, that holds only for the proper nouns. A tag that the
    user has corrected stays."""
    entities = sentence.labels("ner")
    if entities.count("O") == len(entities):
        return sentence
    names = [
        place
        for place, (tag, after) in enumerate(zip(entities, [*entities[1:], "O"], strict=True))
        if (tag[2:] == "PER" and sentence.tokens[place][:1].isalpha())
        or (tag[0] == "B" and after[0] != "I")
        or (tag != "O" and sentence.pos and sentence.pos[place] == "PROPN")
    ]
    confidence = dict(sentence.confidence or {})
    changes = {}
    for task, tag in _NAME.items():
        layer = LAYER_OF[task]
        labels = [*(getattr(sentence, layer) or ())]
        for place in [place for place in names if labels and labels[place] != tag]:
            if is_corrected and is_corrected(task, sentence.tokens[place]):
                continue
            labels[place] = tag
            changes[layer] = tuple(labels)
            if layer in confidence and "ner" in confidence:  # it is as sure as the entity
                sure = [*confidence[layer]]
                sure[place] = confidence["ner"][place]
                confidence[layer] = tuple(sure)
    return replace(sentence, **changes, confidence=confidence or None) if changes else sentence  # type: ignore[arg-type]


def _entity_path(sentences: Words, tags: list[str], table: NDArray[np.float32]) -> NDArray[np.intp]:
    """Viterbi is needed only where a sentence's likeliest tags hold an `I-`."""
    best: NDArray[np.intp] = table.argmax(axis=1)
    inside = {number for number, tag in enumerate(tags) if tag[0] == "I"}
    paths, tables = by_sentence(best, sentences), by_sentence(table, sentences)
    unsure = [i for i, path in enumerate(paths) if not inside.isdisjoint(path.tolist())]
    found = bio_paths([np.log(tables[i] + 1e-12) for i in unsure], tags)
    for i, path in zip(unsure, found, strict=True):
        paths[i][:] = path
    return best
