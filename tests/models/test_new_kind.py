"""A kind of model is one module and one line of the table. docs/architecture.md has the module."""

import json
import re

from cscore import read_result


def test_the_manuals_new_kind_trains_tags_and_is_benchmarked(new_workspace, root):
    manual = (root / "docs/architecture.md").read_text()
    module, line = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    workspace = new_workspace()
    (workspace.path / "cscore/models/lookup.py").write_text(module)
    table = workspace.path / "cscore/models/table.py"
    table.write_text(table.read_text().replace("KINDS = {\n", "KINDS = {\n" + line))
    (workspace.path / "words.conll").write_text("kal ADV\n\nkal ADV\n\nkal NOUN\nja VERB\n")

    def cscore(*arguments):
        return workspace.run("python", "-c", "from cscore.cli.app import main; main()", *arguments)

    cscore("train", "words.conll", "--task", "pos", "--model", "lookup", "--out", "mine")
    tagged = json.loads(cscore("tag", "mine", "words.conll").splitlines()[-1])
    assert tagged["pos"] == ["ADV", "VERB"]

    cell = {"corpus": "sample_pos", "model": "lookup"}
    workspace.edit_params(lambda params: params["grid"]["single"].update(looked_up=cell))
    workspace.edit_params(lambda params: params["models"].update(minilm={"preset": "crf"}))
    workspace.run("dvc", "repro", "score_single@looked_up")
    result = read_result(workspace.path / "metrics/single/looked_up.json")
    assert result.settings == {"kind": "lookup", "unknown": "NOUN"}
    assert 0.6 < result.dev["overall"]["accuracy"] < 0.95
