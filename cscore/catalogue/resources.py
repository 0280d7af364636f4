"""Public data that helps to train models and is never scored. docs/corpora.md credits it."""

from collections.abc import Iterable, Iterator

from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.catalogue.sources import pinned
from cscore.data.records import CONTRADICTION, ENTAILMENT, Pair, Sentence
from cscore.files import read_text

_MUSE = "kodenii/CoSDA-ML"
_SNLI = "OanaMariaCamburu/e-SNLI"
_MPE = "aylai/MultiPremiseEntailment"
_XNLI = "GautamGupta17/MESH"


def checksums() -> list[str]:
    """The checksums of all that an entailment model may fetch."""
    files = [file for repo in (_MUSE, _SNLI, _MPE, _XNLI) for file in pinned(repo)]
    for name in ("enhi_lid", "enhi_phinc", "enhi_scenes"):
        files += CATALOGUE[name].remote_files()
    return [file.sha256 for file in files]


def sentences(corpus: str) -> list[Sentence]:
    return prepare(corpus, CATALOGUE[corpus], Downloads.of_workspace()).items


def muse() -> list[tuple[str, str]]:
    """(English, Hindi), the commonest English words first."""
    return [(english, hindi) for english, hindi in _rows(_MUSE, "*")]


def nli_pairs(source: str) -> list[Pair]:
    """The entailments and contradictions of `snli`, `mpe`, `xnli_en` or `xnli_hi`."""
    rows: Iterable[Iterable[str]]
    if source == "snli":
        parts = (_lines(_SNLI, f"*/{n}.*") for n in ("s1", "s2", "labels"))
        rows = zip(*parts, strict=True)
    elif source == "mpe":
        _header, *table = _rows(_MPE, "*")
        # Each of the four captions starts with its image's id and a slash.
        rows = ((" ## ".join(c.partition("/")[2] for c in r[1:5]), r[5], r[-1]) for r in table)
    else:
        rows = _rows(_XNLI, f"*-{source.removeprefix('xnli_')}.tsv")
    pairs = (Pair(f"{source}/{number}", *row) for number, row in enumerate(rows, start=1))
    return [pair for pair in pairs if pair.label in (ENTAILMENT, CONTRADICTION)]


def _rows(repo: str, pattern: str) -> Iterator[list[str]]:
    return (line.split("\t") for line in _lines(repo, pattern))


def _lines(repo: str, pattern: str) -> list[str]:
    texts = (read_text(Downloads.of_workspace().fetch(file)) for file in pinned(repo, pattern))
    return [line for text in texts for line in text.rstrip("\n").split("\n")]
