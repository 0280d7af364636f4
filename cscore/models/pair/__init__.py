"""`pair`: an encoder fine-tuned on dialogues, with any technique of Chakravarthy et al."""

from pathlib import Path

from cscore.models.kind import Kind, Model, Training
from cscore.models.pair.settings import PairSettings


def fit(training: Training, settings: PairSettings) -> Model[PairSettings]:
    from cscore.models.pair.model import PairModel

    return PairModel.train(training, settings)


def load(folder: Path, _task: str, settings: PairSettings, device: str) -> Model[PairSettings]:
    from cscore.models.pair.model import PairModel

    return PairModel.read(folder, settings, device)


KIND = Kind(PairSettings, ("nli",), fit, load, fine_tunes=True)
