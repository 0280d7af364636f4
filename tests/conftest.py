import json
import os
import re
import shutil
import string
import subprocess
import sys
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path
from threading import Thread

import pytest
from filelock import FileLock
from hypothesis import settings
from ruamel.yaml import YAML

from cscore import Pair, read_pairs, read_sentences, write_records
from cscore.catalogue import resources
from cscore.models.entailment.rewriting import hinglish_identifier
from cscore.models.table import KINDS
from cscore.models.user_code import USER_KINDS
from tests.stages import named_runs

ROOT = Path(__file__).parent.parent
MAIN = sys.modules["__main__"]
PROJECT_FILES = "dvc.yaml params.yaml .gitignore .dvcignore .dvc/config .dvc/.gitignore"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# Tests run side by side, and torch's threads would fight over the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# They start hundreds of stages and commands, and each would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """No test reads or fills the user's cache of ready pipelines."""
    os.environ["CSCORE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def own_main(monkeypatch):
    """Streamlit's AppTest leaves the app as `__main__`, which a later test's workers would run."""
    monkeypatch.setitem(sys.modules, "__main__", MAIN)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def sentences():
    return read_sentences(ROOT / "data/sample/tagged.conll")


@pytest.fixture(scope="session")
def pairs():
    return read_pairs(ROOT / "data/sample/dialogues.jsonl")


@pytest.fixture
def file(tmp_path):
    def write(content, name="data.conll"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def lookup_file(tmp_path):
    """A user's file with the kind `lookup`, which is the manual's example. After the test, this
    process knows no such kind."""
    manual = (ROOT / "docs/architecture.md").read_text()
    path = tmp_path / "mine.py"
    path.write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    yield path
    for name in USER_KINDS:
        del KINDS[name]
    USER_KINDS.clear()


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """An untrained uncased BERT of single characters, with room for 64 pieces."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    characters = string.ascii_lowercase + string.digits + string.punctuation + "कल"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    pieces += [f"##{character}" for character in characters]
    folder = tmp_path_factory.mktemp("encoder")
    BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=1,
        num_attention_heads=2,
        max_position_embeddings=64,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def small_character_cnn():
    """A character front end gets 160 channels. The published 2,048 are slow to train."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("cscore.models.encoder.characters._CHANNELS", (32, 64, 64))
        yield


@pytest.fixture
def public_data(monkeypatch, tmp_path, sentences):
    """Small stand-ins for the downloads, and a cache of the test's own."""

    def nli_pairs(source):
        words = ["घर काम", "कल घर"] if source == "xnli_hi" else ["a red bus", "maine phone kharida"]
        rows = product(range(3), words, ("entailment", "contradiction"))
        return [Pair(f"{source}/{n}{text}{label}", text, text, label) for n, text, label in rows]

    monkeypatch.setenv("DVC_ROOT", str(tmp_path))
    monkeypatch.setattr(resources, "sentences", lambda _: sentences[:150])
    monkeypatch.setattr(resources, "muse", lambda: [("home", "घर"), ("meeting", "सभा")])
    monkeypatch.setattr(resources, "nli_pairs", nli_pairs)
    yield
    hinglish_identifier.cache_clear()


@pytest.fixture(scope="session")
def tiny_nli(tmp_path_factory, tiny_encoder):
    """An untrained classifier whose labels are in MNLI's order."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    folder = tmp_path_factory.mktemp("judge")
    labels = dict(enumerate(["CONTRADICTION", "NEUTRAL", "ENTAILMENT"]))
    torch.manual_seed(0)
    model = AutoModelForSequenceClassification.from_pretrained(tiny_encoder, id2label=labels)
    model.classifier.weight.data.normal_(std=1)
    model.save_pretrained(folder)
    AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(folder)
    return str(folder)


class ChatServer(ThreadingHTTPServer):
    """A stand-in for a language model's server. `script` may take over a request: it gives a
    reply's text, a whole choice, or a status with a body and headers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), ChatHandler)
        self.requests, self.keys, self.known, self.script = [], [], {}, lambda _: None

    def learn(self, task, items):
        """It labels these items rightly, and any other with its first example's first label."""
        for item in items:
            text = item.hypothesis if task == "nli" else " ".join(item.tokens)
            self.known[text] = item.labels(task) if task in ("pos", "ner", "lid") else [item.label]

    def reply(self, request):
        asked = json.loads(request["messages"][-1]["content"])
        if isinstance(asked, list):
            text, keys = " ".join(asked), [f"{n} {word}" for n, word in enumerate(asked, 1)]
        else:
            text, keys = asked.get("hypothesis") or asked["text"], ["label"]
        labels = self.known.get(text)
        labels = labels or [*json.loads(request["messages"][2]["content"]).values()][:1] * len(keys)
        return json.dumps(dict(zip(keys, labels, strict=True)))

    def handle_error(self, *_):
        """A client that has timed out no longer listens."""


class ChatHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.keys.append(self.headers["Authorization"])
        answer = self.server.script(request) or self.server.reply(request)
        if isinstance(answer, str):
            answer = {"message": {"role": "assistant", "content": answer}, "finish_reason": "stop"}
        if isinstance(answer, dict):
            usage = {"prompt_tokens": 100, "completion_tokens": 7}
            answer = 200, json.dumps({"choices": [answer], "usage": usage}), {}
        status, body, headers = answer
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def chat_server(monkeypatch, tmp_path):
    with ChatServer() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up-for-tests")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("DVC_ROOT", str(tmp_path))
        yield server
        server.shutdown()


class Workspace:
    """A scratch copy of the project, with its own git history."""

    def __init__(self, path, like=None):
        self.path = path
        if like:
            shutil.copytree(getattr(like, "path", like), path, dirs_exist_ok=True)
            return
        ignore = shutil.ignore_patterns("__pycache__")
        for folder in ("cscore", "pipeline", "data/sample", "data/own"):
            shutil.copytree(ROOT / folder, path / folder, ignore=ignore)
        (path / ".dvc").mkdir()
        for name in PROJECT_FILES.split():
            shutil.copy(ROOT / name, path / name)
        sample = YAML().load(ROOT / "pipeline/profiles.yaml")["sample"]
        self.edit_params(lambda params: params.update(runs=sample))  # `make demo` may change them
        self.run("git", "init", "--quiet")
        self.run("git", "config", "user.name", "cscore tests")
        self.run("git", "config", "user.email", "tests@example.invalid")

    def run(self, *command, status=0, **variables):
        environment = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "DVC_"))}
        environment |= variables
        environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            command,
            cwd=self.path,
            env=environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    def edit_params(self, edit):
        params = YAML().load(self.path / "params.yaml")
        edit(params)
        YAML().dump(params, self.path / "params.yaml")

    def reproduce(self, *runs):
        """As `dvc repro`, for all runs or those named STAGE@RUN, but in one process."""
        script = ROOT / "tests/stages.py"
        self.run("python", "-P", script, *runs, PYTHONPATH=str(self.path), LOKY_MAX_CPU_COUNT="1")
        stages = [prefix + run for run in runs for prefix in ("", "score_")]
        shared = ["check", "prepare", "audit"] if runs else []
        self.run("dvc", "commit", "--force", *shared, *stages)

    def commit(self):
        self.run("git", "add", "--all")
        self.run("git", "commit", "--quiet", "--no-gpg-sign", "--message", "Run")


@pytest.fixture(scope="session")
def new_workspace(tmp_path_factory):
    return lambda: Workspace(tmp_path_factory.mktemp("workspace"))


@pytest.fixture(scope="session")
def built_once(tmp_path_factory, worker_id):
    """Gives a copy of the workspace that `build` makes. One of pytest's workers builds it."""
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent

    def workspace(name, build):
        with FileLock(shared / f"{name}.lock"):
            if not (shared / name).exists():
                build(tmp_path_factory.mktemp(name)).path.rename(shared / name)
        return Workspace(tmp_path_factory.mktemp(name), like=shared / name)

    return workspace


@pytest.fixture(scope="session")
def reproduced(built_once, tiny_encoder, sentences):
    """A committed workspace, as `dvc repro` leaves it after a few small runs of every stage."""

    def shrink(params):
        pairs = ["sample_lid-crf", "mine-crf", "sample_pos-crf", "sample_pos-tiny"]
        mood = {"corpus": "sample_sentiment", "model": "linear"}
        trial = {"corpus": "sample_pos", "model": "crf", "pool": "sample_pool", "recipe": "small"}
        params["runs"] = {
            "benchmark": named_runs(*pairs) | {"mood": mood},
            "transfer": {"across": {"corpus": "mine", "model": "crf", "train": "sample_pos"}},
            "selftrain": {"trial": trial | {"growth": [0.5]}},
            "entail": named_runs("sample_nli-dialogue"),
        }
        files = {split: f"data/own/{split}.csv" for split in ("train", "test")}
        params["corpora"] = {"mine": {"task": "pos", "lid": "sample_lid", **files}}
        params["seed"] = 13
        params["recipes"] = {"small": {"rounds": 2, "sentences": 20}}
        params["models"] = {
            "crf": {"kind": "crf", "folds": 2, "iterations": 15},
            "tiny": {"kind": "encoder", "source": tiny_encoder, "folds": 1, "epochs": 2}
            | {"language": "input"},
            "dialogue": {"kind": "dialogue", "c": 0.02},
        }

    def build(path):
        workspace = Workspace(path)
        bare = [replace(sentence, lang=None) for sentence in sentences]
        write_records(path / "data/own/train.csv", bare[:60])
        write_records(path / "data/own/test.csv", bare[60:100])
        workspace.edit_params(shrink)
        workspace.reproduce()
        workspace.commit()
        return workspace

    return built_once("reproduced", build)
