"""What can be set on an encoder. docs/models.md describes each setting."""

from typing import Literal, Self

from pydantic import Field, model_validator

from cscore.models.kind import ModelSettings
from cscore.models.sources import Revision, Source
from cscore.settings import Precision


class EncoderSettings(ModelSettings):
    kind: Literal["encoder"] = "encoder"
    source: Source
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
    top_layers: int | None = Field(default=None, ge=1)

    @model_validator(mode="after")
    def _frozen_layers_read_pieces_alone(self) -> Self:
        if self.top_layers and (self.language, self.front_end) != ("none", "pieces"):
            raise ValueError("top_layers needs language: none and front_end: pieces")
        return self

    @property
    def uses_dev(self) -> bool:
        return True

    @property
    def pretrained(self) -> dict[str, str]:
        return {"revision": self.source}

    def lexical_weight(self, task: str) -> float:
        return self.lexical * (self.entity_factor if task == "ner" else 1)
