"""The corpora that cscore knows by name: where each comes from, its licence and its credit."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from cscore.catalogue.readers import read_csnli, read_films, read_scenes, read_sentimix
from cscore.catalogue.sources import CorpusSource, File, Splits, pinned
from cscore.data.prepared import SAMPLE_NOTICE, CorpusTask
from cscore.errors import InputError
from cscore.text.languages import NEUTRAL

# The main branch holds only a script that fetches from LinCE's own site, which is gone.
_LINCE = "hf:lince-benchmark/lince:{folder}@{split}#refs/convert/parquet"
_GLUECOS = "https://github.com/microsoft/GLUECoS"
_NONE = "none stated"
_ICON = "srhrshr/code-mixing-social-media"
_ICON_CREDIT = "Anupam Jamatia, Björn Gambäck and Amitava Das (ICON 2016); a third-party copy"
_GLUECOS_COPY = "rchinmay/GLUECoS"
_SENTIMIX_COPY = "singhnivedita/SemEval2020-Task9"
_CSNLI_COPY = "devanshg27/cm_translatify"
_SCRIPTS = pinned(_CSNLI_COPY, "*/all_only_id.json") + pinned(_CSNLI_COPY, "*/Final_Key.json")
_SCRIPTS_CREDIT = (
    "film scripts distributed by IIT Bombay; copied by Gautam, Gupta and Shrivastava (2021)"
)


def _local_splits(train: str, dev: str, own_folder: Path) -> Splits:
    """Find a benchmark among the user's data. Its test labels are hidden, so dev serves as test."""
    found = sorted(own_folder.rglob(train))
    return {"train": found[:1], "dev": [found[0].with_name(dev)]} if found else {}


def _lince_files(folder: str, own_folder: Path) -> Splits:
    splits = {"train": "train", "dev": "validation"}
    on_hub = {
        split: [Path(_LINCE.format(folder=folder, split=name))] for split, name in splits.items()
    }
    return _local_splits(f"{folder}/train.conll", "dev.conll", own_folder) or on_hub


def _gluecos_files(folder: str, own_folder: Path) -> Splits:
    if not (found := _local_splits(f"{folder}/train.txt", "validation.txt", own_folder)):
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


_BENCHMARKS = {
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


def _treebank(repo: str) -> Splits:
    return {split: pinned(repo, f"*-{split}.conllu") for split in ("train", "dev", "test")}


def _gluecos_copy(folder: str) -> Splits:
    """The test file's labels are dummies, so it is not fetched and dev serves as test."""
    return {
        "train": pinned(_GLUECOS_COPY, f"*/{folder}/train.txt"),
        "dev": pinned(_GLUECOS_COPY, f"*/{folder}/validation.txt"),
    }


def _icon(language: str, misspelt: str) -> CorpusSource:
    files = pinned(_ICON, f"*_{language}_EN_CR.txt")
    neutral = dict.fromkeys(misspelt.split(), NEUTRAL)
    return CorpusSource("pos", {"all": files}, _ICON_CREDIT, _NONE, "token,lang,pos", neutral)


def _csnli_files(split: str) -> list[File]:
    return [*_SCRIPTS, *pinned("microsoft/GLUECoS", f"*/{split}_ids.txt")]


def _sample(task: CorpusTask, name: str) -> CorpusSource:
    files = [Path("data/sample") / name]
    return CorpusSource(task, {"all": files}, SAMPLE_NOTICE, "part of cscore", sample=True)


_TWEETS = CorpusSource(
    "pos",
    {
        "all": pinned(
            "soicalnlpataclAnon/A-Twitter-Hindi-English-Code-Mixed-Dataset-for-POS-Tagging"
        )
    },
    "Kushagra Singh, Indira Sen and Ponnurangam Kumaraguru (SocialNLP 2018)",
    _NONE,
    "token,lang,pos",
)
_SPANGLISH_TRAIN = pinned("MarkdenO/MLP-Final-Project-4")
_SPANGLISH = CorpusSource(
    "lid",
    {"train": _SPANGLISH_TRAIN, "dev": pinned("RalleGr/msc-code-switching")},
    "Giovanni Molina et al. (CALCS 2016), in LinCE's splits; third-party copies",
    _NONE,
    "token,lang",
    {"lang1": "en", "lang2": "es"},
)
_ARABIZI = CorpusSource(
    "pos",
    _treebank("UniversalDependencies/UD_Maghrebi_Arabic_French-Arabizi"),
    "Arij Riabi, Farah Essaidi, Amal Fethi, Menel Mahamdi and Djamé Seddah",
    "CC BY-SA 4.0",
    languages=dict.fromkeys(("ar_dz", "ar_msa", "msa"), "ar") | {"tm": NEUTRAL},
    lang_key="LangO",
)
_CSNLI = CorpusSource(
    "nli",
    {"all": _csnli_files("train")},
    f"Khanuja, Dandapat, Sitaram and Choudhury (2020), on {_SCRIPTS_CREDIT}",
    "none stated for the text; MIT for the lists of ids",
    reader=read_csnli,
)

CATALOGUE = {
    "enhi_tw_pos": _TWEETS,
    "enhi_ud_pos": CorpusSource(
        "pos",
        _gluecos_copy("Romanized"),
        "Irshad Bhat, Riyaz Bhat, Manish Shrivastava and Dipti Sharma (NAACL 2018), "
        "as GLUECoS prepares it; a third-party copy",
        _NONE,
        "token,lang,pos",
    ),
    "enhi_icon_pos": _icon("HI", "rn"),
    # The contest's own WhatsApp file has unusable language ids.
    "enbn_icon_pos": replace(
        _icon("BN", ""),
        splits={"all": pinned(_ICON, "*_BN_EN_CR.txt") + pinned("aparnadutta/code-mixed-lid")},
        credit=f"{_ICON_CREDIT}, with WhatsApp language ids corrected by Aparna Dutta (2022)",
    ),
    "ente_icon_pos": _icon("TE", "a e eb em mix nr psp the unin unit"),
    "enes_miami_pos": CorpusSource(
        "pos",
        {"all": pinned("vsoto/crowdsourced_bangor")},
        "tags by Victor Soto and Julia Hirschberg (Interspeech 2017), on the Bangor Miami corpus "
        "of Margaret Deuchar et al.",
        "none stated; the underlying corpus is reported as GPL-3.0 and as CC BY-NC-SA 3.0",
        "_,token,lang,pos",
        conversations=True,
    ),
    "trde_sagt_pos": CorpusSource(
        "pos",
        _treebank("UniversalDependencies/UD_Turkish_German-SAGT"),
        "Özlem Çetinoğlu and Çağrı Çöltekin",
        "CC BY-NC-SA 4.0 in its README, CC BY-SA 4.0 in its licence file",
        languages={"qtd": NEUTRAL},
    ),
    "arfr_arabizi_pos": _ARABIZI,
    "arfr_arabizi_ner": replace(_ARABIZI, task="ner"),
    "enhi_tw_ner": CorpusSource(
        "ner",
        {"all": pinned("SilentFlame/Named-Entity-Recognition")},
        "Vinay Singh, Deepanshu Vijay, Syed S. Akhtar and Manish Shrivastava (NEWS 2018)",
        "GPL-3.0",
        lid="enhi_lid",
    ),
    "enes_tw_ner": CorpusSource(
        "ner",
        _gluecos_copy("NER_EN_ES"),
        "Gustavo Aguilar et al. (CALCS 2018), as GLUECoS prepares it; a third-party copy",
        _NONE,
        "token,ner",
        lid="enes_lid",
    ),
    "enhi_lid": replace(_TWEETS, task="lid"),
    "enes_lid": _SPANGLISH,
    "enhi_sentimix": CorpusSource(
        "classify",
        {
            "train": pinned(_SENTIMIX_COPY, "*/Train.txt"),
            "dev": pinned(_SENTIMIX_COPY, "*/Validation.txt"),
            "test": pinned(_SENTIMIX_COPY, "*/Test.txt") + pinned(_SENTIMIX_COPY, "*/Ty.txt"),
        },
        "Parth Patwa et al. (SemEval 2020, Task 9); a participant's copy",
        _NONE,
        reader=read_sentimix,
    ),
    "enes_sentiment": CorpusSource(
        "classify",
        _gluecos_copy("Sentiment_EN_ES"),
        "David Vilares, Miguel A. Alonso and Carlos Gómez-Rodríguez (LREC 2016), "
        "as GLUECoS prepares it; a third-party copy",
        _NONE,
        "text,label",
        lid="enes_lid",
    ),
    "enhi_phinc": CorpusSource(
        "pool",
        {"all": pinned("ShrinivasK05/Hinglish-English")},
        "PHINC, by Srivastava and Singh (2020); a third-party copy",
        "none stated in this copy; the original is reported to be CC BY 4.0",
        "text=Sentence",
    ),
    # Its language ids have no neutral class, so they are not read.
    "enhi_hinglid": CorpusSource(
        "pool",
        {"all": pinned("l3cube-pune/code-mixed-nlp")},
        "L3Cube-HingLID, by Ravindra Nayak and Raviraj Joshi (2022)",
        "CC BY-NC-SA 4.0",
        "token,_",
    ),
    "enhi_blogs": CorpusSource(
        "pool",
        {"all": pinned("khyathiraghavi/multi_task_code_switched_language_modeling")},
        "collected from Hinglish blogs by Khyathi Chandu and colleagues",
        _NONE,
    ),
    "enhi_top": CorpusSource(
        "pool",
        {"all": pinned("google-research-datasets/Hinglish-TOP-Dataset")},
        "Hinglish-TOP, by Agarwal et al. (2022)",
        "Apache-2.0",
        "text=cs_query",
    ),
    "enes_calcs": CorpusSource(
        "pool",
        {"all": pinned("KathaSu/uni-stuttgart_code_switching")},
        "Gustavo Aguilar et al. (CALCS 2018); a third-party copy",
        _NONE,
        "token",
    ),
    "enes_lid_pool": replace(_SPANGLISH, task="pool", splits={"all": _SPANGLISH_TRAIN}),
    "enhi_scenes": CorpusSource(
        "pool", {"all": _SCRIPTS}, _SCRIPTS_CREDIT, _NONE, reader=read_scenes
    ),
    "csnli": _CSNLI,
    "csnli_films": replace(_CSNLI, grouping="film", films=read_films),
    "csnli_random": replace(_CSNLI, grouping="random"),
    "csnli_official": replace(_CSNLI, splits={n: _csnli_files(n) for n in ("train", "test")}),
    **_BENCHMARKS,
    "sample_pos": _sample("pos", "tagged.conll"),
    "sample_ner": _sample("ner", "tagged.conll"),
    "sample_lid": _sample("lid", "tagged.conll"),
    "sample_sentiment": replace(_sample("classify", "posts.csv"), lid="sample_lid"),
    "sample_pool": _sample("pool", "pool.txt"),
    "sample_nli": _sample("nli", "dialogues.jsonl"),
}
