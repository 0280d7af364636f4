"""Make the word models of cscore/ready/shipped/letters/, and the table that `auto` reads.

    python -m ready_models.letters [FOLDER]

Nothing is random, so the same sources give the same bytes.
"""

import gzip
import json
import lzma
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice, product
from pathlib import Path

import msgpack  # type: ignore[import-untyped]
import numpy as np
import wordfreq

from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.data.duplicates import without_duplicates
from cscore.models.frequency import learnt_from
from cscore.progress import say
from cscore.text.language_table import STEPS_PER_NAT, UNKNOWN
from cscore.text.scripts import LATIN, script_of, usual_scripts
from cscore.text.word_models import (
    LETTERS,
    SHIPPED,
    SMOOTHING,
    WordModel,
    folded,
    letter_runs,
    with_roman_spellings,
    wordfreq_shares,
)
from ready_models.comments import comments, rows

Shares = Mapping[str, float]
_HERE = Path(__file__).parent
_AKSHARANTAR = "nileshtiwari1311/cs6910-assignment3"
INDIAN = {
    "bn": "ben",
    "gu": "guj",
    "hi": "hin",
    "kn": "kan",
    "ml": "mal",
    "mr": "mar",
    "pa": "pan",
    "ta": "tam",
    "te": "tel",
    "ur": "urd",
}
# The Marathi comments are non-commercial and the Urdu ones GPL, so neither is learnt from.
_WITH_COMMENTS = ("hi", "kn", "ml", "ta")
# A corpus's word is listed only if it has this many uses. Rarer ones count for their letters.
_FEWEST_USES = 5
_ROMAN_WORDS, _NATIVE_WORDS, _LONGEST_SPELT = 60_000, 20_000, 11
# Hindi's function words are the ones that a neighbour does not share, so none counts as frequent.
_BORROWED_WORDS, _MOST_BORROWED = 12_000, 2e-5
# Aksharantar spells out long vowels, which people seldom do in a chat.
_LONG_VOWELS = {"aa": "a", "ee": "i", "ii": "i", "oo": "u", "uu": "u"}
# How Arabizi types each letter. Short vowels are not written in Arabic, and `_arabizi` adds them.
_ARABIZI = dict(
    zip(
        "اأإآءئؤبتثجحخدذرزسشصضطظعغفقكلمنهةوىي",
        "a a e a 2 2 2 b t t,s g,j 7,h 5,kh d z,d r z s sh,ch s d t z 3 gh,8 f 2,9,q k l m n h a "  # noqa: SIM905
        "w,ou,o a y,i,i".split(),
        strict=True,
    )
)
# How many words and letter runs the table takes from a shipped model, and from wordfreq's others.
_SHIPPED_SIZES, _OTHER_SIZES = (20_000, 8000), (8000, 2000)
_MOST_COST = 20


@cache
def english() -> WordModel:
    """It ships only because it then loads ten times as fast."""
    return WordModel.of_shares(wordfreq_shares("en"))


@cache
def counted(code: str) -> dict[str, float]:
    """wordfreq's words in the language's script and, where rules can tell, in Roman letters."""
    if code not in wordfreq.available_languages():
        return {}
    shares = wordfreq_shares(code, 30_000)
    return with_roman_spellings(shares) if code in ("bn", "hi") else shares


def indian(code: str) -> WordModel:
    pairs = rows(_AKSHARANTAR, f"*/{INDIAN[code]}_train.csv")
    roman = [word for word, _ in pairs if word not in english().zipf]
    spelt = [word for word in map(_as_in_chat, roman) if len(word) <= _LONGEST_SPELT]
    spelt += [word for word in roman[::3] if len(word) <= _LONGEST_SPELT]
    shares = counted(code)
    if code in ("ta", "ur"):
        shares = shares | {r: shares[n] / 2 for r, n in pairs if n in shares and r not in _loans()}
    if code == "ur":  # everyday Urdu and Hindi have the same words
        shares = _roman(counted("hi")) | shares
    native = [] if shares else [word for _, word in pairs[:_NATIVE_WORDS]]
    if code in ("gu", "mr", "pa"):  # they have no counts, and share many words with Hindi
        hindi = Counter(_roman(counted("hi"))).most_common(_BORROWED_WORDS)
        shares = {word: min(share, _MOST_BORROWED) for word, share in hindi if word not in _loans()}
    model = _model(code, shares, spelt + native)
    if code not in _WITH_COMMENTS:
        return model
    held_out = comments(code, "dev") + comments(code, "test")
    train = without_duplicates(comments(code, "train"), of=held_out)
    text = [[token for token in s.tokens if script_of(token) == LATIN] for s in train]
    return _adapted(model, text)


def arabic() -> WordModel:
    """The treebank's training part has the Maghreb's spellings, and the list those further east."""
    shares = counted("ar")
    spelt = [_arabizi(word, turn) for turn, word in enumerate(islice(shares, 12_000))]
    model = replace(_model("ar", shares, spelt), digits=True)
    name = "arfr_arabizi_pos"
    [fold] = prepare(name, CATALOGUE[name], Downloads.of_workspace()).folds(1)
    labelled = (zip(s.tokens, s.labels("lid"), strict=True) for s in fold.train)
    text = [[token for token, code in words if code == "ar"] for words in labelled]
    return _adapted(model, text)


def _model(code: str, shares: Shares, spelt: list[str]) -> WordModel:
    """From counted words, the list of common ones, and words that only show the spelling. Roman
    spellings of counted words are guesses, so they get half their share."""
    common = _common_words(code)
    merged = {word: share / 2 if word.isascii() else share for word, share in shares.items()}
    merged |= {word: max(merged.get(word, 0), share) for word, share in common.items()}
    listed = WordModel.of_shares(merged)
    grams = Counter(letter_runs([*map(folded, spelt), *list(common) * 10]))
    grams.update(listed.grams)
    scripts = sorted({*listed.scripts, *usual_scripts(spelt)})
    unlisted = min(0.5, max(0.1, 1 - sum(_roman(merged).values())))
    return WordModel(listed.zipf, dict(grams), scripts, unlisted)


def _common_words(code: str) -> dict[str, float]:
    """By Zipf's law. Past the first 200 words, the order of a list means little."""
    words = dict.fromkeys((_HERE / "common_words" / f"{code}.txt").read_text("utf-8").split())
    roman = [word for word in words if word.isascii()]
    native = [word for word in words if not word.isascii()]
    ranked = [*enumerate(roman), *enumerate(native)]
    return {word: 0.08 / (min(rank, 200) + 4) for rank, word in ranked}


def _adapted(model: WordModel, text: list[list[str]]) -> WordModel:
    """The model after learning from a text, without that text's rare words."""
    learnt = learnt_from(text, model, english())
    uses = Counter(folded(token) for tokens in text for token in tokens)
    zipf = {w: z for w, z in learnt.zipf.items() if w in model.zipf or uses[w] >= _FEWEST_USES}
    dropped = sum(learnt.share(word) for word in learnt.zipf if word not in zipf)
    return replace(learnt, zipf=zipf, unlisted=learnt.unlisted + dropped)


def pruned(model: WordModel) -> WordModel:
    """Without the rarest words and letter runs, which take most of the room."""
    ranked = sorted(model.zipf, key=lambda word: (-model.zipf[word], word))
    roman = [word for word in ranked if word.isascii()][:_ROMAN_WORDS]
    native = [word for word in ranked if not word.isascii()][:_NATIVE_WORDS]
    grams = {
        gram: n
        for gram, n in sorted(model.grams.items())
        if len(gram) < 2 or n >= (3 if gram.isascii() else 8)
    }
    zipf = {word: model.zipf[word] for word in roman + native}
    return replace(model, zipf=zipf, grams=grams, unlisted=round(model.unlisted, 3))


@cache
def _loans() -> set[str]:
    return {word for word, zipf in english().zipf.items() if len(word) > 3 and zipf > 300}


def _roman(shares: Shares) -> dict[str, float]:
    return {word: share for word, share in shares.items() if word.isascii()}


def _as_in_chat(word: str) -> str:
    return re.sub("|".join(_LONG_VOWELS), lambda found: _LONG_VOWELS[found[0]], word)


def _arabizi(word: str, turn: int) -> str:
    """One rough spelling of an Arabic word. `turn` picks among the ways to type a letter."""
    ways = (_ARABIZI.get(letter, "").split(",") for letter in word.removeprefix("ال"))
    letters = [way[turn % len(way)] for way in ways]
    spelling, vowels = "", "aaeaei"
    for place, letter in enumerate(letters):
        follows_consonant = spelling and spelling[-1] not in "aeiou"
        is_open = place % 2 or place == len(letters) - 1
        if follows_consonant and letter[:1] not in "aeiou" and is_open:
            spelling += vowels[(turn // 6 + place) % len(vowels)]
        spelling += letter
    return spelling


@cache
def small_model(code: str) -> WordModel:
    """For the table, a language that has no shipped model."""
    shares = wordfreq_shares(code, 15_000)
    if code == "zh":
        shares = _traditional(shares) | shares
    return WordModel.of_shares(shares)


def _traditional(shares: Shares) -> dict[str, float]:
    """wordfreq lists Simplified forms only, and has a map to them."""
    stored = Path(wordfreq.__file__).parent / "data" / "_chinese_mapping.msgpack.gz"
    simplified = msgpack.loads(gzip.decompress(stored.read_bytes()), strict_map_key=False)
    forms: dict[str, list[str]] = {}
    for point, letter in simplified.items():
        if 0x4E00 <= point <= 0x9FFF:
            forms.setdefault(letter, []).append(chr(point))
    return {
        "".join(letters): share / 3
        for word, share in islice(shares.items(), 4000)
        for letters in islice(product(*(forms.get(letter, [letter]) for letter in word)), 4)
    }


def table(shipped: Mapping[str, WordModel]) -> tuple[dict[str, object], bytes]:
    """What `LanguageTable` reads: the words and letter runs, and the costs of those runs."""
    others = {{"fil": "tl", "nb": "no"}.get(c, c) for c in wordfreq.available_languages()}
    models = {code: small_model(code) for code in sorted(others - set(shipped))} | dict(shipped)
    # Hindi and Urdu are one language in Roman letters.
    models["hi"] = models["hi"].mixed_with(_part(models["ur"], roman=True), 0.3)
    models["ur"] = _part(models["ur"], roman=False)
    zipf, unlisted, runs = {}, [], {""}
    for code, model in models.items():
        words = sorted(model.zipf, key=lambda word: (-model.zipf[word], word))
        size, most_runs = _SHIPPED_SIZES if code in shipped else _OTHER_SIZES
        if code in ("en", "zh"):  # English is in most texts, and Chinese has two sets of forms
            size *= 2
        # Steps of a tenth compress better, and lose nothing that matters.
        zipf[code] = dict(sorted((word, round(model.zipf[word], -1)) for word in words[:size]))
        unlisted.append(round(model.unlisted + sum(map(model.share, words[size:])), 3))
        ranked = sorted(model.grams, key=lambda gram: (-model.grams[gram], gram))
        runs.update(ranked[:most_runs], (g for g in ranked if len(g) == 1))
    grams = sorted({gram[start:] for gram in runs for start in range(len(gram) + 1)}, key=_by_end)
    probabilities = [_probabilities(model.grams, grams) for model in models.values()]
    probabilities.append(_probabilities(_pooled(models.values()), grams, longest=3))
    costs = np.minimum(-np.log(probabilities), _MOST_COST)
    costs[:-1, 0] = _MOST_COST  # the empty run, which stands for a letter of no known language
    scripts = {code: model.scripts for code, model in models.items()}
    stored: dict[str, object] = {
        "zipf": zipf | {UNKNOWN: {}},
        "scripts": scripts | {UNKNOWN: []},
        "unlisted": [*unlisted, 1],
        "grams": grams,
    }
    return stored, np.round(costs * STEPS_PER_NAT).astype(np.uint8).tobytes()


def _by_end(gram: str) -> str:
    """In this order a run follows the shorter runs that end it, and has costs much like theirs."""
    return gram[::-1]


def _part(model: WordModel, roman: bool) -> WordModel:
    """The model of a language's Roman letters alone, or of its own script alone."""
    zipf = {word: z for word, z in model.zipf.items() if word.isascii() == roman}
    grams = {g: n for g, n in model.grams.items() if g.isascii() == roman or not g.strip()}
    scripts = [script for script in model.scripts if (script == LATIN) == roman]
    return replace(model, zipf=zipf, grams=grams, scripts=scripts)


def _pooled(models: Iterable[WordModel]) -> dict[str, float]:
    pooled: dict[str, float] = {}
    for model in models:
        scale = 10_000 / model.grams[""]
        for gram, n in model.grams.items():
            if len(gram) < 4:
                pooled[gram] = pooled.get(gram, 0) + scale * n
    return pooled


def _probabilities(counts: Mapping[str, float], grams: list[str], longest: int = 4) -> list[float]:
    """The probability of each run's last letter, as in `WordModel.log_probability`."""
    probabilities = {"": 1 / LETTERS}
    for gram in grams[1:]:
        probability = probabilities[gram[1:]]
        if len(gram) <= longest:
            seen, context = counts.get(gram, 0), counts.get(gram[:-1], 0)
            probability = (seen + SMOOTHING * probability) / (context + SMOOTHING)
        probabilities[gram] = probability
    return list(probabilities.values())


def write(path: Path, content: object) -> None:
    if not isinstance(content, bytes):
        content = json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()
    path.write_bytes(lzma.compress(content))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    models = {"en": english()}
    for code in ["ar", *INDIAN]:
        say(f"Learning {code}")
        models[code] = pruned(arabic() if code == "ar" else indian(code))
    for code, model in models.items():
        write(folder / f"{code}.json.xz", vars(model))
    say("Making the table of all languages")
    stored, costs = table(models)
    write(folder / "all.json.xz", stored)
    write(folder / "all.costs.xz", costs)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else SHIPPED)
