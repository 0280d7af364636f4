"""The settings that entailment models share. docs/entailment.md describes each."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from cscore.models.entailment import SpeakerSettings
from cscore.models.presets import HubRevision, ModelSource

DICTIONARY = "dictionary"
# A command line gives a list as one text with commas.
COMMAS = BeforeValidator(lambda v: [x.strip() for x in v.split(",")] if isinstance(v, str) else v)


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
