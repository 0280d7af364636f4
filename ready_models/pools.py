"""The unlabelled text that a teacher labels for its student."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence

from cscore.data.duplicates import without_duplicates
from cscore.data.records import Sentence
from cscore.ready.corpora import Corpora
from cscore.text.scripts import script_of

# How many words the teacher reads of each corpus.
POOLS = {
    "hi-en": {
        "enhi_phinc": 96_000,
        "TRAC-1": 72_000,
        "enhi_scenes": 14_000,
        "enhi_top": 6_000,
        "enhi_blogs": 4_000,
    },
    "es-en": {"enes_calcs": 60_000},
}
_SHORTEST, _LONGEST = 4, 30


def pool_text(pair: str, corpora: Corpora, tests: Sequence[Sentence]) -> dict[str, list[Sentence]]:
    """All of the pool's corpora, without labels and without near duplicates of `tests`."""
    return {
        name: [Sentence(s.id, s.tokens) for s in without_duplicates(corpora.whole(name), of=tests)]
        for name in POOLS[pair]
    }


def chosen_pool(
    pair: str, text: dict[str, list[Sentence]], known: Sequence[Sentence]
) -> list[Sentence]:
    return [
        sentence
        for name, sentences in text.items()
        for sentence in most_instructive(sentences, known, POOLS[pair][name])
    ]


def most_instructive(
    sentences: Sequence[Sentence], known: Sequence[Sentence], words: int
) -> list[Sentence]:
    """Sentences of about so many `words` in all. Each next one has, for its length, the most words
    that are common in the corpus and still rare in `known` and in the sentences before it."""
    uses = Counter(word for sentence in sentences for word in _words(sentence))
    seen = Counter(word for sentence in known for word in _words(sentence))

    def value(sentence: Sentence) -> float:
        gains = (math.sqrt(uses[word] - 1) / (1 + seen[word]) for word in _words(sentence))
        return sum(gains) / (len(sentence.tokens) + _SHORTEST)

    queue = [
        (-value(sentence), number)
        for number, sentence in enumerate(sentences)
        if _SHORTEST <= len(sentence.tokens) <= _LONGEST
    ]
    heapq.heapify(queue)
    chosen: dict[tuple[str, ...], Sentence] = {}
    while queue and words > 0:
        _, number = heapq.heappop(queue)
        sentence = sentences[number]
        # A value only falls, so it need be renewed only when its sentence comes first.
        renewed = (-value(sentence), number)
        if queue and renewed > queue[0]:
            heapq.heappush(queue, renewed)
        elif sentence.tokens not in chosen:
            chosen[sentence.tokens] = sentence
            seen.update(_words(sentence))
            words -= len(sentence.tokens)
    return list(chosen.values())


def _words(sentence: Sentence) -> list[str]:
    return sorted({word.lower() for word in sentence.tokens if script_of(word)})
