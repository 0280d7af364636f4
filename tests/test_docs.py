"""The manual's links lead somewhere, and its examples run and print what it shows."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML
from typer.main import get_command

from cscore.cli.app import app
from cscore.files import read_yaml
from pipeline.params import parse_params

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("data/*/README.md")])
CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
BLOCK_END = "--- end of block ---"


def blocks(page, language):
    return [code for name, code in CODE_BLOCK.findall(page.read_text()) if name == language]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", CODE_BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def assert_shows(shown, printed):
    """The page may leave lines out where it writes `...`. Spacing does not count."""
    parts = (re.escape(" ".join(part.split())) for part in re.split(r"(?m)^\.\.\.$", shown))
    assert re.search(".*".join(parts), " ".join(printed.split())), printed


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", CODE_BLOCK.sub("", page.read_text())):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert not broken


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text()))
    assert listed == {page.name for page in ROOT.glob("docs/*.md")}


def test_the_readmes_example_prints_what_it_shows(capsys):
    exec(blocks(ROOT / "README.md", "python")[0], {})
    assert capsys.readouterr().out == blocks(ROOT / "README.md", "text")[0]


def test_the_commands_in_the_manual_and_the_help_have_the_options_that_are_shown():
    commands = get_command(app).commands
    scripts = [script for page in PAGES for script in blocks(page, "sh")]
    text = "\n".join([*scripts, *(command.epilog for command in commands.values())])
    shown = re.findall(r"(?m)(?:^|\| |: )cscore (\w+)([^|\n]*)", text.replace("\\\n", ""))
    assert {name for name, _ in shown} == set(commands)
    for name, arguments in shown:
        options = {word for word in shlex.split(arguments, comments=True) if word.startswith("--")}
        assert options <= {flag for option in commands[name].params for flag in option.opts}, name


@pytest.mark.parametrize("name", ["pipeline", "self-training", "other-systems"])
def test_the_examples_of_params_are_valid(name):
    project = read_yaml(ROOT / "params.yaml")
    examples = blocks(ROOT / f"docs/{name}.md", "yaml")
    assert examples
    for example in map(YAML(typ="safe").load, examples):
        params = parse_params(project | {"runs": {}} | example)
        assert len(params.experiments) == sum(map(len, example.get("runs", {}).values()))


@pytest.mark.parametrize("tutorial", sorted(ROOT.glob("docs/tutorial-*.md")), ids=lambda p: p.stem)
def test_a_tutorial_runs_as_written_and_prints_what_it_shows(tutorial, tmp_path):
    """One shell runs the blocks in order. A `text` block is the output of the block before it."""
    steps, shown = [], {}
    for language, code in CODE_BLOCK.findall(tutorial.read_text()):
        if language == "text":
            shown[len(steps) - 1] = code
        else:
            steps.append({"sh": code, "python": f"python -c {shlex.quote(code)}\n"}[language])
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", f"echo '{BLOCK_END}'\n".join(steps)],
        cwd=tmp_path,
        env=os.environ | {"PATH": path, "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    assert shown
    for step, output in shown.items():
        assert_shows(output, done.stdout.split(BLOCK_END)[step])
