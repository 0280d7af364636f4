"""Bringing corpora to one set of tags, and to the words that cscore's tokenizer gives."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from cscore.data.records import Sentence
from cscore.models.bilingual import CONVENTION
from cscore.models.crf import CrfTagger
from cscore.ready.copies import respelt
from cscore.text.languages import NEUTRAL
from cscore.text.scripts import script_of
from cscore.text.tokenizer import tokenize

# The tags of Universal Dependencies that a coarser tag may stand for.
_ANY_WORD = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN SCONJ VERB"
_SIGN = "PUNCT SYM X NUM PROPN"
TWEET_TAGS = {
    "VERB": "VERB AUX",
    "ADP": "ADP SCONJ PART",
    "CONJ": "CCONJ SCONJ",
    "DET": "DET PRON",
    "PRON": "PRON DET",
    "PRON_WH": "PRON DET ADV",
    "PART_NEG": "PART DET ADV PRON",
    "ADV": "ADV INTJ NOUN SCONJ",
    **dict.fromkeys(("PART", "X"), _ANY_WORD),
}
ICON_TAGS = {
    "G_N": "NOUN PROPN",
    "G_V": "VERB AUX",
    "G_J": "ADJ",
    "G_R": "ADV INTJ PART SCONJ",
    "G_SYM": "NUM DET ADJ ADV PRON",
    "$": "NUM ADJ",
    **dict.fromkeys(("G_PRP", "PSP", "DT", "CC", "G_PRT", "G_X", "NULL", *"@#EU~"), _ANY_WORD),
}
_ENTITIES = {"PER": "PER", "LOC": "LOC", "ORG": "ORG", "GROUP": "ORG"}
_CLITICS = ("n't", "'s", "'m", "'re", "'ve", "'ll", "'d")
_CONTRACTED = {"ael": "al", "deel": "del"}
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


def in_ud_tags(
    sentences: Sequence[Sentence], choices: Mapping[str, str], teacher: CrfTagger
) -> list[Sentence]:
    """Give each word the teacher's likeliest tag of those that its own tag may stand for. A
    sentence is left out where the teacher rules many of them out, as they are often wrong."""
    tags, kept = f"{_ANY_WORD} PUNCT SYM X".split(), []
    tables = teacher.marginals([sentence.tokens for sentence in sentences], tags)
    for sentence, table in zip(sentences, tables, strict=True):
        for row, word, tag in zip(table, sentence.tokens, sentence.labels("pos"), strict=True):
            allowed = (choices.get(tag, tag) if script_of(word) else _SIGN).split()
            row *= [own in allowed for own in tags]
        if np.mean(table.max(axis=1) < 0.005) < 0.15:
            kept.append(sentence.with_labels("pos", [tags[i] for i in table.argmax(axis=1)]))
    return kept


def miami_in_ud_tags(sentence: Sentence) -> Sentence:
    words = zip(map(str.lower, sentence.tokens), sentence.labels("pos"), strict=True)
    tags = [_MIAMI_WORDS.get((word, tag), _MIAMI_TAGS.get(tag, tag)) for word, tag in words]
    return sentence.with_labels("pos", tags)


def unmasked(tweet: Sentence) -> Sentence:
    """Tweebank with links for its placeholders, and with every mention as a name."""
    words = zip(tweet.tokens, tweet.labels("pos"), strict=True)
    tweet = tweet.with_labels("pos", ["PROPN" if w.startswith("@USER") else t for w, t in words])
    return respelt(tweet, lambda word: "https://" if word.startswith("URL") else word)


def with_common_entities(sentence: Sentence) -> Sentence:
    """Only people, places and organisations."""
    parts = [tag.partition("-") for tag in sentence.labels("ner")]
    tags = [f"{edge}-{_ENTITIES[kind]}" if kind in _ENTITIES else "O" for edge, _, kind in parts]
    return sentence.with_labels("ner", tags)


def in_language(sentence: Sentence, code: str) -> Sentence:
    """Language ids for a treebank of one language. Names are neutral."""
    words = zip(sentence.tokens, sentence.labels("pos"), strict=True)
    ids = [
        code if script_of(word) and tag not in ("PROPN", "X") else NEUTRAL for word, tag in words
    ]
    return sentence.with_labels("lid", ids)


def in_pair(sentence: Sentence, pair: Sequence[str]) -> Sentence:
    """Other languages are neutral, as are numbers, signs and hashtags."""
    words = zip(sentence.tokens, sentence.labels("lid"), strict=True)
    return sentence.with_labels(
        "lid", [c if c in pair and script_of(w) else NEUTRAL for w, c in words]
    )


def of_convention(sentences: Sequence[Sentence], name: str) -> list[Sentence]:
    return [replace(sentence, extra={CONVENTION: name}) for sentence in sentences]


def joined(sentence: Sentence) -> Sentence:
    """`do n't` and `de+ +el` as one word each, with the tags of the first part."""
    words: list[str] = []
    sources = []
    for i, token in enumerate(sentence.tokens):
        clitic = token.lower().replace("’", "'") in _CLITICS
        if words and (clitic or (token.startswith("+") and words[-1].endswith("+"))):
            whole = words[-1].removesuffix("+") + token.removeprefix("+")
            words[-1] = _CONTRACTED.get(whole, whole)
        else:
            words.append(token)
            sources.append(i)
    return _reworded(sentence, words, sources)


def split(sentence: Sentence) -> Sentence:
    """Punctuation that clings to a word as a token of its own, outside any entity."""
    words, tags = [], []
    for token, tag in zip(sentence.tokens, sentence.labels("ner"), strict=True):
        for word in tokenize(token):
            words.append(word)
            named = any(map(str.isalnum, word))
            tags.append(tag if named else "O")
            tag = tag.replace("B-", "I-") if named else tag
    tags = [
        tag.replace("I-", "B-") if before[2:] != tag[2:] else tag
        for before, tag in zip(["O", *tags], tags, strict=False)
    ]
    return Sentence(sentence.id, tuple(words), ner=tuple(tags))


def _reworded(sentence: Sentence, words: Sequence[str], sources: Sequence[int]) -> Sentence:
    layers = (sentence.lang, sentence.pos, sentence.ner)
    lang, pos, ner = (own and tuple(own[i] for i in sources) for own in layers)
    return Sentence(sentence.id, tuple(words), lang, pos, ner, extra=sentence.extra)
