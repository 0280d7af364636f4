"""Where the stages of dvc.yaml put their outputs, relative to the workspace."""

from pathlib import Path

PARAMS = Path("params.yaml")
LOCK = Path("dvc.lock")
MODELS = Path("models")
METRICS = Path("metrics")
REFERENCE = METRICS / "reference"
PLANS = METRICS / "plans"
AUDITS = METRICS / "audit"
REFERENCE_AUDITS = METRICS / "reference_audit"
PUBLISHED = METRICS / "published.yaml"
RESULTS_PAGE = Path("docs/results.md")
# The stages that train. Each is also a key of `grid`.
TRAINING_STAGES = ("baseline", "benchmark", "single", "transfer", "selftrain", "entail")
RESULT_FOLDERS = [home / stage for home in (METRICS, REFERENCE) for stage in TRAINING_STAGES]


def plan(stage: str, name: str) -> Path:
    return PLANS / stage / f"{name}.json"


def prepared(corpus: str) -> Path:
    return Path("data/prepared") / corpus


def identified(corpus: str) -> Path:
    return Path("data/identified") / corpus


def audit(corpus: str) -> Path:
    return AUDITS / f"{corpus}.json"


def model(stage: str, cell: str) -> Path:
    return MODELS / stage / cell


def predictions(stage: str, cell: str) -> Path:
    return Path("predictions") / stage / cell


def curves(stage: str, cell: str) -> Path:
    return Path("curves") / stage / cell


def journal(stage: str, cell: str) -> Path:
    """No stage owns it, since DVC deletes a stage's outputs before it starts."""
    return Path(".resume") / stage / cell


def result(stage: str, cell: str) -> Path:
    return METRICS / stage / f"{cell}.json"


def summary(stage: str, cell: str) -> Path:
    return METRICS / "summary" / stage / f"{cell}.json"
