"""The papers' own figures, from metrics/published.yaml."""

from pydantic import BaseModel, RootModel

from cscore.files import parse_yaml, read_text
from cscore.settings import SettingsError, validated
from pipeline import layout


class Published(BaseModel):
    """`difference` says how cscore's data or protocol departs from the paper's."""

    figure: float
    source: str
    difference: str


def published() -> dict[str, Published]:
    if not layout.PUBLISHED.exists():
        return {}
    content = parse_yaml(read_text(layout.PUBLISHED), str(layout.PUBLISHED))
    try:
        return validated(RootModel[dict[str, Published]], content).root
    except SettingsError as error:
        raise SettingsError(error.faults, str(layout.PUBLISHED)) from error
