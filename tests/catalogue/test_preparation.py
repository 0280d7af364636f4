from dataclasses import replace

import pytest

from cscore import InputError, write_records
from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.catalogue.sources import OwnCorpus
from cscore.data.prepared import read_corpus, write_corpus
from cscore.experiments.cross_validation import transfer_fold


@pytest.fixture
def own(tmp_path):
    def prepared(task="pos", **splits):
        paths = {split: str(tmp_path / f"{split}.jsonl") for split in splits}
        for split, items in splits.items():
            write_records(paths[split], items)
        return prepare("mine", OwnCorpus(task=task, **paths).source(), Downloads(tmp_path))

    return prepared


def test_given_splits_are_kept_and_survive_storing(own, sentences, tmp_path):
    corpus = own(train=sentences[:50], dev=sentences[50:60], test=sentences[60:90])
    [fold] = corpus.folds()
    assert [len(part) for part in (fold.train, fold.dev, fold.test)] == [50, 10, 30]
    assert (corpus.info.split, fold.test[0].id) == ("test", "test/61")
    write_corpus(corpus, tmp_path / "stored")
    assert read_corpus(tmp_path / "stored") == corpus


def test_without_a_test_file_dev_is_tested_and_a_new_dev_is_cut(own, sentences):
    corpus = own(train=sentences[:50], dev=sentences[60:90])
    [fold] = corpus.folds()
    assert [len(part) for part in (fold.train, fold.dev, fold.test)] == [45, 5, 30]
    assert corpus.info.split == "dev"


def test_a_masked_test_file_is_refused(own, sentences):
    masked = [replace(s, pos=("NOUN",) * len(s.tokens)) for s in sentences[50:70]]
    with pytest.raises(InputError, match=r"test\.jsonl: every label is 'NOUN'"):
        own(train=sentences[:50], test=masked)


def test_iob1_becomes_bio_and_is_counted(own, sentences):
    single = [s for s in sentences if sum(tag[0] == "B" for tag in s.ner) == 1]
    iob1 = [replace(s, ner=tuple(tag.replace("B-", "I-") for tag in s.ner)) for s in single]
    corpus = own("ner", path=iob1)
    assert (corpus.items, corpus.info.repairs) == (single, {"files converted from IOB1 to BIO": 1})


def test_transfer_refuses_another_tag_set(own, sentences):
    renamed = [replace(s, pos=tuple(tag[0] for tag in s.pos)) for s in sentences[100:150]]
    with pytest.raises(InputError, match="one set of labels"):
        transfer_fold(own(path=sentences[:100]), own(path=renamed))


@pytest.mark.parametrize(
    ("name", "folder", "files", "columns"),
    [
        ("lince_ner_hineng", "lince/ner_hineng", "train.conll dev.conll", "\thi"),
        ("lince_ner_spaeng", "ner_spaeng", "train.conll dev.conll", "\tlang2"),
        ("msaea_ner", "ner_msaea", "train.conll dev.conll", ""),
        ("gluecos_ner_en_hi", "Data/NER_EN_HI/Romanized", "train.txt validation.txt", ""),
    ],
)
def test_benchmark_folders_are_found_or_asked_for(tmp_path, name, folder, files, columns):
    arguments = (name, CATALOGUE[name], Downloads(tmp_path), tmp_path)
    if name.startswith("gluecos"):
        with pytest.raises(InputError, match=r"holds no .*https://"):
            prepare(*arguments)
    (tmp_path / folder).mkdir(parents=True)
    for file in files.split():
        verb = "gayi" if file.startswith("train") else "aayi"
        text = f"# sent_enum = 1\n#Asha{columns}\tB-PER\n{verb}{columns}\tO\n"
        (tmp_path / folder / file).write_text(text)
    [tested] = prepare(*arguments).tested()
    assert (tested.id, tested.tokens, tested.ner) == ("dev/1", ("#Asha", "aayi"), ("B-PER", "O"))
    assert tested.lang == {"\thi": ("hi", "hi"), "\tlang2": ("es", "es"), "": None}[columns]


def test_language_ids_that_a_model_gave_are_not_called_gold(own, sentences):
    tagged = [sentence.with_predictions("lid", sentence.lang) for sentence in sentences[:30]]
    assert own(path=tagged).info.language_ids == "predicted"
    assert own(path=sentences[:30]).info.language_ids == "gold"
