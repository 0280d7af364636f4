"""Streaming, exporting, and what a kill or a full disk leaves."""

import json
import resource
import signal
import subprocess
import sys
import time
from operator import length_hint

import pytest

import cscore
from cscore.data.formats import sentences as reader
from cscore.experiments import bulk

COMMAND = [sys.executable, "-c", "from cscore.cli.app import main; main()"]
TINY = {"epochs": 8, "learning_rate": 0.005, "precision": "float32"}


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(reader, "CHUNK_TOKENS", 100)
    monkeypatch.setattr(bulk, "CHUNKS_WITHOUT_WORKERS", 10_000)


@pytest.mark.parametrize("ending", [".jsonl", ".conll", ".conllu", ".csv"])
@pytest.mark.parametrize("name", ["pool.txt", "unnamed.jsonl", "tagged.conll"])
def test_chunks_give_what_one_piece_gives(
    run, root, models, file, sentences, tmp_path, small_chunks, name, ending
):
    source = root / "data/sample" / name
    if name == "unnamed.jsonl":
        source = file("".join(json.dumps({"tokens": s.tokens}) + "\r\n" for s in sentences), name)
    run("tag", models / "pos", source, "--out", tmp_path / f"out{ending}")
    whole = cscore.annotate(cscore.load_tagger(models / "pos"), cscore.read_sentences(source))
    assert cscore.read_sentences(tmp_path / f"out{ending}") == whole


def test_workers_keep_the_order_and_the_warnings_and_read_only_a_little_ahead(models, sentences):
    chunks = [[sentence] for sentence in sentences[:40]] + [[cscore.Sentence("x", ("நாளை",))]]
    annotate, source = cscore.load(models / "pos").annotate, iter(chunks)
    tagged = bulk.annotated_by_workers(annotate, source)
    found = [next(tagged) for _ in range(10)]
    assert length_hint(source) >= len(chunks) - 10 - 2 * bulk.MOST_WORKERS
    with pytest.warns(cscore.InputWarning, match="the Tamil script"):
        found += tagged
    assert found[:-1] == [*map(annotate, chunks[:-1])]


def test_a_late_fault_is_placed_and_keeps_the_old_output(run, models, file, small_chunks):
    out, text = file("old", "out.jsonl"), file(b"kal party hai\n" * 3000 + b"caf\xe9\n", "in.txt")
    assert "line 3001: not UTF-8" in run("tag", models / "pos", text, "--out", out, status=2)
    assert (out.read_text(), len(list(out.parent.iterdir()))) == ("old", 2)


def test_output_comes_before_the_input_ends_and_a_closed_pipe_is_quiet(models):
    endless = [sys.executable, "-c", "while True: print('kal party hai')"]
    with subprocess.Popen(endless, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as source:
        pipes = {"stdin": source.stdout, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([*COMMAND, "tag", models / "pos", "-"], **pipes) as tagging:
            assert json.loads(tagging.stdout.readline())["id"] == "1"
            tagging.stdout.close()
            assert b"Error" not in tagging.stderr.read()
        source.kill()


def test_a_killed_tagging_leaves_no_output_and_no_worker_and_the_next_succeeds(
    run, models, file, tmp_path
):
    out = tmp_path / "out.jsonl"
    command = [*COMMAND, "tag", models / "pos", "-", "--out", out]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tagging:
        tagging.stdin.write(b"kal party hai\n" * 40_000)
        while not any(path.stat().st_size for path in tmp_path.glob(".partial-*/*")):
            assert tagging.poll() is None
            time.sleep(0.05)
        tagging.send_signal(signal.SIGKILL)
        tagging.communicate(timeout=60)  # a worker would hold the pipe open
    assert not out.exists()
    run("tag", models / "pos", file("kal\n", "in.txt"), "--out", out)
    assert len(cscore.read_sentences(out)) == 1


@pytest.mark.parametrize("job", ["tag", "crf", "encoder"])
def test_a_full_disk_gets_a_message_and_leaves_nothing(root, models, tiny_encoder, tmp_path, job):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    data, out = root / "data/sample/tagged.conll", ["--out", tmp_path / "out.jsonl"]
    training = ["train", data, "--task", "lid"]
    arguments = {
        "tag": ["tag", models / "pos", data],
        "crf": training,
        "encoder": [*training, "--model", tiny_encoder, "--set", "epochs=1"],
    }[job]
    # Under the limit, Python would leave bytecode files that are cut off, and break other tests.
    command = [sys.executable, "-B", *COMMAND[1:], *arguments, *out]
    done = subprocess.run(command, preexec_fn=no_room, capture_output=True)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert b"Free some space" in done.stderr


@pytest.mark.parametrize("settings", [{}, {"language": "input", "lexical": 1, "constrained": True}])
def test_an_export_tags_like_its_source_without_torch(
    run, sentences, tiny_encoder, file, tmp_path, settings
):
    data = [s for s in sentences if "".join(s.tokens).isascii()][:100]
    source = cscore.train_tagger(data, task="pos", model=tiny_encoder, settings=TINY | settings)
    cscore.save_model(source, tmp_path / "source")
    text = file("\n".join(" ".join(s.tokens) for s in data) + "\n[SEP] " + "ha " * 99, "text.txt")
    run("export", tmp_path / "source", tmp_path / "fast", "--check", text, "--agreement", 0.9)
    script = "import sys; from cscore.cli.app import main\ntry: main()\n"
    script += "finally: assert 'torch' not in sys.modules"
    lines = subprocess.check_output([sys.executable, "-c", script, "tag", tmp_path / "fast", text])
    fast = [tag for line in lines.splitlines() for tag in json.loads(line)["pos"]]
    slow = [
        tag for s in source.predict(cscore.read_sentences(text)) for tag in s.labels(source.task)
    ]
    same = sum(a == b for a, b in zip(fast, slow, strict=True)) / len(slow)
    assert json.loads((tmp_path / "fast/export.json").read_text())["agreement"]["share"] == (
        pytest.approx(same)
    )
    assert same > 0.95
    export, some = cscore.load_tagger(tmp_path / "fast"), [s.tokens for s in data[:20]]
    alone = [export.tag_with_probabilities([words])[0] for words in some]
    assert export.tag_with_probabilities(some) == alone
    assert "only once" in run("export", tmp_path / "fast", tmp_path / "again", status=2)
    if not settings:
        strict = ["--check", text, "--agreement", 1]
        assert "not kept" in run("export", tmp_path / "source", tmp_path / "x", *strict, status=2)
        assert not (tmp_path / "x").exists()
