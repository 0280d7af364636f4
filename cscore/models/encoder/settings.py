"""What can be set on a tagger."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from cscore.errors import InputError
from cscore.settings import Precision, Settings, validated

# A branch, tag or commit of a Hub model. Training replaces it with the commit's hash.
Revision = Annotated[str | None, Field(min_length=1)]


class CrfSettings(Settings):
    kind: Literal["crf"] = "crf"
    c1: float = Field(default=0.05, ge=0)
    c2: float = Field(default=0.1, ge=0)
    iterations: int = Field(default=50, ge=1, le=100_000)


class EncoderSettings(Settings):
    kind: Literal["encoder"] = "encoder"
    source: str = Field(min_length=1)
    revision: Revision = None
    epochs: int = Field(default=5, ge=1)
    batch_size: int = Field(default=16, ge=1)
    learning_rate: float = Field(default=5e-5, gt=0, lt=1)
    max_pieces: int = Field(default=4, ge=2)
    patience: int = Field(default=3, ge=1)
    precision: Precision = "auto"
    tagging_precision: Precision = "float32"
    language: Literal["none", "input", "output"] = "none"
    front_end: Literal["pieces", "characters", "character_bert"] = "pieces"
    imitation_epochs: int = Field(default=8, ge=1)
    lexical: float = Field(default=0, ge=0, le=100)
    entity_factor: float = Field(default=1, ge=0, le=100)
    constrained: bool = False

    @property
    def pretrained(self) -> dict[str, str]:
        """The Hub ids or folders that it loads, by the setting that holds their revision."""
        return {"revision": self.source}

    def lexical_weight(self, task: str) -> float:
        return self.lexical * (self.entity_factor if task == "ner" else 1)


TaggerSettings = CrfSettings | EncoderSettings

_MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_XLMR = "FacebookAI/xlm-roberta-base"
ALIASES: dict[str, TaggerSettings] = {
    "crf": CrfSettings(),
    "minilm": EncoderSettings(source=_MINILM, learning_rate=2e-4),
    "bert": EncoderSettings(source="google-bert/bert-base-uncased"),
    "mbert": EncoderSettings(source="google-bert/bert-base-multilingual-cased"),
    "mbert_uncased": EncoderSettings(source="google-bert/bert-base-multilingual-uncased"),
    "distilmbert": EncoderSettings(source="distilbert/distilbert-base-multilingual-cased"),
    "xlmr": EncoderSettings(source=_XLMR),
    "xlmr_large": EncoderSettings(source="FacebookAI/xlm-roberta-large", learning_rate=2e-5),
    "character_bert": EncoderSettings(
        source="helboukkouri/character-bert", front_end="character_bert"
    ),
    "bytecnn_minilm": EncoderSettings(source=_MINILM, learning_rate=2e-4, front_end="characters"),
    "best": EncoderSettings(source=_XLMR, lexical=1, entity_factor=0.5, constrained=True),
}


def encoder_source(name: str) -> str:
    """The Hub id behind an encoder's alias. Any other name is one already, or a folder."""
    return str(getattr(ALIASES.get(name), "source", name))


def reads_languages(settings: TaggerSettings) -> bool:
    return isinstance(settings, EncoderSettings) and settings.language == "input"


def tagger_settings(model: str, overrides: Mapping[str, object] | None = None) -> TaggerSettings:
    """The settings of an alias, a Hub id or a folder, with some of them replaced."""
    if model.startswith("dialogue") and "/" not in model:
        raise InputError(f"{model} is an entailment model. Use it with --task nli.")
    base = ALIASES.get(model) or validated(EncoderSettings, {"source": model})
    return validated(type(base), base.model_dump() | dict(overrides or {}))
