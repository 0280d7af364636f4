"""Language ids for sentences that lack them, from a model that has not learnt from their labels."""

from collections.abc import Sequence
from typing import Any

from cscore.data.duplicates import without_duplicates
from cscore.data.prepared import Corpus
from cscore.data.records import Sentence
from cscore.errors import InputError
from cscore.models.crf import CrfSettings, CrfTagger
from cscore.models.frequency import FrequencySettings, FrequencyTagger
from cscore.models.tagger import with_languages
from cscore.tasks.tagging import LID


def language_identifier(teaching: Sequence[Sentence]) -> CrfTagger:
    return CrfTagger.train(teaching, "lid", CrfSettings())


def identify(
    sentences: Sequence[Sentence], teacher: Corpus[Sentence]
) -> tuple[list[Sentence], dict[str, Any]]:
    """The sentences with language ids, and the identifier's record. It learns from the teacher's
    first fold, cleared of the sentences, and is measured on that fold's test part."""
    name = teacher.info.name
    if not (teacher.positions and all(getattr(item, "lang", None) for item in teacher.items)):
        raise InputError(f"{name} cannot teach language ids. Name a tagging corpus that has them.")
    [fold] = teacher.folds(1)
    teaching = without_duplicates(fold.train + fold.dev, of=sentences)
    if not teaching:
        raise InputError(f"{name} holds only the sentences that need ids. Name another corpus.")
    identifier = language_identifier(teaching)
    test = without_duplicates(fold.test, of=teaching)
    record = {
        "corpus": name,
        "trained_on": len(teaching),
        "cleared": len(fold.train) + len(fold.dev) - len(teaching),
        "n": sum(len(sentence.tokens) for sentence in test),
        "accuracy": LID.score(test, identifier.predict(test)),
    }
    return with_languages(identifier, sentences), record


def identify_pair(
    sentences: Sequence[Sentence], pair: str
) -> tuple[list[Sentence], dict[str, Any]]:
    """As `identify`, from the pair's word lists and each language's share of these sentences."""
    identifier = FrequencyTagger.train(sentences, FrequencySettings(pair=pair))
    return with_languages(identifier, sentences), {"pair": "-".join(identifier.lexicon.models)}


def describe(record: dict[str, Any]) -> str:
    if "pair" in record:
        return f"Language ids are predicted from the word lists of {record['pair']}."
    measured = record["accuracy"]
    return f"Language ids are predicted by a CRF trained on {record['corpus']}" + (
        f", {100 * measured:.1f}% right on its held-out tokens." if measured is not None else "."
    )
