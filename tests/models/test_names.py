import pytest

from cscore import InputError
from cscore.models.presets import settings_for


@pytest.mark.parametrize(("typed", "meant"), [("crff", "crf"), ("xlmr-large", "xlmr_large")])
def test_an_unknown_model_lists_the_known_ones_without_asking_the_hub(typed, meant):
    with pytest.raises(InputError, match=rf"Did you mean {meant}\? .*frozen.*minilm") as caught:
        settings_for(typed, "pos")
    assert "dialogue" not in str(caught.value)
    with pytest.raises(InputError, match=f"no model called '{typed}'"):
        settings_for("by_source", "pos", {"model": typed})


@pytest.mark.parametrize("name", ["someone/thing", "xlm-roberta-base", "folder"])
def test_a_hub_id_or_a_folder_is_no_unknown_model(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    assert settings_for(name, "pos").source == name
