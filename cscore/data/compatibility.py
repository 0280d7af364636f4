"""Whether sets of sentences fit together: in their tagging conventions, and in their languages.

Two uses of a word may have different tags because it is ambiguous or the annotation is noisy. Both
happen within a source too, so only the agreement that is lost across sources counts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from cscore.data.records import Sentence
from cscore.text.languages import NEUTRAL, is_neutral
from cscore.text.scripts import script_of

# A word is compared if both sides use it this often.
_USES = 3
# A word has changed its tag if it loses this much agreement.
_CHANGE = 0.5
# A source differs if this many words have, and either the mean loss over all words is this large,
# or the source has no use at all for the tags that those words have elsewhere.
_CHANGED_WORDS, _MEAN_LOSS = 5, 0.06

# Each word's tags, counted.
Usage = dict[tuple[str, str | None], Counter[str]]
_COMMON_WORDS = 30
# A pool lacks a language if the typical common word is this much rarer there than in the corpus.
# Mixed text may borrow many English nouns and few of its commonest words.
_LEAST_RATIO, _LEAST_RATIO_OF_ENGLISH = 0.05, 0.01
# A word must be expected this often in the pool before its absence tells anything.
_LEAST_USES = 3


@dataclass(frozen=True)
class ConventionGap:
    """How differently one source tags its words. `within` and `across` are the probabilities that
    two uses of a word have the same tag. `change` is the commonest pair of this source's tag and
    the other sources' tag."""

    source: str
    within: float
    across: float
    change: tuple[str, str]


def differing_sources(sources: Mapping[str, Sequence[Sentence]], layer: str) -> list[ConventionGap]:
    """The sources with conventions of their own, the most different first."""
    if len(sources) < 2:
        return []
    usages = {name: _usage(sentences, layer) for name, sentences in sources.items()}
    whole: Usage = defaultdict(Counter)
    for usage in usages.values():
        for word, tags in usage.items():
            whole[word].update(tags)
    found = [d for name, usage in usages.items() for d in _gap(name, usage, whole)]
    return sorted(found, key=lambda gap: gap.across - gap.within)


def _usage(sentences: Sequence[Sentence], layer: str) -> Usage:
    usage: Usage = defaultdict(Counter)
    for sentence in {sentence.tokens: sentence for sentence in sentences}.values():
        # `to` in an English sentence is another word than `to` in a Hindi one.
        spoken = set(sentence.lang or ()) - {NEUTRAL}
        language = spoken.pop() if len(spoken) == 1 else None
        for token, tag in zip(sentence.tokens, getattr(sentence, layer) or (), strict=False):
            usage[token.casefold(), language][tag] += 1
    return usage


def _gap(name: str, usage: Usage, whole: Usage) -> Iterator[ConventionGap]:
    sides = (
        (in_source, whole[word] - in_source)
        for word, in_source in usage.items()
        if in_source.total() >= _USES
    )
    words = [(in_source, in_rest) for in_source, in_rest in sides if in_rest.total() >= _USES]
    within = [
        (_self_agreement(in_source) + _self_agreement(in_rest)) / 2 for in_source, in_rest in words
    ]
    across = [_agreement(in_source, in_rest) for in_source, in_rest in words]
    changes = Counter(
        (in_source.most_common(1)[0][0], in_rest.most_common(1)[0][0])
        for (in_source, in_rest), inside, outside in zip(words, within, across, strict=True)
        if inside - outside >= _CHANGE
    )
    if changes.total() < _CHANGED_WORDS:
        return
    used = {tag for tags in usage.values() for tag in tags}
    unused = sum(n for (_, in_rest), n in changes.items() if in_rest not in used)
    if fmean(within) - fmean(across) >= _MEAN_LOSS or unused >= _CHANGED_WORDS:
        yield ConventionGap(name, fmean(within), fmean(across), changes.most_common(1)[0][0])


def _agreement(in_source: Counter[str], in_rest: Counter[str]) -> float:
    return (
        sum(count * in_rest[tag] for tag, count in in_source.items())
        / in_source.total()
        / in_rest.total()
    )


def _self_agreement(tags: Counter[str]) -> float:
    return sum(count * (count - 1) for count in tags.values()) / tags.total() / (tags.total() - 1)


def languages_in_pool(corpus: Sequence[Sentence], pool: Sequence[Sentence]) -> dict[str, bool]:
    """Whether unlabelled text has each of the corpus's two main languages, judged by their
    commonest words. With too little text to tell, the answer is yes."""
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
