"""The tools for Hinglish that are trained from public data once, and then cached."""

from functools import cache
from pathlib import Path

from cscore.cache import cached_folder
from cscore.catalogue import resources
from cscore.fingerprints import module_digest
from cscore.models.crf import CrfSettings, CrfTagger
from cscore.models.wording.translation import Dictionary

_CODE = module_digest(__name__, "python-crfsuite", "regex")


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
