"""The papers' own figures, from metrics/published.yaml."""

from pydantic import BaseModel, RootModel

from cscore.files import read_yaml
from cscore.settings import validated
from pipeline import layout


class Published(BaseModel):
    """`difference` says how cscore's data or protocol departs from the paper's. `models` has the
    paper's other rows, under the names of params.yaml."""

    figure: float
    source: str
    difference: str
    models: dict[str, float] = {}


def published() -> dict[str, Published]:
    path = layout.PUBLISHED
    content = read_yaml(path) if path.exists() else {}
    return validated(RootModel[dict[str, Published]], content, source=str(path)).root
