"""The audit file: a corpus's overview, with where the corpus came from."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from cscore.files import read_versioned
from cscore.settings import validated

FORMAT = 1


class _Audit(BaseModel):
    corpus: str
    sample: bool
    credit: str
    licence: str
    splits: dict[str, int]
    findings: list[dict[str, Any]]


class _OfSentences(_Audit):
    sentences: int
    tokens: int


class _OfPairs(_Audit):
    pairs: int
    premises: int


def read_audit(path: Path) -> dict[str, Any]:
    audit = read_versioned(path, FORMAT)
    validated(_OfPairs if "pairs" in audit else _OfSentences, audit, source=str(path))
    return audit
