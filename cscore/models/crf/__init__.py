"""`crf`: the fast tagger."""

from cscore.models.crf.tagger import CrfSettings, CrfTagger
from cscore.models.kind import Kind

KIND = Kind(
    CrfSettings,
    ("pos", "ner", "lid"),
    lambda training, settings: CrfTagger.train(training.train, training.task.name, settings),
    lambda folder, task, settings, _device: CrfTagger.read(folder, task, settings),
    one_core=True,
)
