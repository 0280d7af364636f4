"""What entailment models share: settings, probes, and training on altered copies of the pairs.

The copies are the speaker-name augmentations of Chakravarthy, Umapathy and Black (2020), section 4.
"""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from cscore.data.records import CONTRADICTION, ENTAILMENT, Pair, Verdict
from cscore.data.splits import FOLD_SEED
from cscore.models.kind import SWAPPED, Model, ModelSettings, S, Training
from cscore.models.presets import HubRevision, ModelSource
from cscore.tasks.entailment import EVERYDAY, everyday_pairs
from cscore.text.speakers import mentions, name_key, replace_names, speakers_of, traded
from cscore.text.turns import Turn, format_turns, parse_turns

DICTIONARY = "dictionary"
# A command line gives a list as one text with commas.
COMMAS = BeforeValidator(lambda v: [x.strip() for x in v.split(",")] if isinstance(v, str) else v)


class SpeakerSettings(ModelSettings):
    rename: bool = False
    swap: bool = False
    augmented_weight: float = Field(default=0.5, gt=0)
    balance: bool = True


class RewritingSettings(SpeakerSettings):
    """A pretrained model, and how a pair is rewritten before that reads it."""

    script: Literal["roman", "devanagari"] = "roman"
    translate: Literal["none", "hi", "en"] = "none"
    translator: str = Field(default=DICTIONARY, min_length=1)
    translator_revision: HubRevision = None
    prompt: str = ""
    source: ModelSource
    revision: HubRevision = None

    @model_validator(mode="after")
    def _translator_is_used(self) -> Self:
        if self.translate == "none" and (self.translator != DICTIONARY or self.prompt):
            raise ValueError("a translator needs translate: hi or en")
        if self.translator_revision and "translator_revision" not in self.pretrained:
            raise ValueError("translator_revision needs a Hub model as translator")
        return self

    @property
    def pretrained(self) -> dict[str, str]:
        by_model = self.translator != DICTIONARY and not self.supplied
        return {"revision": self.source} | (
            {"translator_revision": self.translator} if by_model else {}
        )

    @property
    def user_files(self) -> dict[str, str]:
        return {"translator": self.translator} if self.supplied else {}

    @property
    def supplied(self) -> Path | None:
        """The file of translations, where the translator is one."""
        path = Path(self.translator)
        return path if path.suffix.lower() in (".csv", ".tsv") else None


class EntailmentModel(Model[S]):
    def probes(self, test: Sequence[Pair]) -> dict[str, list[Verdict]]:
        """Verdicts on role swaps and everyday pairs, which supplied translations do not cover."""
        if getattr(self.settings, "supplied", None):
            return {}
        swaps = swapped_copies(test, random.Random(FOLD_SEED))
        return {SWAPPED: self.predict(swaps), EVERYDAY: self.predict(everyday_pairs())}


def augmented(
    pairs: Sequence[Pair], settings: SpeakerSettings, training: Training
) -> tuple[list[Pair], list[float]]:
    """The pairs and their copies, with each one's weight in the loss.
    Copies are made in training, from `pairs` alone, so none can reach dev or test."""
    rng = random.Random(training.seed)
    copies = renamed_copies(pairs, rng) if settings.rename else []
    copies += swapped_copies(pairs, rng) if settings.swap else []
    weights = np.array([1.0] * len(pairs) + [settings.augmented_weight] * len(copies))
    labels = np.array([pair.label if settings.balance else "" for pair in [*pairs, *copies]])
    # Swaps add only contradictions; `balance` gives the labels equal mass again.
    groups = [labels == label for label in np.unique(labels)]
    for group in groups:
        weights[group] *= len(pairs) / len(groups) / weights[group].sum()
    return [*pairs, *copies], weights.tolist()


def renamed_copies(pairs: Sequence[Pair], rng: random.Random) -> list[Pair]:
    """Each pair with all its speakers renamed throughout, after speakers of the other pairs."""
    names = speakers_of(turn for pair in pairs for turn in parse_turns(pair.premise))
    copies = []
    for pair in pairs:
        turns = parse_turns(pair.premise)
        speakers = speakers_of(turns)
        present = f" {name_key(pair.premise)} {name_key(pair.hypothesis)} "
        free = [name for key, name in names.items() if f" {key} " not in present]
        if not speakers or len(free) < len(speakers):
            continue
        new = dict(zip(speakers, rng.sample(free, len(speakers)), strict=True))
        spoken = [Turn(new.get(name_key(t.speaker), ""), replace_names(t.text, new)) for t in turns]
        hypothesis = replace_names(pair.hypothesis, new)
        copies.append(Pair(f"{pair.id}-renamed", format_turns(spoken), hypothesis, pair.label))
    return copies


def swapped_copies(pairs: Sequence[Pair], rng: random.Random) -> list[Pair]:
    """A contradiction from each entailment that names a speaker: that one trades with another."""
    copies = []
    for pair in pairs:
        speakers = speakers_of(parse_turns(pair.premise))
        named = [key for key in mentions(pair.hypothesis, speakers) if key in speakers]
        if pair.label != ENTAILMENT or not named or len(speakers) < 2:
            continue
        subject = named[0]
        other = rng.choice([key for key in speakers if key != subject])
        hypothesis = traded(pair.hypothesis, speakers, subject, other)
        copies.append(Pair(f"{pair.id}-{SWAPPED}", pair.premise, hypothesis, CONTRADICTION))
    return copies
