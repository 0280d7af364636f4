"""A two-node Ray cluster on loopback must give what one process gives."""

import os
import shutil
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import replace

import psutil
import pytest

import cscore
from cscore.cli.app import main
from cscore.data.formats import sentences as reader
from cscore.data.splits import Fold
from cscore.experiments import bulk
from cscore.experiments.bulk import annotated_on
from cscore.experiments.cluster import connected
from cscore.experiments.cross_validation import cross_validate
from cscore.experiments.folds import Experiment
from cscore.experiments.self_training import Recipe
from cscore.experiments.trial import Design, self_training_trial
from cscore.models.crf import CrfSettings
from cscore.models.encoder import EncoderSettings
from cscore.models.presets import settings_for
from cscore.tasks.tagging import POS


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    # Without this file, a head node asks cloud metadata services where it runs, statistics or no.
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # loopback only
        from ray.cluster_utils import Cluster

        cluster = Cluster()
        node = {"num_cpus": 1, "num_gpus": 1, "object_store_memory": 200_000_000}  # in name only
        for _ in range(2):
            cluster.add_node(**node, node_ip_address="127.0.0.1", include_dashboard=False)
        assert cluster.address.startswith("127.0.0.1:")
        yield cluster.address
        cluster.shutdown()


@pytest.fixture(scope="module")
def folds(sentences):
    data = [s for s in sentences if "".join(s.tokens).isascii()]
    return [Fold(data[i : i + 120], data[240:270], data[i + 120 : i + 140]) for i in (0, 50, 100)]


@contextmanager
def killing_a_worker(title):
    killed, over = [], threading.Event()

    def kill():
        while not (killed or over.is_set()):
            time.sleep(0.01)
            with suppress(psutil.Error):
                children = psutil.Process().children(recursive=True)
                for worker in [p for p in children if title in "".join(p.cmdline()[:1])][:1]:
                    worker.kill()
                    killed.append(worker)

    threading.Thread(target=kill).start()
    try:
        yield
    finally:
        over.set()
    assert killed


@pytest.mark.filterwarnings("ignore:The model seems not to know the Devanagari script")
def test_folds_and_control_arms_survive_a_killed_worker(address, folds, root):
    pool = cscore.read_sentences(root / "data/sample/pool.txt")

    def trial(cluster):
        experiment = Experiment(POS, CrfSettings(iterations=10), 1, cluster=cluster)
        return self_training_trial(
            folds, pool, experiment, Recipe(sentences=5), Design(), "skip-neutral"
        )

    with connected(address) as cluster, killing_a_worker("ray::_in_scratch"):
        spread = trial(cluster)
    assert spread == trial(None)


def test_seeds_run_on_workers_that_get_the_encoder_and_return_its_curves(
    address, folds, tiny_encoder, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(tiny_encoder, "encoder")
    settings = EncoderSettings(source="encoder", epochs=2, learning_rate=0.005, precision="float32")
    experiment = Experiment(POS, settings, 1, seeds=2)
    alone, curves = cross_validate(folds[:1], experiment), []
    with connected(address, ["encoder"]) as cluster:
        shutil.rmtree("encoder")
        watched = replace(experiment, on_epoch=lambda name, e: curves.append((name, e.number)))
        spread = cross_validate(folds[:1], replace(watched, cluster=cluster))
    assert spread.predictions == alone.predictions
    assert alone.predictions["test"] != alone.predictions["seed-2"]
    assert cscore.annotate(spread.model, folds[0].test) == alone.predictions["test"]
    assert curves == [("fold1", 1), ("fold1", 2), ("fold2", 1), ("fold2", 2)]


def test_a_workers_message_comes_without_a_trace(address):
    with (
        connected(address) as cluster,
        pytest.raises(cscore.InputError, match=r"^There is nothing"),
    ):
        cross_validate([Fold([], [], [])], Experiment(POS, CrfSettings(), cluster=cluster))


def test_bulk_tagging_keeps_the_order(address, sentences, root, tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "CHUNK_TOKENS", 200)
    tagger, text = cscore.train_tagger(sentences, task="pos"), root / "data/sample/pool.txt"
    cscore.save_model(tagger, tmp_path / "model")
    command = ["tag", tmp_path / "model", text, "--out", tmp_path / "out.jsonl", "--ray", address]
    with killing_a_worker("tag_chunk"), pytest.raises(SystemExit, match="0"):
        main([*map(str, command)])
    expected = cscore.annotate(tagger, cscore.read_sentences(text))
    assert cscore.read_sentences(tmp_path / "out.jsonl") == expected


def ends(process):
    with suppress(psutil.NoSuchProcess):
        psutil.wait_procs([process], timeout=60)
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_worker_that_had_a_gpu_for_a_fold_is_not_used_again(address):
    with connected(address) as cluster:
        used = list(cluster.results([os.getpid] * 3, one_core=False))
    assert len(set(used)) == 3


def test_the_workers_that_had_a_gpu_for_tagging_end(address, sentences, tiny_encoder, tmp_path):
    tagger = cscore.train_tagger(
        sentences[:8], task="pos", model=tiny_encoder, dev=[], settings={"epochs": 1}
    )
    cscore.save_model(tagger, tmp_path / "model")
    chunks = [sentences[:4], sentences[4:8]]
    with connected(address) as cluster:
        tagged = annotated_on(cluster, tmp_path / "model", chunks, "cpu", False)
        first = next(tagged)
        children = psutil.Process().children(recursive=True)
        actors = [
            p for p in children if p.is_running() and "_GpuTagger" in "".join(p.cmdline()[:1])
        ]
        assert [first, *tagged] == [*map(tagger.predict, chunks)]
        assert actors and all(map(ends, actors))


def test_workers_import_no_file_of_the_working_folder(address, tmp_path, monkeypatch):
    def imported():
        import regex

        return regex.__file__

    monkeypatch.chdir(tmp_path)
    (tmp_path / "regex.py").write_text("")
    with connected(address) as cluster:
        assert list(cluster.results([imported], one_core=True)) == [imported()]


def test_a_fold_that_kills_each_worker_gets_a_message(address):
    with connected(address) as cluster, pytest.raises(cscore.InputError, match="keep dying"):
        list(cluster.results([lambda: os._exit(1)], one_core=True))


@pytest.mark.parametrize("one_core", [True, False])
def test_a_chunk_that_kills_each_worker_gets_a_message(
    address, sentences, tmp_path, monkeypatch, one_core
):
    cscore.save_model(cscore.train_tagger(sentences[:8], task="pos"), tmp_path / "model")
    monkeypatch.setattr(bulk, "_loaded", lambda *_: os._exit(1))
    monkeypatch.setattr(bulk, "RETRIES", 1)
    monkeypatch.setattr(bulk, "on_one_core", lambda _: one_core)
    with connected(address) as cluster, pytest.raises(cscore.InputError, match="keep dying"):
        list(annotated_on(cluster, tmp_path / "model", [sentences[:4]], "cpu", False))


def test_workers_get_a_users_kind_without_its_file(address, folds, lookup_file, tmp_path):
    cscore.load_code(lookup_file)
    lookup_file.unlink()
    experiment = Experiment(POS, settings_for("lookup", "pos"))
    alone = cross_validate(folds[:1], experiment)
    cscore.save_model(alone.model, tmp_path / "model")
    with connected(address) as cluster:
        spread = cross_validate(folds[:1], replace(experiment, cluster=cluster))
        [tagged] = annotated_on(cluster, tmp_path / "model", [folds[0].test], "cpu", False)
    assert spread.predictions["test"] == tagged == alone.predictions["test"]
