"""LinCE and GLUECoS. Their folders are found among the user's own; LinCE is also on the Hub."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from cscore.catalogue.sources import CorpusSource, Splits
from cscore.data.prepared import CorpusTask
from cscore.errors import InputError

# The main branch holds only a script that fetches from LinCE's own site, which is gone.
_LINCE = "hf:lince-benchmark/lince:{folder}@{split}#refs/convert/parquet"
_GLUECOS = "https://github.com/microsoft/GLUECoS"


def _own(train: str, dev: str, own_folder: Path) -> Splits:
    """Both benchmarks hide their test labels, so dev serves as test."""
    found = sorted(own_folder.rglob(train))
    return {"train": found[:1], "dev": [found[0].with_name(dev)]} if found else {}


def _lince_files(folder: str, own_folder: Path) -> Splits:
    splits = {"train": "train", "dev": "validation"}
    on_hub = {own: [Path(_LINCE.format(folder=folder, split=name))] for own, name in splits.items()}
    return _own(f"{folder}/train.conll", "dev.conll", own_folder) or on_hub


def _gluecos_files(folder: str, own_folder: Path) -> Splits:
    if not (found := _own(f"{folder}/train.txt", "validation.txt", own_folder)):
        raise InputError(
            f"{own_folder} holds no {folder}/train.txt. Build it with download_data.sh of "
            f"{_GLUECOS}, and put the folder {Path(folder).parts[0]} anywhere in {own_folder}, or "
            "point own_folder in params.yaml to where it is."
        )
    return found


def _lince(task: CorpusTask, folder: str, columns: str, *languages: str) -> CorpusSource:
    return CorpusSource(
        task,
        partial(_lince_files, folder),
        f"{folder} of LinCE (Aguilar, Kar and Solorio, 2020), which credits its creators",
        "as LinCE states",
        columns,
        dict(zip(("lang1", "lang2"), languages, strict=False)),
        named_on_hub=True,
    )


def _gluecos(task: CorpusTask, folder: str, lid: str) -> CorpusSource:
    return CorpusSource(
        task,
        partial(_gluecos_files, folder),
        f"{folder} of GLUECoS (Khanuja et al., 2020), which credits its creators",
        "as GLUECoS states",
        lid=lid,
    )


BENCHMARK_FOLDERS = {
    "lince_lid_spaeng": _lince("lid", "lid_spaeng", "token,lang", "en", "es"),
    "lince_lid_hineng": _lince("lid", "lid_hineng", "token,lang", "en", "hi"),
    "lince_lid_nepeng": _lince("lid", "lid_nepeng", "token,lang", "en", "nep"),
    "lince_lid_msaea": _lince("lid", "lid_msaea", "token,lang", "msa", "ea"),
    "lince_pos_spaeng": _lince("pos", "pos_spaeng", "token,lang,pos"),
    "lince_pos_hineng": _lince("pos", "pos_hineng", "token,lang,pos"),
    "lince_ner_spaeng": _lince("ner", "ner_spaeng", "token,lang,ner", "en", "es"),
    "lince_ner_hineng": _lince("ner", "ner_hineng", "token,lang,ner"),
    "msaea_ner": replace(_lince("ner", "ner_msaea", "token,ner"), lid="lince_lid_msaea"),
    "gluecos_lid_en_es": _gluecos("lid", "LID_EN_ES", "enes_lid"),
    "gluecos_lid_en_hi": _gluecos("lid", "LID_EN_HI/Romanized", "enhi_lid"),
    "gluecos_pos_en_es": _gluecos("pos", "POS_EN_ES", "enes_lid"),
    "gluecos_pos_en_hi_fg": _gluecos("pos", "POS_EN_HI_FG/Romanized", "enhi_lid"),
    "gluecos_pos_en_hi_ud": _gluecos("pos", "POS_EN_HI_UD/Romanized", "enhi_lid"),
    "gluecos_ner_en_es": _gluecos("ner", "NER_EN_ES", "enes_lid"),
    "gluecos_ner_en_hi": _gluecos("ner", "NER_EN_HI/Romanized", "enhi_lid"),
}
