"""What --out may replace, and output that cannot be written."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import cscore
from cscore.data.writing import write_chunks

COMMAND = [sys.executable, "-c", "from cscore.cli.app import main; main()"]
GOLD = '{"tokens": ["kal", "party"], "pos": ["ADV", "NOUN"]}\n'


@pytest.fixture
def gold(file):
    return file(GOLD, "gold.jsonl")


def test_redirected_standard_input_is_not_replaced(run, models, gold, monkeypatch):
    with gold.open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert "is the input file" in run("tag", models / "lid", "-", "--out", gold, status=2)
    assert gold.read_text() == GOLD


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_link_to_the_input_is_refused(run, gold, tmp_path, link):
    link(gold, tmp_path / "link.jsonl")
    assert "is the input file" in run("convert", gold, tmp_path / "link.jsonl", status=2)


def test_a_file_of_the_model_is_not_replaced(run, models, tmp_path):
    folder, out = shutil.copytree(models / "nli", tmp_path / "nli"), tmp_path / "out.jsonl"
    out.symlink_to(folder / "weights.json")
    pair = ("--premise", "A : main aayi", "--hypothesis", "A aayi")
    assert "is the input file" in run("entail", folder, *pair, "--out", out, status=2)
    assert out.read_bytes() == (models / "nli/weights.json").read_bytes()


def test_a_read_only_file_is_not_replaced(run, gold, file, sentences):
    out = file("mine", "out.conll")
    out.chmod(0o444)
    assert "is read-only" in run("convert", gold, out, status=2)
    with pytest.raises(cscore.InputError, match="is read-only"):
        cscore.write_records(out, sentences)
    assert out.read_text() == "mine"


def test_a_named_pipe_is_not_replaced(run, gold, tmp_path):
    os.mkfifo(out := tmp_path / "out.jsonl")
    assert "a device or a pipe" in run("convert", gold, out, status=2)
    assert out.is_fifo()


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode_and_its_draft_is_private(file, sentences, tmp_path, mode):
    out, drafts = file("old", "out.jsonl"), []
    out.chmod(mode)

    def chunks():
        yield sentences[:1]
        drafts.extend(stat.S_IMODE(p.stat().st_mode) for p in tmp_path.glob(".partial-*/*"))

    write_chunks(out, chunks())
    assert (drafts, stat.S_IMODE(out.stat().st_mode)) == ([0o600], mode)
    assert len(cscore.read_sentences(out)) == 1
    assert list(tmp_path.iterdir()) == [out]


@pytest.fixture(params=["tag", "json", "table"])
def printing(request, models, gold):
    arguments = {
        "tag": ["tag", models / "pos", gold],
        "json": ["inspect", gold, "--json"],
        "table": ["inspect", gold],
    }[request.param]
    buffered = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    return lambda stdout: subprocess.run(
        [*COMMAND, *arguments], stdout=stdout, stderr=subprocess.PIPE, text=True, env=buffered
    )


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
def test_a_full_device_gets_one_line(printing):
    with Path("/dev/full").open("w") as full:
        done = printing(full)
    [line] = done.stderr.splitlines()
    assert line.startswith("error: the output is incomplete (No space left")
    assert done.returncode == 2


def test_a_closed_pipe_ends_the_command_quietly(printing):
    reader, writer = os.pipe()
    os.close(reader)
    done = printing(writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize("option", ["--lid", "--model"])
def test_training_does_not_replace_a_model_that_it_reads(run, models, gold, tmp_path, option):
    own = shutil.copytree(models / "lid", tmp_path / "own")
    refusal = run("train", gold, "--task", "pos", option, own, "--out", own, status=2)
    assert "is the input folder" in refusal
    assert cscore.load_tagger(own).task == "lid"
