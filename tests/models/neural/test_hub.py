"""Models and corpora come from one commit, which is recorded. The Hub is a stand-in."""

import hashlib
import json
import re
import shutil
from pathlib import Path
from urllib.parse import parse_qs, unquote

import datasets
import httpx2
import huggingface_hub
import pytest
from safetensors.torch import load_file, save_file

from cscore import InputError, load_entailment, read_sentences, save_model
from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.catalogue.sources import OwnCorpus
from cscore.data.formats import hub as addresses

USES = ["tagger", "pair", "utterances", "adapt", "stack", "translator"]
FIRST, SECOND = "1a" * 20, "2b" * 20
NAME = "someone/thing"


class Hub:
    """One repository. `served` has the commit of each file that was asked for."""

    def __init__(self):
        self.commits, self.refs, self.served, self.reachable = {}, {}, [], True
        self.after_a_download, self.gated, self.name = lambda: None, False, NAME

    def push(self, commit, folder, ref="main"):
        paths = (path for path in Path(folder).rglob("*") if path.is_file())
        self.commits[commit] = {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths}
        self.refs[ref] = commit

    def __call__(self, request):
        if not self.reachable:
            raise httpx2.ConnectError("no connection")
        path = request.url.raw_path.decode().partition("?")[0]
        if not (found := re.search(rf"/{self.name}(?:/([\w-]+)/([^/]+)/?(.*))?$", path)):
            return self._lacks("Repo")
        action, revision, name = (unquote(part or "") for part in found.groups())
        if (commit := self.refs.get(revision or "main", revision)) not in self.commits:
            return self._lacks("Revision")
        files = self.commits[commit]
        if action == "resolve":
            return self._file(request, commit, name)
        if action in ("", "revision"):
            siblings = [{"rfilename": own} for own in files]
            return httpx2.Response(200, json={"id": self.name, "sha": commit, "siblings": siblings})
        entries = [{"type": "file", "path": p, "size": len(files[p]), "oid": p} for p in files]
        folders = {p.as_posix() for own in files for p in Path(own).parents} - {"."}
        entries += [{"type": "directory", "path": p, "oid": p} for p in folders]
        if action == "paths-info":
            asked = parse_qs(request.read().decode())["paths"]
            return httpx2.Response(200, json=[e for e in entries if e["path"] in asked])
        deep = request.url.params.get("recursive", "").lower() == "true"
        inside = [
            e for e in entries if Path(name) in Path(e["path"]).parents[: None if deep else 1]
        ]
        return httpx2.Response(200, json=inside) if inside else self._lacks("Entry")

    def _file(self, request, commit, name):
        if self.gated:
            return httpx2.Response(401, headers={"X-Error-Code": "GatedRepo"})
        self.served.append(commit)
        if (content := self.commits[commit].get(name)) is None:
            return self._lacks("Entry", {"X-Repo-Commit": commit})
        headers = {"X-Repo-Commit": commit, "ETag": hashlib.sha1(content).hexdigest()}
        if request.method == "HEAD":
            return httpx2.Response(200, headers=headers | {"Content-Length": str(len(content))})
        self.after_a_download()
        return httpx2.Response(200, headers=headers, content=content)

    def _lacks(self, what, headers=None):
        return httpx2.Response(404, headers={"X-Error-Code": f"{what}NotFound", **(headers or {})})


@pytest.fixture
def hub(monkeypatch, tmp_path):
    hub = Hub()
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "datasets")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr("time.sleep", lambda _: None)  # between the client's retries
    huggingface_hub.HfFileSystem.clear_instance_cache()
    monkeypatch.setattr(httpx2.HTTPTransport, "handle_request", lambda _, request: hub(request))
    return hub


@pytest.fixture
def changed(originals, tmp_path):
    """A folder of the same model with other weights."""

    def changed(use):
        folder = shutil.copytree(originals[use], tmp_path / "changed")
        weights = load_file(folder / "model.safetensors")
        save_file({key: w.flip(0) * 2 for key, w in weights.items()}, folder / "model.safetensors")
        return folder

    return changed


def recorded(model, use, folder):
    save_model(model, folder)
    settings = json.loads((folder / "cscore.json").read_text())["settings"]
    return settings.get("translator_revision" if use == "translator" else "revision")


@pytest.mark.parametrize("use", USES)
def test_all_files_are_of_the_recorded_commit_though_main_moves(
    use, hub, originals, changed, train_with, tmp_path
):
    hub.push(SECOND, changed(use))
    hub.push(FIRST, originals[use])
    hub.after_a_download = lambda: hub.refs.update(main=SECOND)
    assert recorded(train_with(use, NAME), use, tmp_path / "model") == FIRST
    assert set(hub.served) == {FIRST}


@pytest.mark.parametrize("use", USES)
def test_a_gated_model_says_how_to_log_in(use, hub, originals, train_with):
    hub.push(FIRST, originals[use])
    hub.gated = True
    with pytest.raises(InputError, match=r"is gated.*hf auth login"):
        train_with(use, NAME)


@pytest.mark.parametrize("use", USES)
def test_the_cached_commit_serves_without_a_connection(use, hub, originals, train_with, tmp_path):
    hub.push(FIRST, originals[use])
    train_with(use, NAME)
    hub.reachable = False
    assert recorded(train_with(use, NAME), use, tmp_path / "model") == FIRST


def test_the_cached_commit_serves_when_the_hub_refuses(hub, originals, train_with, monkeypatch):
    hub.push(FIRST, originals["tagger"])
    train_with("tagger", NAME)
    monkeypatch.setattr(Hub, "__call__", lambda *_: httpx2.Response(429))
    assert train_with("tagger", NAME).settings.revision == FIRST


@pytest.mark.parametrize("revision", ["v1", FIRST])
def test_a_revision_can_be_named(revision, hub, originals, changed, train_with):
    hub.push(FIRST, originals["tagger"], "v1")
    hub.push(SECOND, changed("tagger"))
    assert train_with("tagger", NAME, revision=revision).settings.revision == FIRST
    assert set(hub.served) == {FIRST}


@pytest.mark.parametrize("use", ["stack", "translator"])
def test_a_stored_model_fetches_the_commit_that_it_was_trained_with(
    use, hub, originals, changed, train_with, claims, tmp_path
):
    hub.push(FIRST, originals[use])
    save_model(model := train_with(use, NAME), tmp_path / "model")
    verdicts = model.predict(claims)
    hub.push(SECOND, changed(use))
    shutil.rmtree(tmp_path / "hub")
    assert load_entailment(tmp_path / "model").predict(claims) == verdicts
    assert set(hub.served) == {FIRST}


def test_a_stack_stored_without_a_revision_opens(hub, originals, train_with, claims, tmp_path):
    hub.push(FIRST, originals["stack"])
    save_model(model := train_with("stack", NAME), tmp_path / "model")
    manifest = json.loads((path := tmp_path / "model/cscore.json").read_text())
    manifest["settings"] = {k: v for k, v in manifest["settings"].items() if "revision" not in k}
    path.write_text(json.dumps(manifest))
    assert load_entailment(tmp_path / "model").predict(claims) == model.predict(claims)


@pytest.mark.parametrize("use", ["adapt", "stack", "translator"])
def test_a_new_commit_is_not_served_from_the_old_ones_cache(
    use, hub, originals, changed, train_with, claims
):
    def outcome(source):
        model = train_with(use, source)
        rewriter = model.rewriter if use == "adapt" else model.reader.rewriter
        return rewriter.rewritten(claims), model.predict(claims)

    hub.push(FIRST, originals[use])
    first = outcome(NAME)
    hub.push(SECOND, folder := changed(use))
    assert outcome(NAME) == outcome(folder) != first


def test_a_folder_has_no_revision(originals, train_with):
    assert train_with("tagger", originals["tagger"]).settings.revision is None
    with pytest.raises(InputError, match="is a folder, so it has no revision"):
        train_with("tagger", originals["tagger"], revision="v1")


def test_what_the_hub_cannot_give_is_a_message(hub, originals, train_with):
    hub.push(FIRST, originals["tagger"], "v1")
    hub.commits[FIRST]["model.safetensors"] = b"version https://git-lfs.github.com/spec/v1\n"
    with pytest.raises(InputError, match="is a Git LFS pointer"):
        train_with("tagger", NAME, revision="v1")
    with pytest.raises(InputError, match="has no revision 'v2'"):
        train_with("tagger", NAME, revision="v2")
    with pytest.raises(InputError, match="Cannot load the encoder 'nobody/nothing'"):
        train_with("tagger", "nobody/nothing")
    hub.reachable = False
    with pytest.raises(InputError, match="check the connection"):
        train_with("tagger", NAME)


@pytest.fixture
def push_words(hub, tmp_path):
    """Commit a data set whose files each hold one sentence of one word."""

    def push(commit, words, ref="main"):
        for name, word in words.items():
            (path := tmp_path / commit / name).parent.mkdir(parents=True, exist_ok=True)
            datasets.Dataset.from_dict({"tokens": [[word]]}).to_parquet(path)
        (tmp_path / commit / "README.md").write_text("Words")
        hub.push(commit, tmp_path / commit, ref)

    return push


def word_of(address):
    [sentence] = read_sentences(address)
    return sentence.tokens[0]


def test_a_pinned_address_gives_the_same_corpus_after_main_moves(push_words):
    push_words(FIRST, {"test.parquet": "purana"})
    address = addresses.pinned_address(f"hf:{NAME}:default@test")
    assert address == f"hf:{NAME}:default@test#{FIRST}"
    push_words(SECOND, {"test.parquet": "naya"})
    assert (word_of(address), word_of(f"hf:{NAME}@test")) == ("purana", "naya")
    assert addresses.pinned_address(address) == address


def test_a_prepared_corpus_records_the_commit_that_it_read(push_words, tmp_path):
    push_words(FIRST, {"test.parquet": "purana"})
    source = OwnCorpus(task="pool", path=f"hf:{NAME}@test").source()
    assert prepare("mine", source, Downloads(tmp_path)).info.addresses == [
        f"hf:{NAME}@test#{FIRST}"
    ]


def test_a_config_of_the_parquet_conversion_can_be_named(push_words):
    files = {"hi/test/0000.parquet": "haan", "es/test/0000.parquet": "sí"}
    push_words(FIRST, files | {"hi/train/0000.parquet": "nahi"}, "refs/convert/parquet")
    assert word_of(f"hf:{NAME}:hi@test#refs/convert/parquet") == "haan"
    with pytest.raises(InputError, match=f"Name one, as in hf:{NAME}:hi@train#{FIRST}"):
        word_of(f"hf:{NAME}:hi#{FIRST}")
    with pytest.raises(InputError, match=r"cannot be loaded .*'de'"):
        word_of(f"hf:{NAME}:de@test#{FIRST}")
    with pytest.raises(InputError, match="has no such revision"):
        word_of(f"hf:{NAME}@test#v2")


def test_lince_comes_from_the_hub_unless_the_user_has_it(hub, tmp_path):
    hub.name = "lince-benchmark/lince"
    for split, verb in (("train", "llegó"), ("validation", "vino"), ("test", "salió")):
        rows = {"idx": [0], "words": [["Ana", verb, "late"]], "lid": [["ne", "lang2", "lang1"]]}
        (path := tmp_path / f"files/ner_spaeng/{split}/0000.parquet").parent.mkdir(parents=True)
        datasets.Dataset.from_dict(rows | {"ner": [["B-PER", "O", "O"]]}).to_parquet(path)
    hub.push(FIRST, tmp_path / "files", "refs/convert/parquet")
    corpus = prepare("ner", CATALOGUE["lince_ner_spaeng"], Downloads(tmp_path), tmp_path / "own")
    [tested] = corpus.tested()
    assert (tested.tokens[1], tested.lang, tested.ner[0]) == (
        "vino",
        ("other", "es", "en"),
        "B-PER",
    )
    assert corpus.info.addresses[1] == f"hf:{hub.name}:ner_spaeng@validation#{FIRST}"


def test_without_a_connection_only_the_commit_asked_for_is_read(hub, push_words):
    push_words(FIRST, {"test.parquet": "purana"})
    push_words(SECOND, {"test.parquet": "naya"})
    word_of(f"hf:{NAME}@test")
    hub.reachable = False
    assert word_of(f"hf:{NAME}@test") == "naya"
    with pytest.raises(InputError, match="another revision"):
        word_of(f"hf:{NAME}@test#{FIRST}")


def test_a_local_source_is_its_own_address(tmp_path):
    for source in ("data/own/a#1.csv", f"hf:{tmp_path}@test"):
        assert addresses.pinned_address(Path(source)) == source
