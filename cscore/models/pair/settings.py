"""What can be set on an entailment model. docs/entailment.md describes each setting."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from cscore.catalogue.entries import CATALOGUE
from cscore.errors import InputError
from cscore.models.encoder.settings import ALIASES as TAGGERS
from cscore.models.encoder.settings import Revision, encoder_source
from cscore.settings import Precision, Settings, validated

DICTIONARY = "dictionary"
# A command line gives a list as one text with commas.
_COMMAS = BeforeValidator(lambda v: [x.strip() for x in v.split(",")] if isinstance(v, str) else v)


def _pool(name: str) -> str:
    pools = [known for known, source in CATALOGUE.items() if source.task == "pool"]
    if name not in pools:
        raise ValueError(f"{name} is none of {', '.join(pools)}; for other text, use cscore adapt")
    return name


class SpeakerSettings(Settings):
    """The augmentations with speakers' names."""

    rename: bool = False
    swap: bool = False
    augmented_weight: float = Field(default=0.5, gt=0)
    balance: bool = True


class RewritingSettings(Settings):
    """How a pair is rewritten before a model reads it."""

    script: Literal["roman", "devanagari"] = "roman"
    translate: Literal["none", "hi", "en"] = "none"
    translator: str = Field(default=DICTIONARY, min_length=1)
    translator_revision: Revision = None
    prompt: str = ""

    @model_validator(mode="after")
    def _translator_is_used(self) -> Self:
        if self.translate == "none" and (self.translator != DICTIONARY or self.prompt):
            raise ValueError("a translator needs translate: hi or en")
        if self.translator_revision and "translator_revision" not in self.pretrained:
            raise ValueError("translator_revision needs a Hub model as translator")
        return self

    @property
    def pretrained(self) -> dict[str, str]:
        """The Hub ids or folders that it loads, by the setting that holds their revision."""
        by_model = self.translator != DICTIONARY and not self.supplied
        return {"translator_revision": self.translator} if by_model else {}

    @property
    def supplied(self) -> Path | None:
        """The file of translations, where the translator is one."""
        path = Path(self.translator)
        return path if path.suffix.lower() in (".csv", ".tsv") else None


class _Pretrained(SpeakerSettings, RewritingSettings):
    source: str
    revision: Revision = None

    @property
    def pretrained(self) -> dict[str, str]:
        return {"revision": self.source} | super().pretrained


class DialogueSettings(SpeakerSettings):
    kind: Literal["dialogue"] = "dialogue"
    c: float = Field(default=0.02, gt=0)


class PairSettings(_Pretrained):
    kind: Literal["pair"] = "pair"
    source: Annotated[str, Field(min_length=1), AfterValidator(encoder_source)]
    architecture: Literal["pair", "utterances"] = "pair"
    epochs: int = Field(default=6, ge=1)
    batch_size: int = Field(default=8, ge=1)
    learning_rate: float = Field(default=1e-5, gt=0, lt=1)
    early_stopping: bool = True
    patience: int = Field(default=3, ge=1)
    precision: Precision = "auto"
    max_length: int = Field(default=256, ge=32)
    long_premise: Literal["choose", "window"] = "choose"
    adapt: Annotated[list[Annotated[str, AfterValidator(_pool)]], _COMMAS] = []  # noqa: RUF012
    adapt_epochs: int = Field(default=1, ge=1)
    adapt_sentences: int | None = Field(default=None, ge=20)
    translated: Literal["replace", "add"] = "replace"
    hide: Literal["nothing", "speakers", "hindi"] = "nothing"
    extra: Annotated[
        list[Annotated[str, Field(pattern=r"^(snli|mpe|xnli_en|xnli_hi)(:[1-9]\d*)?$")]], _COMMAS
    ] = []  # noqa: RUF012
    extra_pairs: int = Field(default=4000, ge=1)
    extra_selection: Literal["random", "similar"] = "random"
    extra_order: Literal["mixed", "first"] = "mixed"


class StackSettings(_Pretrained):
    kind: Literal["stack"] = "stack"
    source: str = Field(default="MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", min_length=1)
    turns: Annotated[list[Annotated[int, Field(ge=1)]], _COMMAS] = Field(default=[1], min_length=1)
    restate: bool = True
    script: Literal["roman", "devanagari"] = "devanagari"
    c: float = Field(default=0.02, gt=0)


EntailmentSettings = DialogueSettings | PairSettings | StackSettings
KINDS: dict[str, type[EntailmentSettings]] = {
    "dialogue": DialogueSettings,
    "pair": PairSettings,
    "stack": StackSettings,
}


ALIASES: dict[str, EntailmentSettings] = {
    "dialogue": DialogueSettings(),
    "dialogue_speakers": DialogueSettings(rename=True, swap=True, balance=False),
    "best": StackSettings(),
    "minilm": PairSettings(source="minilm", learning_rate=5e-5),
    "mod_mbert": PairSettings(source="mbert", adapt=["enhi_scenes", "enhi_phinc"]),
}


def entailment_settings(
    model: str, overrides: Mapping[str, object] | None = None
) -> EntailmentSettings:
    """The settings of an alias, a Hub id or a folder, with some of them replaced."""
    pieces = getattr(TAGGERS.get(model), "front_end", None) == "pieces"
    if model in TAGGERS and not pieces:
        raise InputError(f"{model!r} is no entailment model. Use dialogue, best or an encoder.")
    base = ALIASES.get(model) or validated(PairSettings, {"source": model})
    return validated(type(base), base.model_dump() | dict(overrides or {}))
