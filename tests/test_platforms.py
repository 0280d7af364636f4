"""What must hold on machines that the tests do not run on."""

import os
import subprocess
import sys


def test_the_gpu_benchmark_passes_its_checks_at_a_small_size(root, tmp_path):
    command = [sys.executable, root / "benchmarks/gpu.py", "--size", "tiny", "--sentences", "120"]
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "DVC_ROOT": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=offline, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert sum(line.startswith("ok ") for line in done.stdout.splitlines()) == 5


def test_a_checkout_with_windows_line_ends_keeps_every_byte(new_workspace, root):
    workspace = new_workspace()
    (workspace.path / ".gitattributes").write_bytes((root / ".gitattributes").read_bytes())
    (workspace.path / "data/sample/.DS_Store").write_text("Finder")
    workspace.commit()
    workspace.run("git", "clone", "--quiet", "--config", "core.autocrlf=true", ".", "clone")
    for name in ("params.yaml", "data/sample/tagged.conll", "cscore/errors.py"):
        original, cloned = workspace.path / name, workspace.path / "clone" / name
        assert cloned.read_bytes() == original.read_bytes()
    assert not (workspace.path / "clone/data/sample/.DS_Store").exists()
