"""Language ids with no labels, beside Lingua's, on the test parts of three pairs.

    pip install lingua-language-detector
    python benchmarks/language_ids.py

Accuracy is over the tokens that the corpus gives one of the two languages. Lingua is limited to the
pair, and gets the better of its two ways: sections of a mixed text, and each word alone. It knows
Hindi only in Devanagari. Speed is in words a second of processor time, with the models loaded.
"""

import time
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from lingua import IsoCode639_1, LanguageDetectorBuilder

from cscore import InputWarning, Sentence
from cscore.catalogue.download import Downloads
from cscore.models.frequency import FrequencySettings, FrequencyTagger
from cscore.ready.corpora import Corpora

TESTS = {
    "trde_sagt_pos": "tr-de",
    "enes_lid": "es-en",
    "enes_miami_pos": "es-en",
    "enhi_ud_pos": "hi-en",
    "enhi_tw_pos": "hi-en",
}
Words = Sequence[str]


def by_section(lingua: Any, words: Words) -> list[str]:
    sections = lingua.detect_multiple_languages_of(" ".join(words))
    starts = accumulate((len(word) + 1 for word in words[:-1]), initial=0)
    return [code(next((s.language for s in sections if at < s.end_index), None)) for at in starts]


def by_word(lingua: Any, words: Words) -> list[str]:
    return [code(lingua.detect_language_of(word)) for word in words]


def code(language: Any) -> str:
    return language.iso_code_639_1.name.lower() if language else ""


def measured(tag: Callable[[Words], Words], gold: list[Sentence], pair: str) -> tuple[float, float]:
    started = time.process_time()
    ids = [own for sentence in gold for own in tag(sentence.tokens)]
    speed = len(ids) / (time.process_time() - started)
    truth = (own for sentence in gold for own in sentence.labels("lid"))
    right = [a == b for a, b in zip(truth, ids, strict=True) if a in pair.split("-")]
    return 100 * sum(right) / len(right), speed


def main() -> None:
    warnings.simplefilter("ignore", InputWarning)
    print("| Pair | Test part of | cscore | Lingua | Words/s | Lingua's | Ratio |")
    print("|---|---|---|---|---|---|---|")
    for name, pair in TESTS.items():
        gold = Corpora(Downloads.of_workspace()).parts(name)[1]
        ours = FrequencyTagger.train((), FrequencySettings(pair=pair))
        builder = LanguageDetectorBuilder.from_iso_codes_639_1(
            *map(IsoCode639_1.from_str, pair.split("-"))
        )
        lingua = builder.with_preloaded_language_models().build()
        score, speed = measured(lambda words, ours=ours: ours.tag([words])[0], gold, pair)
        peer, pace = max(
            measured(partial(way, lingua), gold, pair) for way in (by_section, by_word)
        )
        figures = f"{score:.1f} | {peer:.1f} | {speed:,.0f} | {pace:,.0f} | {speed / pace:.1f}"
        print(f"| {pair} | {name} | {figures} |")


if __name__ == "__main__":
    main()
