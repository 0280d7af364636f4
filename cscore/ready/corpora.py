"""The corpora that ready pipelines learn from: the catalogue's, and a few that only teach."""

from dataclasses import dataclass, field, replace

from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.catalogue.sources import CorpusSource, pinned
from cscore.data.records import Sentence
from cscore.models.card import WORDFREQ, Credit

_GLUECOS, _HINGLID = "rchinmay/GLUECoS", "l3cube-pune/code-mixed-nlp"
SOURCES = CATALOGUE | {
    "enhi_ud_pos in Devanagari": replace(
        CATALOGUE["enhi_ud_pos"],
        splits={
            "train": pinned(_GLUECOS, "*/Devanagari/train.txt"),
            "dev": pinned(_GLUECOS, "*/Devanagari/validation.txt"),
        },
    ),
    "HingLID": replace(
        CATALOGUE["enhi_hinglid"],
        task="lid",
        columns="token,lang",
        splits={"train": pinned(_HINGLID, "*/validation.txt"), "dev": pinned(_HINGLID, "*/test.*")},
    ),
    "Tweebank": CorpusSource(
        "pos",
        {"all": pinned("Oneplus/Tweebank")},
        "Yijia Liu, Yi Zhu, Wanxiang Che, Bing Qin, Nathan Schneider and Noah Smith (NAACL 2018)",
        "CC BY-NC-SA 4.0",
    ),
    "Hindi PUD": CorpusSource(
        "pos",
        {"all": pinned("UniversalDependencies/UD_Hindi-PUD")},
        "the contributors of UD Hindi PUD (CoNLL 2017 shared task)",
        "CC BY-SA 3.0",
    ),
}


@dataclass
class Corpora:
    """Reads corpora by name, and notes whom to credit."""

    downloads: Downloads
    credits: list[Credit] = field(default_factory=lambda: [WORDFREQ])

    def parts(self, name: str) -> tuple[list[Sentence], list[Sentence]]:
        """What may be learnt from, and the first fold's test part."""
        source = SOURCES[name]
        self.credits.append(Credit(name, source.credit, source.licence))
        [fold] = prepare(name, source, self.downloads).folds(1)
        return fold.train + fold.dev, fold.test

    def whole(self, name: str) -> list[Sentence]:
        train, test = self.parts(name)
        return train + test
