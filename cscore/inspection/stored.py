"""The audit file: a corpus's overview, with where the corpus came from."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from cscore.files import read_versioned
from cscore.settings import SettingsError, validated

FORMAT = 1


class _Audit(BaseModel):
    corpus: str
    sample: bool
    credit: str
    licence: str
    splits: dict[str, int]
    findings: list[dict[str, Any]]


def read_audit(path: Path) -> dict[str, Any]:
    audit = read_versioned(path, FORMAT)
    try:
        validated(_Audit, audit)
    except SettingsError as error:
        raise SettingsError(error.faults, str(path)) from error
    return audit
