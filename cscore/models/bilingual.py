"""`bilingual`: a CRF that also knows the words of its two languages, in either script.

Stored models hold weights by feature name, so a change to what a name means needs a new
model format.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import permutations, zip_longest
from pathlib import Path
from typing import Any, Literal

from cscore.data.records import Sentence
from cscore.models.crf import (
    CrfSettings,
    CrfTagger,
    SentenceFeatures,
    sentence_features,
    trained_weights,
)
from cscore.models.frequency import FrequencySettings, FrequencyTagger, Lexicon
from cscore.models.kind import Kind
from cscore.models.tagger import Words
from cscore.progress import track
from cscore.text.romanisation import INDIC, romanised
from cscore.text.scripts import script_of, usual_scripts
from cscore.text.word_models import folded

_GUIDE = "guide.crfsuite"
# Which of these a word's stem also takes, by the word list, tells its class.
_ENDINGS = {
    "en": "- e s 's ed ing ly er est ness",
    "hi": "- a e i o on na ne ta te ti kar ega enge iye",
    "es": "- a e o s as es os an en ar er ir ando iendo ado ido aba ía ó mente",
}
_PLAIN_SIGNS = str.maketrans("¿¡“”‘’", "?!\"\"''")


class BilingualSettings(CrfSettings):
    """`sgd` is several times as quick on a large corpus. CRFsuite shuffles for it with no seed, so
    two runs may differ a little."""

    kind: Literal["bilingual"] = "bilingual"  # type: ignore[assignment]
    pair: str | None = None
    sgd: bool = False

    def optimiser(self) -> tuple[str, dict[str, float]]:
        if not self.sgd:
            return super().optimiser()
        calibration = {"eta": 0.02, "candidates": 1, "samples": 200, "max_trials": 2}
        rate = {f"calibration.{key}": value for key, value in calibration.items()}
        return "l2sgd", rate | {"c2": self.c2, "feature.minfreq": 1}


@dataclass(frozen=True)
class BilingualTagger(CrfTagger):
    """A CRF that reads every word in Roman letters. A stored entity tagger may have a `guide`: the
    weights of a part-of-speech tagger of this kind, whose tags it also sees."""

    lexicon: Lexicon = field(repr=False)
    guide: bytes = field(default=b"", repr=False)

    @classmethod
    def fit(
        cls, train: Sequence[Sentence], task: Any, settings: BilingualSettings
    ) -> "BilingualTagger":
        lexicon = Lexicon.of(settings.pair, {}, train)
        scripts = lexicon.scripts | usual_scripts(word for s in train for word in s.tokens)
        model = cls(task, settings, b"", lexicon, scripts=scripts)
        rows = model.features([s.tokens for s in train])
        return replace(model, weights=trained_weights(train, rows, task, settings))

    @classmethod
    def read(cls, folder: Path, task: Any, settings: CrfSettings) -> "BilingualTagger":
        weights = CrfTagger.read(folder, task, settings).weights
        return cls(task, settings, weights, Lexicon.read(folder), (folder / _GUIDE).read_bytes())

    def write(self, folder: Path) -> None:
        super().write(folder)
        self.lexicon.write(folder)
        (folder / _GUIDE).write_bytes(self.guide)

    def features(self, sentences: Words) -> Iterator[SentenceFeatures]:
        guide = replace(self, task="pos", weights=self.guide, guide=b"", scripts=None)
        guided = guide.tag(sentences) if self.guide else ()
        for words, tags in zip_longest(track(sentences, "words"), guided):
            rows, around = self._features(words), ["", *(tags or ()), ""]
            for i, tag in enumerate(tags or ()):
                rows[i][f"pos={tag}"] = 2
                rows[i][f"-1pos={around[i]} {tag}"] = rows[i][f"+1pos={tag} {around[i + 2]}"] = 1
            yield rows

    def _features(self, words: Sequence[str]) -> SentenceFeatures:
        roman = [romanised(word).translate(_PLAIN_SIGNS) for word in words]
        forms = ["", *map(str.lower, roman), ""]
        probabilities = FrequencyTagger("lid", _FREQUENCY, self.lexicon).probabilities(words)
        languages = ["", *("-" if p is None else str(round(4 * p)) for p in probabilities), ""]
        case = _case(words)
        lean = self.task == "lid"
        rows = [dict[str, float]() for _ in words] if lean else sentence_features(roman)
        for i, (word, row) in enumerate(zip(words, rows, strict=True)):
            left, form, right = forms[i : i + 3]
            language = languages[i + 1]
            shape = f"{word[:1].isupper():d}{word.isupper():d}{i == 0:d}{case}"
            row.update(_known(self.lexicon, word, lean))
            row[f"side={language}"] = row[f"sides={languages[i]} {language} {languages[i + 2]}"] = 1
            row[f"case={shape}"] = row[f"case,side={shape} {language}"] = 1
            row[f"word,side={form} {language}"] = row[f":word={form}"] = 1
            row[f":case={shape}"] = row[f":side={language}"] = 1
            if lean:
                row[f"-1={left}"] = row[f"+1={right}"] = 0.5
            else:
                row[f"-1suffix={left[-2:]} {languages[i]}"] = row[f"+1suffix={right[-2:]}"] = 1
                row[f"suffix,side={form[-2:]} {language}"] = 1
                # Among Hindi words, `meeting` is a noun.
                row[f"suffix,sides={form[-2:]} {language} {languages[i + 2]}"] = 2
        return rows


_FREQUENCY = FrequencySettings()


def _case(words: Sequence[str]) -> int:
    """How much a capital can tell: 0 if no later word has one, 1 if some do, 2 if most do."""
    later = [word[0].isupper() for word in words[1:] if script_of(word)]
    return any(later) + (2 * sum(later) > len(later))


@lru_cache(maxsize=50_000)
def _known(lexicon: Lexicon, word: str, spelling: bool) -> dict[str, float]:
    listed, log_odds = folded(word), lexicon.log_odds(word)
    form = folded(romanised(word)) if INDIC.match(word) else listed
    zipf = [model.zipf.get(listed, 0) // 100 for model in lexicon.models.values()]
    names = [
        f"script={script_of(word) or word[:1] * (word[:1] in '@#') or word[:1].isdigit()}",
        f"written={word[:40].lower()}",
        f"zipf={zipf}",
        f"zipf,case={max(zipf)} {word[:1].isupper()}",
        f"odds={None if log_odds is None else max(-6, min(6, round(log_odds / 2)))}",
    ]
    if INDIC.match(word):  # in the other language's list, it is a name or a loan
        names += [f"roman {c}={m.zipf.get(form, 0) // 70}" for c, m in lexicon.models.items()]
    if spelling:
        names += [f"word={form}", *(f"{n}={form[:n]}" for n in (2, 4))]
        names += [f"-{n}={form[-n:]}$" for n in (2, 3)]
    elif log_odds is not None:
        leanings = log_odds, -log_odds
        for (code, model), leaning in zip(lexicon.models.items(), leanings, strict=True):
            names += _relatives(form, code, model.zipf) if leaning > -1 else []
    return dict.fromkeys(names, 1)


def _relatives(word: str, code: str, zipf: Mapping[str, int]) -> Iterator[str]:
    """Each swap of endings that gives a listed word, and whether that one is about as common."""
    endings = [ending.strip("-") for ending in _ENDINGS.get(code, "").split()]
    for old, new in permutations(endings, 2):
        if word.endswith(old) and len(stem := word.removesuffix(old)) > 2:
            gap = zipf.get(word, 0) - zipf.get(stem + new, -1000)
            if gap < 170:
                yield f"{code}:{old}>{new} {gap < 60:d}"


KIND: Kind[Any] = Kind(
    BilingualSettings,
    ("pos", "ner", "lid"),
    lambda training, settings: BilingualTagger.fit(training.train, training.task.name, settings),
    lambda folder, task, settings, _device: BilingualTagger.read(folder, task, settings),
    one_core=True,
)
