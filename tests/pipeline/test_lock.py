import pytest

from cscore import InputError
from pipeline.lock import Lock


def test_a_damaged_dvc_config_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".dvc").mkdir()
    (tmp_path / ".dvc/config").write_text("[cache\n")
    with pytest.raises(InputError, match=r"\.dvc/config cannot be read"):
        Lock({}).copy_scored("result.json", b"", "corpus", tmp_path)
