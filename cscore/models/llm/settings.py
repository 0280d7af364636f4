"""The settings of a language model. None of them is an address or a key."""

from typing import Literal

from pydantic import Field

from cscore.models.kind import ModelSettings


class LlmSettings(ModelSettings):
    """docs/other-systems.md describes each. Training fills in an empty `prompt`."""

    kind: Literal["llm"] = "llm"
    name: str = Field(min_length=1)
    prompt: str = ""
    examples: int = Field(default=8, ge=0, le=1000)
    structured: bool = True
    temperature: float = Field(default=0, ge=0, le=2)
    reasoning_effort: str | None = None
    max_tokens: int | None = Field(default=None, ge=1)
    concurrency: int = Field(default=4, ge=1, le=256)
    timeout: float = Field(default=120, gt=0)
    retries: int = Field(default=5, ge=0, le=100)
