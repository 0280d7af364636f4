"""Language ids with no labels, beside Lingua's, on text that chose nothing and taught nothing.

    pip install lingua-language-detector
    python -m benchmarks.language_ids

The first table is over the tokens that have one of the pair's two languages. Lingua is limited to
the pair, and gets the better of its two ways: sections of a mixed text, and each word alone.

The second is over posts of six words or more. Where words have gold ids, a third of them must be of
the language; raw comments are left out only if their corpus marks them as another language's.
`auto` is right if it names the language, and no other but English or the pair's second. Hindi and
Urdu in Roman letters count as one. Lingua chooses among cscore's languages, and is right if the
language is its likeliest besides the pair's second. It knows the Indian languages only in their own
scripts, and Kannada and Malayalam not at all.

Speed is in words a second of processor time, with the models loaded.
"""

import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any

from lingua import IsoCode639_1, Language, LanguageDetectorBuilder

import cscore
from cscore import InputWarning, Sentence
from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.models.frequency import FrequencySettings, FrequencyTagger
from cscore.text.languages import NEUTRAL, language_code
from cscore.text.scripts import LATIN, script_of
from cscore.text.word_models import listed
from ready_models.comments import comments, rows

CORPORA = {
    "trde_sagt_pos": "tr-de",
    "enes_lid": "es-en",
    "enes_miami_pos": "es-en",
    "enhi_ud_pos": "hi-en",
    "enhi_tw_pos": "hi-en",
    "enbn_icon_pos": "bn-en",
    "ente_icon_pos": "te-en",
    "arfr_arabizi_pos": "ar-fr",
}
SAMPLED = ("ta", "kn", "ml", "ur")
SAMPLES = Path(__file__).with_name("language_id_samples.txt")
FEWEST_POSTS = 30
Tokens = Sequence[str]
# A name, the pair's two codes, and the sentences.
Test = tuple[str, list[str], list[Sentence]]


def labelled_tests() -> Iterator[Test]:
    for name, pair in CORPORA.items():
        [fold] = prepare(name, CATALOGUE[name], Downloads.of_workspace()).folds(1)
        yield name, pair.split("-"), fold.test
    marathi = rows("l3cube-pune/MarathiNLP", "*/lid_eval.csv")[1:]
    yield "MeLID", ["mr", "en"], sentences(marathi)
    # The sentences with odd numbers are its dev part. A corrected label overrides the first.
    tagalog = rows("angele34/PinoyBot", "*")[1:]
    even = [[row[1], row[2], row[6] or row[3]] for row in tagalog if int(row[1]) % 2 == 0]
    yield "PinoyBot", ["tl", "en"], sentences(even)


def sentences(words: list[list[str]]) -> list[Sentence]:
    """From rows of a sentence's id, a word and its label."""
    found = []
    for name, group in groupby(words, lambda row: row[0]):
        _, tokens, labels = zip(*group, strict=True)
        found.append(Sentence(name, tokens, tuple(map(language_code, labels))))
    return found


def sample(code: str) -> Test:
    by_id = {sentence.id: sentence for sentence in comments(code, "test")}
    codes = {"l": code, "e": "en", "-": NEUTRAL}
    lines = [line.split() for line in SAMPLES.read_text().splitlines() if line.startswith(code)]
    gold = [by_id[name].with_labels("lid", map(codes.get, marks)) for _, name, marks in lines]
    return "comments, model-labelled", [code, "en"], gold


def detector(codes: Sequence[str]) -> Any:
    """Lingua for those of the languages that it knows, or None if they are fewer than two."""
    known = {code_of(language) for language in Language.all()}.intersection(codes)
    if len(known) < 2:
        return None
    builder = LanguageDetectorBuilder.from_iso_codes_639_1(*map(IsoCode639_1.from_str, known))
    return builder.with_preloaded_language_models().build()


def by_section(lingua: Any, words: Tokens) -> list[str]:
    sections = lingua.detect_multiple_languages_of(" ".join(words))
    starts = accumulate((len(word) + 1 for word in words[:-1]), initial=0)
    return [code_of(next((s.language for s in sections if i < s.end_index), None)) for i in starts]


def by_word(lingua: Any, words: Tokens) -> list[str]:
    return [code_of(lingua.detect_language_of(word)) for word in words]


def code_of(language: Any) -> str:
    return language.iso_code_639_1.name.lower() if language else ""


def timed(tag: Callable[[Tokens], Tokens], posts: list[Sentence]) -> tuple[list[Tokens], float]:
    started = time.process_time()
    answers = [tag(post.tokens) for post in posts]
    return answers, sum(len(post.tokens) for post in posts) / (time.process_time() - started)


def measured(tag: Callable[[Tokens], Tokens], gold: list[Sentence], pair: Tokens) -> list[float]:
    """Accuracy, the recall of each language, and speed."""
    answers, speed = timed(tag, gold)
    truth = [code for sentence in gold for code in sentence.labels("lid")]
    predicted = [code for answer in answers for code in answer]
    total = Counter(code for code in truth if code in pair)
    right = Counter(a for a, b in zip(truth, predicted, strict=True) if a == b and a in pair)
    recalls = [100 * right[code] / total[code] for code in pair]
    return [100 * right.total() / total.total(), *recalls, speed]


def by_auto(auto: Any, pair: Tokens, words: Tokens) -> list[str]:
    [tagged] = auto.annotate([Sentence("1", tuple(words))])
    return ["ur" if code == "hi" and "ur" in pair else code for code in tagged.written("lang")]


def word_row(auto: Any, name: str, pair: list[str], gold: list[Sentence]) -> list[str]:
    ours = FrequencyTagger.train((), FrequencySettings(pair="-".join(pair)))
    accuracy, first, second, speed = measured(lambda words: ours.tag([words])[0], gold, pair)
    tokens = sum(code in pair for sentence in gold for code in sentence.labels("lid"))
    unnamed = measured(partial(by_auto, auto, pair), gold, pair)[0]
    scores = [f"{score:.1f}" for score in (first, second, (first + second) / 2, accuracy, unnamed)]
    peer = ["", ""]
    if lingua := detector(pair):
        best = max(measured(partial(way, lingua), gold, pair) for way in (by_section, by_word))
        peer = [f"{best[0]:.1f}", f"{speed / best[-1]:.1f}"]
    return ["-".join(pair), name, f"{tokens:,}", *scores, *peer]


def long_posts(posts: list[Sentence], code: str, roman: bool) -> Iterator[Sentence]:
    for post in posts:
        scripts = [script for script in map(script_of, post.tokens) if script]
        is_in_language = (
            3 * post.lang.count(code) >= len(scripts)
            if post.lang
            else not (post.label or "").startswith("not-")
        )
        if len(scripts) >= 6 and is_in_language and roman == (set(scripts) == {LATIN}):
            yield post


def post_row(auto: Any, lingua: Any, pair: list[str], posts: list[Sentence]) -> list[str]:
    def likeliest(words: Tokens) -> list[str]:
        ranked = lingua.compute_language_confidence_values(" ".join(words))
        codes = [code_of(guess.language) for guess in ranked[:2] if guess.value]
        return [code for code in codes if code != pair[1]][:1]

    allowed, scores, speeds = {*pair, "en", NEUTRAL}, [], []
    for tag in (partial(by_auto, auto, pair), likeliest):
        answers, speed = timed(tag, posts)
        right = sum(pair[0] in answer and set(answer) <= allowed for answer in answers)
        scores.append(f"{100 * right / len(posts):.1f}")
        speeds.append(f"{speed:,.0f}")
    return [f"{len(posts):,}", *scores, *speeds]


def show(*cells: str, header: bool = False) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
    if header:
        print("|---" * len(cells) + "|")


def main() -> None:
    warnings.simplefilter("ignore", InputWarning)
    auto, tests = cscore.load("auto"), list(labelled_tests())
    auto("It loads its table at the first text.")
    lingua = detector(listed())
    raw = [("comments", [code, "en"], comments(code, "test")) for code in ("hi", *SAMPLED)]
    # The posts come first, so that `auto` is timed on words that it has not yet met.
    show("Language", "Test", "Posts", "`auto`", "Lingua", "Tokens/s", "Lingua's", header=True)
    for name, pair, every_post in tests + raw:
        for roman, title in ((True, name), (False, f"{name} with other scripts")):
            posts = list(long_posts(every_post, pair[0], roman))
            if len(posts) >= FEWEST_POSTS:
                show(pair[0], title, *post_row(auto, lingua, pair, posts))
    print()
    figures = "First's recall", "Second's", "Mean", "Accuracy", "`auto`'s", "Lingua's"
    show("Pair", "Test", "Tokens", *figures, "Speed over Lingua's", header=True)
    for test in [*tests, *map(sample, SAMPLED)]:
        show(*word_row(auto, *test))


if __name__ == "__main__":
    main()
