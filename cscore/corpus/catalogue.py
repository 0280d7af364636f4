"""The corpora that cscore knows by name: where each comes from, its licence and its credit."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from cscore.corpus import public
from cscore.corpus.download import Downloads, RemoteFile
from cscore.corpus.reading import read_pairs, read_sentences
from cscore.corpus.records import Pair, Sentence, Task

SAMPLE_NOTICE = "model-written and model-labelled sample; its scores are not evidence"
_SAMPLE = Path("data/sample")


@dataclass(frozen=True, slots=True)
class Source:
    """`read` takes the paths of `files`. `lid_source` teaches the language ids that it lacks."""

    task: Task | Literal["pool"]
    files: tuple[RemoteFile | Path, ...]
    read: Callable[..., list[Sentence] | list[Pair]]
    credit: str
    licence: str
    lid_source: str | None = None
    sample: bool = False

    def load(self, downloads: Downloads) -> list[Sentence] | list[Pair]:
        return self.read(*(f if isinstance(f, Path) else downloads.fetch(f) for f in self.files))


_SINGH_POS = RemoteFile(
    "soicalnlpataclAnon/A-Twitter-Hindi-English-Code-Mixed-Dataset-for-POS-Tagging",
    "c064e9cd79418413721172cb70bbe280955fca23",
    "finalData.tsv",
    "f2e07c26c574487018089912423582d62361d588c62aca6d7faf13378e715e71",
)
_SINGH_NER = RemoteFile(
    "SilentFlame/Named-Entity-Recognition",
    "2bcdbacca02decd6769cb53f82381100c2248c6e",
    "Twitterdata/annotatedData.csv",
    "6cb9d6e9a4d8f2a785bc4912d0b9f2b44727a4b7958fd18cbf0208dc5e2b9c68",
)
_PHINC = RemoteFile(
    "ShrinivasK05/Hinglish-English",
    "4cba45a28f65d9ff179ab08892a2d0442768d02d",
    "hinglish_phinc.csv",
    "325ba383cd6d73e0c3128885e2a79133e612ec03d18c8b55506d0b4b12ec68ed",
)
_CSNLI_PAIRS = RemoteFile(
    "devanshg27/cm_translatify",
    "26d0fba93c7f802ff772db22b50c16d99df03502",
    "classification/datasets/Data/Original_Data/NLI_EN_HI/temp/all_only_id.json",
    "5eb4f2dac3e374ac5d1f06569dbd3c77f66bafb4f31f929a0d936f6591d86b44",
)
_CSNLI_SCENES = RemoteFile(
    "devanshg27/cm_translatify",
    "26d0fba93c7f802ff772db22b50c16d99df03502",
    "classification/datasets/Data/Original_Data/NLI_EN_HI/temp/all_keys_json/Final_Key.json",
    "d8eab999159dddadc588a1cc9314223da914a94d4e3b5488983fc75ccfaad355",
)
_CSNLI_TRAIN_IDS = RemoteFile(
    "microsoft/GLUECoS",
    "7fdc51653e37a32aee17505c47b7d1da364fa77e",
    "Data/Original_Data/NLI_EN_HI/ID_Files/train_ids.txt",
    "990072b7596153a4d80e90a39325779f324e3a96c9f59f54cf1f1bd474403140",
)

_TWEETS = Source(
    "pos",
    (_SINGH_POS,),
    partial(read_sentences, columns=("token", "lang", "pos")),
    credit="Kushagra Singh, Indira Sen and Ponnurangam Kumaraguru (SocialNLP 2018)",
    licence="none stated",
)


def _sample(
    task: Task | Literal["pool"], name: str, read: Callable[..., list[Sentence] | list[Pair]]
) -> Source:
    return Source(task, (_SAMPLE / name,), read, SAMPLE_NOTICE, "part of cscore", sample=True)


CATALOGUE = {
    "enhi_tw_pos": _TWEETS,
    "enhi_lid": replace(_TWEETS, task="lid"),
    "enhi_tw_ner": Source(
        "ner",
        (_SINGH_NER,),
        public.read_singh_ner,
        credit="Vinay Singh, Deepanshu Vijay, Syed S. Akhtar and Manish Shrivastava (NEWS 2018)",
        licence="GPL-3.0",
        lid_source="enhi_lid",
    ),
    "enhi_phinc": Source(
        "pool",
        (_PHINC,),
        public.read_phinc,
        credit="PHINC, by Srivastava and Singh (2020); a third-party copy",
        licence="none stated in this copy; the original is reported to be CC BY 4.0",
    ),
    "csnli": Source(
        "nli",
        (_CSNLI_PAIRS, _CSNLI_SCENES, _CSNLI_TRAIN_IDS),
        public.read_csnli,
        credit="Khanuja, Dandapat, Sitaram and Choudhury (2020), on film scripts distributed by "
        "IIT Bombay; copied by Gautam, Gupta and Shrivastava (2021)",
        licence="none stated for the text; MIT for the list of training ids",
    ),
    "sample_pos": _sample("pos", "tagged.conll", read_sentences),
    "sample_ner": _sample("ner", "tagged.conll", read_sentences),
    "sample_lid": _sample("lid", "tagged.conll", read_sentences),
    "sample_pool": _sample("pool", "pool.txt", read_sentences),
    "sample_nli": _sample("nli", "dialogues.jsonl", read_pairs),
}
