"""`pair`: an encoder fine-tuned on dialogues, with any technique of Chakravarthy et al."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from cscore.catalogue.entries import CATALOGUE
from cscore.data.prepared import POOL
from cscore.models.entailment import COMMAS, RewritingSettings
from cscore.models.kind import Kind, Model, Training
from cscore.settings import Precision

_Extra = Annotated[str, Field(pattern=r"^(snli|mpe|xnli_en|xnli_hi)(:[1-9]\d*)?$")]


def _pool(name: str) -> str:
    pools = [known for known, source in CATALOGUE.items() if source.task == POOL]
    if name not in pools:
        raise ValueError(f"{name} is none of {', '.join(pools)}; for other text, use cscore adapt")
    return name


class PairSettings(RewritingSettings):
    """docs/entailment.md describes each setting."""

    kind: Literal["pair"] = "pair"
    architecture: Literal["pair", "utterances"] = "pair"
    epochs: int = Field(default=6, ge=1)
    batch_size: int = Field(default=8, ge=1)
    learning_rate: float = Field(default=1e-5, gt=0, lt=1)
    early_stopping: bool = True
    patience: int = Field(default=3, ge=1)
    precision: Precision = "auto"
    top_layers: int | None = Field(default=None, ge=1)
    turns: int | None = Field(default=None, ge=1)
    restate: bool = False
    features: float = Field(default=0, ge=0)
    max_length: int = Field(default=256, ge=32)
    long_premise: Literal["choose", "window"] = "choose"
    adapt: Annotated[list[Annotated[str, AfterValidator(_pool)]], COMMAS] = Field(default=[])
    adapt_epochs: int = Field(default=1, ge=1)
    adapt_sentences: int | None = Field(default=None, ge=20)
    translated: Literal["replace", "add"] = "replace"
    hide: Literal["nothing", "speakers", "hindi"] = "nothing"
    extra: Annotated[list[_Extra], COMMAS] = Field(default=[])
    extra_pairs: int = Field(default=4000, ge=1)
    extra_selection: Literal["random", "similar"] = "random"
    extra_order: Literal["mixed", "first"] = "mixed"

    @model_validator(mode="after")
    def _utterances_read_every_turn(self) -> Self:
        if self.architecture == "utterances" and self.turns:
            raise ValueError("architecture: utterances reads every turn, so turns must be null")
        return self

    @property
    def pools(self) -> list[str]:
        return self.adapt

    @property
    def uses_dev(self) -> bool:
        return self.early_stopping


def fit(training: Training, settings: PairSettings) -> Model[PairSettings]:
    from cscore.models.entailment.fine_tuning import PairModel

    return PairModel.train(training, settings)


def load(folder: Path, _task: str, settings: PairSettings, device: str) -> Model[PairSettings]:
    from cscore.models.entailment.fine_tuning import PairModel

    return PairModel.read(folder, settings, device)


KIND = Kind(PairSettings, ("nli",), fit, load, fine_tunes=True, caches=True)
