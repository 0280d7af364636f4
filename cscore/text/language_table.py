"""Which of all the known languages a text is in, from one table of their word models."""

import json
import lzma
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from cscore.errors import warn
from cscore.text.languages import language_name
from cscore.text.scripts import LATIN, script_of
from cscore.text.word_models import ORDER, SHIPPED, folded, is_arabizi

LogProbabilities = NDArray[np.float32]
# It stands for every language that the table lacks, and has the average spelling of the others.
UNKNOWN = "und"
STEPS_PER_NAT = 4
# The table has one language for Hindi and Urdu in Roman letters, and one for these three.
_COLUMNS = {"ur": ["ur", "hi"], "bs": ["sh"], "hr": ["sh"], "sr": ["sh"]}
_MAIN_SHARE, _MOST_WORDS = 0.75, 200
# Log priors, beside that of one language alone or with some English.
_AFTER_ENGLISH, _WITHOUT_ENGLISH = -7, -12
# Any text may hold a name or a stray word. These are the probabilities of one that is spelt as in
# no language in particular, and of one from whichever language it fits best.
_NAME, _STRAY = 0.005, 1e-7
# The notice reads this many texts. It wants this much log evidence in each, and in all together.
_SAMPLE, _TEXT_EVIDENCE, _EVIDENCE = 60, 3, 15


class LanguageTable:
    """Small copies of all word models. For each run of letters, `costs` has the negative log
    probability of its last letter in each language. ready_models/letters.py makes the files."""

    def __init__(self) -> None:
        stored = json.loads(lzma.decompress((SHIPPED / "all.json.xz").read_bytes()))
        self.codes: list[str] = list(stored["zipf"])
        self.scripts: dict[str, list[str]] = stored["scripts"]
        self.zipf: list[dict[str, int]] = list(stored["zipf"].values())
        self.unlisted = np.log(stored["unlisted"])
        self.rows = {gram: row for row, gram in enumerate(stored["grams"])}
        costs = np.frombuffer(lzma.decompress((SHIPPED / "all.costs.xz").read_bytes()), np.uint8)
        self.costs = costs.reshape(len(self.codes), -1).T.copy()
        self.english, self.arabic, self.unknown = map(self.codes.index, ("en", "ar", UNKNOWN))
        self.priors = np.full((len(self.codes),) * 2, _WITHOUT_ENGLISH, np.float32)
        self.priors[self.english] = _AFTER_ENGLISH
        self.priors[:, self.english] = 0
        french = self.codes.index("fr")  # the Maghreb mixes it as others do English
        self.priors[self.arabic, french], self.priors[french, self.arabic] = 0, _AFTER_ENGLISH
        np.fill_diagonal(self.priors, 0)
        self.log_probabilities = lru_cache(maxsize=100_000)(self._of_token)

    def languages(self, tokens: Sequence[str]) -> dict[str, float]:
        """A text's main language and any second one, with the probability that it has each."""
        fits = self._fits(tokens) + self.priors
        pairs = np.exp(fits - fits.max())
        present = (pairs.sum(0) + pairs.sum(1) - pairs.diagonal()) / pairs.sum()
        best = divmod(int(fits.argmax()), len(self.codes))
        return {self.codes[column]: min(1.0, float(present[column])) for column in best}

    def other_language(
        self, texts: Sequence[Sequence[str]], codes: Sequence[str], least_share: float
    ) -> str | None:
        """The commonest language besides `codes`, if others fit that share of the words better."""
        named = [self.codes.index(code) for code in codes]
        sample = texts[:: len(texts) // _SAMPLE + 1]
        words, evidence = Counter[str](), 0.0
        for tokens in sample:
            fits = self._fits(tokens)
            gain = (fits + self.priors).max() - fits[np.ix_(named, named)].max()
            if gain > _TEXT_EVIDENCE:
                words[next(c for c in self.languages(tokens) if c not in codes)] += len(tokens)
                evidence += gain
        is_enough = evidence > _EVIDENCE and words.total() > least_share * sum(map(len, sample))
        return words.most_common(1)[0][0] if is_enough else None

    def _fits(self, tokens: Sequence[str]) -> LogProbabilities:
        """The log likelihood of a text for each main language (row) and second one (column)."""
        words = [row for row in map(self.log_probabilities, tokens) if row is not None]
        logs = np.reshape(words[:: len(words) // _MOST_WORDS + 1], (-1, len(self.codes)))
        probabilities = np.exp(logs - logs.max(1, keepdims=True))
        probabilities += _NAME * probabilities[:, [self.unknown]] + _STRAY
        main, second = probabilities[:, :, None], probabilities[:, None, :]
        mixed = _MAIN_SHARE * main + (1 - _MAIN_SHARE) * second
        fits: LogProbabilities = np.log(mixed).sum(0)
        return fits

    def _of_token(self, token: str) -> LogProbabilities | None:
        """A word's log probability in each language. What is no word has none."""
        token = token.removeprefix("#")
        is_word = script_of(token) or is_arabizi(
            token, lambda w: self._of_word(w)[self.arabic], lambda w: self._of_word(w).max()
        )
        # The lists have the parts of a word with hyphens, and not the whole.
        parts = folded(token).replace("-", " ").split() or [""]
        return np.sum([*map(self._of_word, parts)], axis=0) if is_word else None

    def _of_word(self, word: str) -> LogProbabilities:
        marked, rows = f" {word} ", []
        for end in range(2, len(marked) + 1):
            gram = marked[max(0, end - ORDER) : end]
            while gram not in self.rows:  # the empty run is there, for letters of no language
                gram = gram[1:]
            rows.append(self.rows[gram])
        spelt = self.unlisted - self.costs[rows].sum(0) / STEPS_PER_NAT
        zipf = np.array([words.get(word, -np.inf) for words in self.zipf])
        logs: LogProbabilities = np.logaddexp(spelt, (zipf / 100 - 9) * np.log(10)).astype(
            np.float32
        )
        return logs


language_table = cache(LanguageTable)


def warn_of_other_language(texts: Sequence[Sequence[str]], pair: Sequence[str]) -> None:
    """Warn if most of these tokenized texts look like a language outside the pair, or if some are
    in Roman letters and cscore reads one of the two only in another script."""
    table = language_table()
    columns = {code: _COLUMNS.get(code, [code]) for code in pair}
    codes = [column for code in pair for column in columns[code]]
    if not set(codes) <= set(table.codes):
        return
    name = "-".join(pair)
    unread = [c for c in pair if not any(LATIN in table.scripts[k] for k in columns[c])]
    if len(unread) == 1 and table.other_language([*filter(_is_roman, texts)], codes, 0.2):
        [code], [other] = unread, set(pair) - set(unread)
        warn(
            f"Some texts in Roman letters do not look like {language_name(other)}, but {name} tags "
            f"them so, as it cannot read {language_name(code)} in Roman letters. Give it raw text "
            f"of that kind: --text {code}=FILE."
        )
    elif (found := table.other_language(texts, codes, 0.5)) == UNKNOWN:
        warn(
            f"Most of this text looks like no language that cscore knows, so do not trust the tags "
            f"of {name}. Name the text's pair, and give raw text in its language: --text CODE=FILE."
        )
    elif found:
        warn(
            f"Most of this text looks like {language_name(found)}, so do not trust the tags of "
            f"{name}. Name the text's pair, or use: cscore tag auto FILE."
        )


def _is_roman(tokens: Sequence[str]) -> bool:
    scripts = [script for script in map(script_of, tokens) if script]
    return 2 * scripts.count(LATIN) > len(scripts)
