"""The tools for Hinglish that are trained from public data once, and then cached."""

from functools import cache
from pathlib import Path

from cscore.cache import cached_folder
from cscore.catalogue import resources
from cscore.files import read_json, write_json
from cscore.fingerprints import module_digest
from cscore.models.crf import CrfSettings, CrfTagger
from cscore.models.wording.translation import Dictionary
from cscore.progress import say
from cscore.text.transliteration import DEVANAGARI_WORD, Transliterator

_ACCURACY = "accuracy.json"
_CODE = module_digest(__name__, "python-crfsuite", "regex")


@cache
def transliterator() -> tuple[Transliterator, dict[str, float]]:
    """Trained on Dakshina, with its word accuracy on Dakshina's test words."""
    train, test, words = resources.dakshina("train"), resources.dakshina("test"), usual_words()

    def build(folder: Path) -> None:
        say("Training the transliterator, once")
        model = Transliterator.train(train, words)
        model.write(folder)
        write_json(folder / _ACCURACY, model.accuracy(test))

    folder = cached_folder("transliterator", (_CODE, train, test, words), build)
    return Transliterator.read(folder), read_json(folder / _ACCURACY)


def usual_words() -> list[str]:
    """Hindi from XNLI and MUSE, and Hinglish from tweets."""
    hindi = {text for p in resources.nli_pairs("xnli_hi") for text in (p.premise, p.hypothesis)}
    hindi |= {word for _, word in resources.muse()}
    tweets = resources.sentences("enhi_phinc")
    native = [word for text in sorted(hindi) for word in DEVANAGARI_WORD.findall(text)]
    return native + [word for tweet in tweets for word in tweet.tokens if word.isalpha()]


def dictionary(target: str) -> Dictionary:
    return Dictionary.of(resources.muse(), target)


@cache
def identifier() -> CrfTagger:
    """A CRF for language ids, trained on `enhi_lid`."""
    train, settings = resources.sentences("enhi_lid"), CrfSettings()

    def build(folder: Path) -> None:
        CrfTagger.train(train, "lid", settings).write(folder)

    return CrfTagger.read(
        cached_folder("identifier", (_CODE, train, settings), build), "lid", settings
    )
