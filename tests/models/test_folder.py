import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from cscore import InputError, load_entailment, load_tagger, save_model, train_tagger
from cscore.models.crf import CrfTagger
from cscore.models.folder import check_destination


@pytest.fixture
def tagger(sentences):
    return train_tagger(sentences[:5], task="pos")


@pytest.fixture
def folder(tagger, tmp_path):
    save_model(tagger, tmp_path / "model")
    return tmp_path / "model"


def test_an_earlier_model_is_replaced(folder, sentences):
    save_model(train_tagger(sentences[:5], task="lid"), folder)
    assert load_tagger(folder).task == "lid"


def test_a_users_file_is_never_deleted(folder, tagger):
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"holds notes\.txt"):
        save_model(tagger, folder)
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_failed_save_keeps_the_earlier_model(folder, tagger, monkeypatch):
    def fail(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(CrfTagger, "write", fail)
    with pytest.raises(KeyboardInterrupt):
        save_model(tagger, folder)
    assert load_tagger(folder) == tagger
    assert list(folder.parent.iterdir()) == [folder]


def test_a_cut_off_file_is_named(folder):
    weights = folder / "model.crfsuite"
    weights.write_bytes(weights.read_bytes()[:200])
    with pytest.raises(InputError, match=r"model\.crfsuite: missing or damaged"):
        load_tagger(folder)


def test_a_newer_format_asks_for_an_upgrade(folder):
    (folder / "cscore.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(InputError, match="Upgrade cscore"):
        load_tagger(folder)


def test_the_wrong_kind_of_model_names_the_right_command(folder):
    with pytest.raises(InputError, match="cscore tag"):
        load_entailment(folder)


@pytest.mark.parametrize("stored", [False, True])
def test_an_edited_card_outlives_every_retraining(folder, tagger, root, capsys, stored):
    if stored:
        folder = shutil.copytree(root / "tests/stored/format1/crf", folder.with_name("stored"))
    (folder / "README.md").write_bytes(b"# Mine\r\n")
    for corpus in ("first", "second", "third"):
        save_model(tagger, folder, trained_on=corpus)
        assert (folder / "README.md").read_bytes() == b"# Mine\r\n"
        assert "Kept your edited" in capsys.readouterr().err
    assert load_tagger(folder) == tagger


def test_an_unedited_card_describes_the_new_model(folder, tagger):
    save_model(tagger, folder, trained_on="later.conll")
    assert "later.conll" in (folder / "README.md").read_text()


def test_a_readme_without_a_model_is_not_taken_for_a_card(tagger, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(InputError, match=r"holds README\.md"):
        save_model(tagger, tmp_path)


def test_a_desktops_file_does_not_stop_a_retraining(folder, tagger):
    (folder / ".DS_Store").touch()
    save_model(tagger, folder, trained_on="later")
    assert json.loads((folder / "cscore.json").read_text())["trained_on"] == "later"


def test_a_private_model_stays_private(folder, tagger):
    folder.chmod(0o700)
    (folder / "model.crfsuite").chmod(0o600)
    save_model(tagger, folder)
    assert [p.stat().st_mode & 0o777 for p in (folder, folder / "model.crfsuite")] == [0o700, 0o600]


@pytest.mark.parametrize(("name", "mode"), [(".", 0o555), ("model.crfsuite", 0o444)])
def test_a_read_only_model_is_not_replaced(folder, tagger, name, mode):
    (folder / name).chmod(mode)
    with pytest.raises(InputError, match="is read-only"):
        check_destination(folder)
    with pytest.raises(InputError, match="is read-only"):
        save_model(tagger, folder, trained_on="later")
    assert json.loads((folder / "cscore.json").read_text())["trained_on"] == ""


@pytest.mark.parametrize("source", ["model", "link", "model/README.md"])
def test_a_model_that_is_an_input_is_no_destination(folder, tmp_path, source):
    (tmp_path / "link").symlink_to(folder)
    others = [None, "org/hub-id", tmp_path]
    check_destination(folder, others)
    with pytest.raises(InputError, match="is the input folder"):
        check_destination(folder, [*others, str(tmp_path / source)])


def test_saves_at_one_time_all_succeed_and_keep_the_card(folder, tagger):
    def save(_):
        for _ in range(15):
            check_destination(folder)
            save_model(tagger, folder)

    (folder / "README.md").write_text("mine")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save, range(4)))
    assert (load_tagger(folder), (folder / "README.md").read_text()) == (tagger, "mine")
    assert list(folder.parent.iterdir()) == [folder]
