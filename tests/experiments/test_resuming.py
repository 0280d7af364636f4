import shutil
from dataclasses import replace

import pytest

from cscore.data.splits import Fold
from cscore.experiments.cross_validation import cross_validate
from cscore.experiments.folds import Experiment, open_journal
from cscore.models.encoder import EncoderSettings
from cscore.tasks.tagging import POS


class Killed(Exception):
    pass


@pytest.fixture
def run(sentences, tmp_path, tiny_encoder):
    """Gives the outcome, or None if killed, and the epochs that were really trained."""
    data = [s for s in sentences if "".join(s.tokens).isascii()]
    usual = [Fold(data[i : i + 24], data[i : i + 9], data[200:220]) for i in (0, 24)]

    def run(*, kill_at=None, test=slice(None), **changes):
        trained = []

        def on_epoch(name, epoch):
            if (name, epoch.number) == kill_at:
                raise Killed
            trained.extend([] if epoch.resumed else [(name, epoch.number)])

        folds = [replace(fold, test=fold.test[test]) for fold in usual]
        settings = EncoderSettings(source=tiny_encoder, epochs=3, learning_rate=0.005, **changes)
        journal = open_journal(tmp_path / "journal", settings, folds)
        experiment = Experiment(POS, settings, 1, journal=journal, on_epoch=on_epoch)
        try:
            return cross_validate(folds, experiment), trained
        except Killed:
            return None, trained

    return run


def test_a_killed_run_goes_on_from_its_last_fold_and_epoch(run, tmp_path):
    unbroken, _ = run()
    shutil.rmtree(tmp_path / "journal")
    run(kill_at=("fold2", 3))
    resumed, trained = run()
    assert trained == [("fold2", 3)]
    assert resumed.predictions == unbroken.predictions
    assert resumed.cost["dev_by_epoch"] == unbroken.cost["dev_by_epoch"]
    words = [["kal", "party", "hai"]]
    assert resumed.model.tag(words) == unbroken.model.tag(words)


@pytest.mark.parametrize("change", [{"batch_size": 8}, {"test": slice(5)}])
def test_nothing_is_taken_from_a_run_with_other_settings_or_data(run, tmp_path, change):
    run(kill_at=("fold2", 3))
    assert len(run(**change)[1]) == 6
    assert len(list((tmp_path / "journal").iterdir())) == 1
