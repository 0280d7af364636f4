"""Make the shipped transliterator: `python -m ready_models.transliteration`.

The settings were chosen on a fifth of the training tweets and on a slice of Dakshina's training
words. benchmarks/transliteration.py measures the result.
"""

import math
import random
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import regex
import wordfreq
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from cscore.catalogue.download import Downloads
from cscore.catalogue.sources import pinned
from cscore.files import read_text
from cscore.progress import say
from cscore.text import romanisation
from cscore.text.spelling import NATIVE, SpellingModel
from cscore.text.transliteration import (
    DEVANAGARI_WORD,
    SHIPPED,
    Transliterator,
    context_of,
    features,
    hashed,
    normal,
)
from ready_models.letter_alignment import aligned

# How often each (native word, Roman spelling) was typed.
Pairs = Counter[tuple[str, str]]
# A sentence's words as typed, each with its Devanagari if it is to be converted.
Example = list[tuple[str, str | None]]

# The shares of wordfreq, the Devanagari text and the tweets in a word's frequency.
SHARES = 0.55, 0.3, 0.15
# A word that wordfreq does not list is common if the text and the tweets have it this often.
COMMON = 3
# The letter model counts as this many typed spellings of a word.
SMOOTHING = 4
# Added to the log-probability of a word that is not common, and again if a source has it.
RARE, SEEN = -4.0, 3.0
# The commonest words are also spelt by rule, since the word lists hold few chat spellings.
SPELT_BY_RULE = 6000
# In the Devanagari text, the context model learns to choose among this many common words.
RESPELT = 3000
TWEET_WEIGHT, PENALTY, SMALLEST_WEIGHT = 3, 3.0, 0.03
# What chat does to a spelling, beyond the rules. Each is done to a share of the spellings.
CHAT_EDITS = [
    (r"e$", "y", 0.15),
    (r"e$", "ay", 0.12),
    (r"(?<=[^aeiou])e(?=[^aeiou])", "ai", 0.1),
    (r"(?<=[^aeiou])[aeu](?=[^aeiou])", "", 0.1),
    (r"(?<=[^aeiou])u(?=[^aeiou])", "o", 0.08),
    (r"iy(?=[aeo])|(?<=[^aeiou])y(?=[aou])", "i", 0.15),
]
# Misspellings that are common in the sources, with model-written corrections.
CORRECTIONS = {"नही": "नहीं", "बोहत": "बहुत", "बोहोत": "बहुत", "सुभ": "सुबह", "शुभा": "सुबह"}
# A sentence is not learnt from if it shares this many words in a row with a measured one.
SHARED_WORDS = 6
_MISTYPED = regex.compile(r"^\p{M}|[\u093e-\u094d]{2}")
_PLAIN = regex.compile("[a-z]+")
_TOKEN = regex.compile(rf"{DEVANAGARI_WORD.pattern}|\w+|\S")


class Choice(NamedTuple):
    scores: dict[str, float]
    right: str
    context: list[str]
    position: int
    weight: float


def source(repo: str, pattern: str = "*") -> str:
    fetch = Downloads.of_workspace().fetch
    return "\n\n".join(read_text(fetch(file)).strip() for file in pinned(repo, pattern))


def columns(text: str, column: int) -> list[list[str]]:
    """One column of each sentence of a file with a token a line."""
    blocks = (block.splitlines() for block in regex.split(r"\n\s*\n", text))
    return [[row.split()[column] for row in rows if not row.startswith("# ")] for rows in blocks]


def tweets(part: str) -> list[Example]:
    """`train` or `validation` of enhi_ud_pos, with its Hindi words in both scripts."""
    roman = source("rchinmay/GLUECoS", f"*POS_EN_HI_UD/Romanized/{part}.txt")
    native = source("rchinmay/GLUECoS", f"*POS_EN_HI_UD/Devanagari/{part}.txt")
    sentences = zip(columns(roman, 0), columns(native, 0), columns(native, 1), strict=True)
    return [
        [
            (typed, normal(word) if language == "HI" else None)
            for typed, word, language in zip(*sentence, strict=True)
        ]
        for sentence in sentences
    ]


def training_tweets() -> list[Example]:
    """Without those that the dev part has too."""
    runs = {run for e in tweets("validation") for run in word_runs([t.lower() for t, _ in e])}
    return [
        [(typed, word and CORRECTIONS.get(word, word)) for typed, word in example]
        for example in tweets("train")
        if runs.isdisjoint(word_runs([typed.lower() for typed, _ in example]))
    ]


def wikipedia() -> list[tuple[str, str]]:
    """IndoNLP's first Hindi test set: each sentence in Roman letters and in Devanagari."""
    blocks = source("IndoNLP-Workshop/IndoNLP-2025-Shared-Task").split("\n\n")
    return [(roman, native) for roman, _, native in (b.strip().partition("\n") for b in blocks)]


def word_runs(words: Sequence[str]) -> frozenset[tuple[str, ...]]:
    starts = range(max(len(words) - SHARED_WORDS, 0) + 1)
    return frozenset(tuple(words[start : start + SHARED_WORDS]) for start in starts)


def dakshina(part: str) -> Pairs:
    lines = source("karan757527/DA6401_Assignment3", f"*.{part}.tsv").splitlines()
    return Counter({(normal(word), typed): int(n) for word, typed, n in map(str.split, lines)})


def aksharantar(language: str, part: str) -> Pairs:
    rows = source("nileshtiwari1311/cs6910-assignment3", f"*/{language}_{part}.csv").splitlines()
    return Counter((normal(word), typed) for typed, word in (row.split(",") for row in rows))


def devanagari_text() -> list[list[str]]:
    """News, Wikipedia and comments. None of their labels is read, and no measured sentence."""
    sentences = [
        *columns(source("cfiltnlp/HiNER", "*/validation.conll"), 0),
        *columns(source("Abiks/MultiCoNER", "*/HI-Hindi/*"), 0),
        *columns(source("UniversalDependencies/UD_Hindi-PUD"), 1),
    ]
    comments = source("kmi-linguistics/trac-1", "hindi/*")
    comments = regex.sub(r"(?m)^\w+,|,(OAG|CAG|NAG)\r?$", "", comments)
    lines = [*map(" ".join, sentences), *comments.splitlines()]
    measured = (DEVANAGARI_WORD.findall(normal(native)) for _, native in wikipedia())
    runs = {run for words in measured for run in word_runs(words)}
    return [
        [CORRECTIONS.get(token, token) for token in _TOKEN.findall(line)]
        for line in dict.fromkeys(map(normal, lines))
        if len(words := DEVANAGARI_WORD.findall(line)) > 2 and runs.isdisjoint(word_runs(words))
    ]


def pairs_in(examples: Iterable[Example]) -> Pairs:
    pairs = ((word, typed.lower()) for typed, word in chain(*examples) if word)
    return Counter(p for p in pairs if DEVANAGARI_WORD.fullmatch(p[0]) and _PLAIN.fullmatch(p[1]))


def spelt_by_rule(words: Iterable[str]) -> Iterator[tuple[str, str]]:
    draw = random.Random(0)
    for word in words:
        spellings = romanisation.spellings(word)
        for typed in draw.choices([*spellings], [*spellings.values()], k=4):
            for pattern, replacement, share in CHAT_EDITS:
                if draw.random() < share:
                    typed = regex.sub(pattern, replacement, typed)
            if _PLAIN.fullmatch(typed):
                yield word, typed


def letter_model(pairs: Iterable[tuple[str, str]]) -> SpellingModel:
    """Without the words that need a rare link, which are mostly mistakes or translations."""
    words = aligned([*dict.fromkeys(pairs)])
    uses = Counter(chain(*words))
    usual = [word for word in words if word and min(uses[link] for link in word) > 2]
    model = SpellingModel.train(usual, least_count=2)
    ngrams, backoffs = (
        {ngram: round(value, 1) for ngram, value in sorted(table.items())}
        for table in (model.ngrams, model.backoffs)
    )
    return SpellingModel(model.links, ngrams, backoffs)


def listed_words() -> dict[str, float]:
    listed = wordfreq.get_frequency_dict("hi")
    return {
        normal(word): share for word, share in listed.items() if DEVANAGARI_WORD.fullmatch(word)
    }


def frequencies(text: Sequence[list[str]], examples: Sequence[Example]) -> dict[str, float]:
    """Of the common words, the commonest first."""
    listed = listed_words()
    in_text = Counter(filter(DEVANAGARI_WORD.fullmatch, chain(*text)))
    in_tweets = Counter(word for word, _ in pairs_in(examples).elements())
    shares: dict[str, float] = defaultdict(float)
    sources: list[Mapping[str, float]] = [listed, in_text, in_tweets]
    for weight, counts in zip(SHARES, sources, strict=True):
        total = sum(counts.values())
        for word, count in counts.items():
            is_common = word in listed or in_text[word] + in_tweets[word] >= COMMON
            if is_common and not _MISTYPED.search(word) and word not in CORRECTIONS:
                shares[word] += weight * count / total
    return dict(sorted(shares.items(), key=lambda item: (-item[1], item[0])))


def word_tables(
    letters: SpellingModel, common: dict[str, float], typed: Pairs, seen: Iterable[str]
) -> dict[str, Any]:
    """The tables of a transliterator that does not yet read the neighbouring words."""
    words = {}
    for word, share in common.items():
        if by_letters := sum(letters.candidates(word, NATIVE, margin=3).values()):
            words[word] = round(math.log(share), 1), round(math.log(by_letters), 1)
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    for (word, spelling), count in sorted(typed.items()):
        if word in words:
            counts[word][spelling] = count
    rare = sorted({hashed(f"seen {word}") for word in seen if word not in words})
    return {
        "letters": {"links": letters.links, "ngrams": letters.ngrams, "backoffs": letters.backoffs},
        "words": words,
        "typed": dict(counts),
        "smoothing": SMOOTHING,
        "rare": RARE,
        "features": [rare, [SEEN] * len(rare)],
    }


def respelt(text: Iterable[list[str]], model: Transliterator) -> Iterator[Example]:
    """The text with its common words as someone might type them. In some sentences, a few of the
    other words stand for English."""
    draw = random.Random(0)
    ranks = {word: rank for rank, word in enumerate(model.tables["words"])}
    for sentence in text:
        english_share = 0.4 if draw.random() < 0.15 else 0
        example: Example = []
        for word in sentence:
            rank = ranks.get(word, len(ranks))
            if rank > 200 and DEVANAGARI_WORD.match(word) and draw.random() < english_share:
                example.append(("english", None))
            elif rank < RESPELT:
                spellings = {s: p for s, p in model.spellings(word).items() if p > 0.02}
                example.append((draw.choices([*spellings], [*spellings.values()])[0], word))
            else:
                example.append((word, None))
        yield example


def choices(
    model: Transliterator, examples: Sequence[Example], weight: float, *, respelt: bool
) -> Iterator[Choice]:
    """The words that have several candidates. In `respelt` text, each candidate is scored by how
    common it is there, so that the weights learn its contexts and not the text's topics."""
    draw, common = random.Random(0), model.tables["words"]
    counts = Counter(word for _, word in chain(*examples))
    shifts = {w: math.log((counts[w] + 0.1) / counts.total()) - f for w, (f, _) in common.items()}
    for example in examples:
        words, chosen = [typed for typed, _ in example], [bool(word) for _, word in example]
        context = context_of(model.without_context(words, chosen))
        for position, (typed, word) in enumerate(example):
            scores = model.candidates(typed.lower()) if word else {}
            if respelt:
                scores = {w: score + shifts[w] for w, score in scores.items() if counts[w]}
            if word in scores and len(scores) > 1:
                is_easy = all(scores[word] > s + 3 for w, s in scores.items() if w != word)
                stands_for = 4 if is_easy and respelt else 1  # which saves time
                if draw.random() * stands_for < 1:
                    yield Choice(scores, word, context, position, weight * stands_for)


def context_weights(examples: Iterable[Choice]) -> dict[int, float]:
    """A softmax over each word's candidates, on top of their scores."""
    hashes, ends = array("I"), [0]
    scores: list[float] = []
    starts, right, weights = [], [], []
    for choice in examples:
        starts.append(len(scores))
        right.append(len(scores) + [*choice.scores].index(choice.right))
        weights.append(choice.weight)
        scores += choice.scores.values()
        for candidate in choice.scores:
            hashes.extend(map(hashed, features(candidate, choice.context, choice.position)))
            ends.append(len(hashes))
    keys, numbers = np.unique(hashes, return_inverse=True)
    matrix = csr_matrix((np.ones(len(numbers), np.float32), numbers, ends))
    # Most features belong to wrong candidates alone, and are not worth their size.
    used = np.flatnonzero((matrix[right].sum(axis=0).A1 > 0) | (matrix.sum(axis=0).A1 > 20))
    fitted = _fitted(matrix[:, used], *map(np.array, (scores, starts, right, weights)))
    found = zip(keys[used].tolist(), fitted.tolist(), strict=True)
    return {key: round(value, 2) for key, value in found if abs(value) >= SMALLEST_WEIGHT}


def _fitted(matrix: Any, scores: Any, starts: Any, right: Any, weights: Any) -> Any:
    """`matrix` has a row for each candidate, and a word's candidates begin at its start."""
    sizes = np.diff(starts, append=len(scores))
    # Common features get smaller steps, so that the search needs few rounds.
    scale = 1 / np.sqrt(PENALTY + 0.05 * matrix.sum(axis=0).A1.astype(float))

    def loss(scaled: Any) -> tuple[float, Any]:
        values = scaled * scale
        odds = np.exp(scores + matrix @ values.astype(np.float32))
        probabilities = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        errors = probabilities * np.repeat(weights, sizes)
        errors[right] -= weights
        total = PENALTY / 2 * (values**2).sum() - (weights * np.log(probabilities[right])).sum()
        return total, (matrix.T @ errors.astype(np.float32) + PENALTY * values) * scale

    options = {"maxiter": 40, "maxcor": 5}
    return minimize(loss, 0 * scale, jac=True, method="L-BFGS-B", options=options).x * scale


def with_context(
    tables: dict[str, Any], text: Sequence[list[str]], examples: Sequence[Example]
) -> Transliterator:
    model = Transliterator(tables)
    in_text = choices(model, [*respelt(text, model)], 1, respelt=True)
    in_tweets = choices(model, examples, TWEET_WEIGHT, respelt=False)
    weights = sorted((context_weights(chain(in_text, in_tweets)) | model.weights).items())
    return Transliterator(tables | {"features": [*zip(*weights, strict=True)]})


def main() -> None:
    text, examples = devanagari_text(), training_tweets()
    in_tweets = pairs_in(examples)
    # Dakshina's typists wrote with more care than people do, so the tweets count twice.
    typed, mined = dakshina("train") + in_tweets + in_tweets, aksharantar("hin", "train")
    common = frequencies(text, examples)
    say(f"Learning from {len(examples):,} tweets and {sum(map(len, text)):,} tokens of text")
    letters = letter_model([*typed, *mined, *spelt_by_rule([*common][:SPELT_BY_RULE])])
    seen = [word for word, _ in typed + mined] + [*filter(DEVANAGARI_WORD.match, chain(*text))]
    tables = word_tables(letters, common, typed, seen)
    say("Learning from the neighbouring words")
    SHIPPED.mkdir(parents=True, exist_ok=True)
    with_context(tables, text, examples).write(SHIPPED)


if __name__ == "__main__":
    main()
