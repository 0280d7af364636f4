"""`auto`: language ids with no pair to name."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cscore.data.records import SCRIPTS, Sentence
from cscore.errors import InputError
from cscore.models.frequency import SURE, FrequencySettings, in_context
from cscore.models.tagger import SentenceModel
from cscore.text.language_table import UNKNOWN, language_table
from cscore.text.languages import NEUTRAL
from cscore.text.scripts import LATIN, script_of

AUTO = "auto"


@dataclass(frozen=True)
class AutoTagger(SentenceModel[FrequencySettings]):
    """Finds each text's one or two languages, and then tags it as their pair would. It also puts
    each token's script into the sentence's `extra`."""

    task: str = "lid"
    settings: FrequencySettings = field(default_factory=FrequencySettings)

    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        return [_tagged(sentence, confidence) for sentence in sentences]

    def write(self, folder: Path) -> None:
        raise InputError('auto comes with cscore and needs no folder. Use cscore.load("auto").')


def _tagged(sentence: Sentence, confidence: bool) -> Sentence:
    words = _identified(sentence.tokens)
    tagged = sentence.with_predictions("lid", [code for code, _, _ in words])
    scripts = [script for _, script, _ in words]
    tagged = replace(tagged, extra={**(sentence.extra or {}), SCRIPTS: scripts})
    if not confidence:
        return tagged
    probabilities = tuple(round(probability, 4) for _, _, probability in words)
    return replace(tagged, confidence={**(sentence.confidence or {}), "lang": probabilities})


def _identified(tokens: Sequence[str]) -> list[tuple[str, str, float]]:
    """Each token's language, its script, and the probability of that language. A language that
    the text is less likely to have than not is unknown."""
    table = language_table()
    found = table.languages(tokens)
    # A single English word is too little to count as a second language, and must still be found.
    first, second = [*found, "en"][:2]
    present = {"en": 1.0} | found
    a, b = table.codes.index(first), table.codes.index(second)
    log_odds = [
        None if logs is None else max(-SURE, min(SURE, float(logs[a] - logs[b])))
        for logs in map(table.log_probabilities, tokens)
    ]
    words = []
    for token, of_first in zip(tokens, in_context(log_odds), strict=True):
        script = script_of(token.removeprefix("#"))
        if of_first is not None and not script and "ar" in found:  # such as `3ayez`
            script = LATIN
        if of_first is None or not script:
            words.append((NEUTRAL, NEUTRAL, 1.0))
            continue
        code = first if of_first >= 0.5 else second
        probability = present[code] * (1 if first == second else max(of_first, 1 - of_first))
        if code != UNKNOWN and script not in table.scripts[code]:
            code, probability = UNKNOWN, 1.0
        elif code != UNKNOWN and present[code] < 0.5:
            code, probability = UNKNOWN, 1 - present[code]
        words.append((code, script, probability))
    return words
