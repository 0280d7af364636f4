"""Where the stages of dvc.yaml put their outputs, relative to the workspace."""

from pathlib import Path

PARAMS = Path("params.yaml")
OWN_PROFILES = Path("profiles.yaml")
LOCK = Path("dvc.lock")
PREPARED = Path("data/prepared")
MODELS = Path("models")
METRICS = Path("metrics")
REFERENCE = METRICS / "reference"
PLANS = METRICS / "plans"
PREPARE_PLAN = PLANS / "prepare.json"
AUDIT_PLAN = PLANS / "audit.json"
CHECKSUMS = METRICS / "data"
AUDITS = METRICS / "audit"
REFERENCE_AUDITS = METRICS / "reference_audit"
PUBLISHED = METRICS / "published.yaml"
RESULTS_PAGE = Path("docs/results.md")
# The stages that train. Each is also a key of `runs`.
TRAINING_STAGES = ("benchmark", "transfer", "selftrain", "entail")
# Earlier releases also wrote results under these two.
RESULT_STAGES = (*TRAINING_STAGES, "baseline", "single")
RESULT_FOLDERS = [home / stage for home in (METRICS, REFERENCE) for stage in RESULT_STAGES]


def prepared(corpus: str) -> Path:
    return PREPARED / corpus


def preparation(corpus: str) -> Path:
    """The plan that a corpus was prepared with, and the checksum of what came out."""
    return CHECKSUMS / f"{corpus}.json"


def audit(corpus: str) -> Path:
    return AUDITS / f"{corpus}.json"


def plan(stage: str, run: str) -> Path:
    return PLANS / stage / f"{run}.json"


def checksums(stage: str, run: str) -> Path:
    """The checksum of each prepared corpus that a run reads."""
    return CHECKSUMS / stage / f"{run}.json"


def model(stage: str, run: str) -> Path:
    return MODELS / stage / run


def predictions(stage: str, run: str) -> Path:
    return Path("predictions") / stage / run


def curves(stage: str, run: str) -> Path:
    return Path("curves") / stage / run


def journal(stage: str, run: str) -> Path:
    """No stage owns it, since DVC deletes a stage's outputs before it starts."""
    return Path(".resume") / stage / run


def result(stage: str, run: str) -> Path:
    return METRICS / stage / f"{run}.json"


def summary(stage: str, run: str) -> Path:
    return METRICS / "summary" / stage / f"{run}.json"
