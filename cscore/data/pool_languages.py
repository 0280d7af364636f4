"""Whether unlabelled text is in the languages of a corpus, by each language's commonest words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

from cscore.data.records import Sentence
from cscore.text.languages import is_neutral
from cscore.text.scripts import script_of

_COMMON_WORDS = 30
# A pool lacks a language if the typical common word is this much rarer there than in the corpus.
# Mixed text may borrow many English nouns and few of its commonest words.
_LEAST_RATIO, _LEAST_RATIO_OF_ENGLISH = 0.05, 0.01
# A word must be expected this often in the pool before its absence tells anything.
_LEAST_USES = 3


def languages_in_pool(corpus: Sequence[Sentence], pool: Sequence[Sentence]) -> dict[str, bool]:
    """Whether the pool has each of the corpus's two main languages. With too little text to tell,
    it is taken to have them."""
    words = defaultdict[str, Counter[str]](Counter)
    for sentence in corpus:
        for token, code in zip(sentence.tokens, sentence.lang or (), strict=False):
            if script_of(token) and not is_neutral(code):
                words[code][token.casefold()] += 1
    offered = Counter(token.casefold() for sentence in pool for token in sentence.tokens)
    scale = offered.total() / max(sum(len(sentence.tokens) for sentence in corpus), 1)
    found = {}
    for code in sorted(words, key=lambda code: -words[code].total())[:2]:
        common = words[code].most_common(_COMMON_WORDS)
        ratios = [
            offered[word] / (count * scale)
            for word, count in common
            if min(count, count * scale) >= _LEAST_USES
        ]
        least = _LEAST_RATIO_OF_ENGLISH if code == "en" else _LEAST_RATIO
        found[code] = len(ratios) < _COMMON_WORDS / 3 or median(ratios) >= least
    return found
