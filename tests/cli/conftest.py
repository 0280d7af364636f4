import pytest

import cscore
from cscore.cli.app import main


@pytest.fixture
def run(capsys):
    def call(*arguments, status=0):
        with pytest.raises(SystemExit) as end:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert end.value.code == status, err
        return err if status else out

    return call


@pytest.fixture(scope="session")
def models(sentences, pairs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    for task in ("pos", "lid"):
        cscore.save_model(cscore.train_tagger(sentences, task=task), folder / task)
    cscore.save_model(cscore.train_entailment(pairs), folder / "nli")
    return folder
