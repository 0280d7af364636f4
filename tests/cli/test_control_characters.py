"""Users' text is shown in a terminal, and never run."""

import json

import pytest

from cscore.cli.output import print_table
from cscore.errors import InputWarning, warn
from cscore.progress import say

CODES, SHOWN = "a\x1b[31mRED\x1b]0;title\x07\x9b2J", r"a\x1b[31mRED\x1b]0;title\x07\x9b2J"


def test_an_error_shows_them(run, file, tmp_path):
    path = file(f"id,text,label\n{CODES},kal meeting hai,\nb,aaj nahi,x\n", "posts.csv")
    assert SHOWN in run("train", path, "--task", "classify", "--out", tmp_path / "m", status=2)


def test_warnings_progress_and_tables_show_them(capsys):
    with pytest.warns(InputWarning) as caught:
        warn(CODES)
    say(CODES)
    print_table([CODES], [[f"{CODES}\n\u202e"]])
    out, err = capsys.readouterr()
    assert (str(caught[0].message), err) == (SHOWN, f"{SHOWN}\n")
    assert out.split() == [SHOWN, SHOWN + r"\n\u202e"]


def test_json_lines_escape_them_and_keep_their_value(run, models, file):
    path = file(json.dumps({"id": CODES, "tokens": ["kal"]}), "posts.jsonl")
    out = run("tag", models / "pos", path)
    assert out.isascii()
    assert json.loads(out)["id"] == CODES
