import re

import cscore


def test_the_manual_lists_exactly_the_public_names(root):
    rows = re.findall(r"^\| (`.*?) \|", (root / "docs/python.md").read_text(), re.MULTILINE)
    assert sorted(re.findall(r"`(\w+)[(`]", " ".join(rows))) == sorted(cscore.__all__)
    assert all(callable(getattr(cscore, name)) for name in cscore.__all__)


def test_the_manuals_example_runs(root, monkeypatch, capsys):
    monkeypatch.chdir(root)
    exec(re.search(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)[1], {})
    assert 0.5 < float(capsys.readouterr().out.split()[0]) <= 1
