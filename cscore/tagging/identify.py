"""Language ids for sentences that lack them, from a CRF that has not seen those sentences."""

from collections.abc import Sequence

from cscore.corpus.duplicates import without_duplicates
from cscore.corpus.records import Sentence
from cscore.tagging.crf import CrfTagger
from cscore.tagging.settings import CrfSettings
from cscore.tagging.tagger import Tagger, with_languages


def language_identifier(teaching: Sequence[Sentence]) -> Tagger:
    return CrfTagger.train(teaching, "lid", CrfSettings())


def identify(sentences: Sequence[Sentence], teaching: Sequence[Sentence]) -> list[Sentence]:
    unseen = without_duplicates(teaching, of=sentences)
    return with_languages(language_identifier(unseen), sentences)
