"""`stack`: a frozen NLI model reads the turns that matter, beside the conversation features."""

from pathlib import Path

from cscore.models.kind import Kind, Model, Training
from cscore.models.stack.settings import StackSettings


def fit(training: Training, settings: StackSettings) -> Model[StackSettings]:
    from cscore.models.stack.model import StackModel

    return StackModel.train(training, settings)


def load(folder: Path, _task: str, settings: StackSettings, device: str) -> Model[StackSettings]:
    from cscore.models.stack.model import StackModel

    return StackModel.read(folder, settings, device)


KIND = Kind(StackSettings, ("nli",), fit, load)
