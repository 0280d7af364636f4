"""Which sentences favour a switch direction."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from cscore.data.records import Sentence
from cscore.experiments.self_training.directions import switches_of
from cscore.text.switch_points import SwitchRule, leans


def leaning(sentences: Sequence[Sentence], direction: str, rule: SwitchRule) -> list[Sentence]:
    return [s for s in sentences if leans(s.labels("lid"), direction, rule)]


def of_lengths(
    sentences: Sequence[Sentence], lengths: Sequence[int], rng: random.Random
) -> list[Sentence]:
    """For each length, a random sentence of that length, or of the nearest that is left."""
    left, chosen = defaultdict(list), []
    for sentence in rng.sample(sentences, len(sentences)):
        left[len(sentence.tokens)].append(sentence)
    for wanted in lengths[: len(sentences)]:
        _, nearest = min((abs(length - wanted), length) for length, own in left.items() if own)
        chosen.append(left[nearest].pop())
    return chosen


def densest_first(
    sentences: Sequence[Sentence], direction: str, rule: SwitchRule, rng: random.Random
) -> list[Sentence]:
    """Those that have such a switch, by how many; equals in random order."""
    counted = [(switches_of([s], rule)[direction], rng.random(), s) for s in sentences]
    return [s for count, _, s in sorted(counted, key=lambda row: row[:2], reverse=True) if count]


def most_novel_first(
    sentences: Sequence[Sentence], seen: Sequence[Sentence], direction: str, rule: SwitchRule
) -> Iterator[Sentence]:
    """Those that have such a switch, by the words of the language switched to that neither `seen`
    nor an earlier one holds. A word counts as often as `sentences` use it, and the sum is
    divided by the sentence's length, which is what labelling it costs."""
    language = direction.partition(">")[2]

    def words(sentence: Sentence) -> list[str]:
        pairs = zip(sentence.tokens, sentence.labels("lid"), strict=True)
        return [word.lower() for word, code in pairs if code == language]

    worth = Counter(word for sentence in sentences for word in words(sentence))
    known = {word.lower() for sentence in seen for word in sentence.tokens}

    def rank(place: int) -> tuple[float, int]:
        sentence = sentences[place]
        return -sum(worth[w] for w in set(words(sentence)) - known) / len(sentence.tokens), place

    waiting = sorted(rank(i) for i, s in enumerate(sentences) if switches_of([s], rule)[direction])
    while waiting:
        # Ranks only worsen, so one that is still first after an update is the best of all.
        current = rank(waiting[0][1])
        if current == waiting[0]:
            sentence = sentences[heapq.heappop(waiting)[1]]
            known.update(words(sentence))
            yield sentence
        else:
            heapq.heapreplace(waiting, current)
