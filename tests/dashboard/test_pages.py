"""Empty and broken states, and what the pages answer. test_browser.py has the rest."""

import json
import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from streamlit.testing.v1 import AppTest

from cscore import Pair, Sentence
from cscore.results.mistakes import Mistake
from dashboard import live
from dashboard.colours import SERIES
from dashboard.tokens import dialogue_html, mistake_html, sentence_html
from dashboard.workspace import find_results

RESULT_PAGES = ["overview", "corpora", "benchmark", "self_training", "entailment", "errors"]
CRF = "metrics/benchmark/sample_pos-crf.json"


@pytest.fixture
def visit(root, monkeypatch):
    def open_page(name, workspace, **address):
        monkeypatch.chdir(workspace)
        app = AppTest.from_file(root / "dashboard/app.py", default_timeout=60).run()
        app.switch_page(f"views/{name}.py")
        app.query_params.update(address)
        app.run()
        assert not app.exception
        return app

    return open_page


@pytest.fixture
def scratch(branched, tmp_path):
    return type(branched)(tmp_path, like=branched)


def html(app):
    return unescape("".join(element.proto.body for element in app.get("html")))


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("overview", {}),
        ("corpora", {"corpus": "sample_pos"}),
        ("benchmark", {"task": "Parts of speech, sample"}),
        ("self_training", {}),
        ("entailment", {}),
        ("errors", {"run": "sample_nli-dialogue (entail, sample)"}),
    ],
)
def test_sample_results_are_shown_and_marked(visit, reproduced, name, address):
    app = visit(name, reproduced.path, **address)
    assert "<td" in html(app)
    assert "model-written and model-labelled" in app.warning[0].value


@pytest.mark.parametrize("name", [*RESULT_PAGES, "tag", "entail"])
def test_an_empty_workspace_names_the_command(visit, root, tmp_path, name):
    shutil.copy(root / "params.yaml", tmp_path)
    assert "dvc repro" in visit(name, tmp_path).info[0].value


@pytest.mark.parametrize("name", RESULT_PAGES[:-1])
def test_every_reference_result_opens(visit, root, tmp_path, name):
    shutil.copy(root / "params.yaml", tmp_path)
    for folder in ("metrics/reference", "metrics/reference_audit"):
        shutil.copytree(root / folder, tmp_path / folder)
    app = visit(name, tmp_path)
    for option in app.selectbox[0].options if app.selectbox else ():
        assert not app.selectbox[0].select(option).run().exception
    assert "<td" in html(app)
    assert 'role="alert"' not in html(app)


def test_an_annotator_of_another_kind_shows_its_own_scores(visit, root, tmp_path):
    shutil.copy(root / "params.yaml", tmp_path)
    shutil.copytree(root / "metrics/reference", tmp_path / "metrics/reference")
    stored = tmp_path / "metrics/reference/selftrain/enhi_ud_pos_improved.json"
    teacher = json.loads(stored.read_text())["selftrain"]["annotator_scores"]["overall"]
    page = html(visit("self_training", tmp_path, run="enhi_ud_pos_improved (reference)"))
    assert f"trained on all the labels: overall {100 * teacher['accuracy']:.1f} (" in page
    own = html(visit("self_training", tmp_path, run="enhi_tw_pos_crf (reference)"))
    assert "The annotator itself" not in own


@pytest.mark.parametrize(
    ("processors", "marked"), [(["a", "a"], False), (["a", "b"], True), ([None, None], True)]
)
def test_speeds_from_different_processors_are_marked(visit, root, tmp_path, processors, marked):
    shutil.copy(root / "params.yaml", tmp_path)
    folder = "metrics/reference/benchmark"
    (tmp_path / folder).mkdir(parents=True)
    for model, processor in zip(("minilm", "best"), processors, strict=True):
        name = f"{folder}/enhi_tw_pos-{model}.json"
        result = json.loads((root / name).read_text())
        result["hardware"]["processor"] = processor
        (tmp_path / name).write_text(json.dumps(result))
    captions = [caption.value for caption in visit("benchmark", tmp_path).caption]
    assert any("Processors differ" in caption for caption in captions) == marked


def test_each_model_has_its_own_mark_in_the_chart_of_speeds(visit, root, tmp_path):
    shutil.copy(root / "params.yaml", tmp_path)
    shutil.copytree(root / "metrics/reference", tmp_path / "metrics/reference")
    chart = visit("benchmark", tmp_path).get("plotly_chart")[-1]
    markers = [trace["marker"] for trace in json.loads(chart.proto.spec)["data"]]
    assert len({(mark["color"], mark["symbol"]) for mark in markers}) == len(markers) > len(SERIES)


def test_without_git_the_comparison_says_what_to_run(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    assert "git init" in html(visit("compare", tmp_path))


def test_broken_left_over_and_awaited_results_hide_no_other(visit, scratch):
    folder = scratch.path / "metrics/benchmark"
    (folder / "sample_pos-tiny.json").rename(folder / "gone.json")
    (folder / "broken.json").write_text("{")
    app = visit("overview", scratch.path)
    assert "broken.json, line 1: not valid JSON" in html(app)
    assert "no result yet: 'sample_pos-tiny'" in html(app)
    assert 'id="table-sample"' in html(app)
    assert 'id="table-left-over"' not in html(app)
    assert 'id="table-left-over"' in html(app.sidebar.toggle[0].set_value(True).run())


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("overview", "benchmark/sample_pos-crf", '"accuracy": 0', '"accuracy": "high", "_": 0'),
        ("benchmark", "baseline/mine-crf", '"folds":', '"_":'),
        ("benchmark", "baseline/mine-crf", '"f1":', '"_":'),
        ("benchmark", "baseline/mine-crf", '"peak_memory_mb":', '"_":'),
        ("self_training", "selftrain/trial", '"versus":', '"_":'),
        ("corpora", "audit/sample_pos", '"tokens":', '"_":'),
    ],
)
def test_a_file_with_a_damaged_field_is_named(visit, scratch, name, file, old, new):
    path = scratch.path / f"metrics/{file}.json"
    path.write_text(path.read_text().replace(old, new, 1))
    assert f"metrics/{file}.json" in html(visit(name, scratch.path))


def test_a_result_that_the_lock_does_not_record_is_marked_and_gets_no_tokens(visit, scratch):
    scratch.run("git", "checkout", "hasty", "--", CRF)
    app = visit("compare", scratch.path, runs=["branch base", "workspace"])
    assert "In workspace, dvc.lock does not record this result" in html(app)
    assert "That result is stale" in html(visit("tag", scratch.path, pos="sample_pos-crf"))


def test_an_own_model_does_not_hide_the_pipelines_of_its_name(visit, scratch):
    models = scratch.path / "models"
    shutil.copytree(models / "entail/sample_nli-dialogue", models / "sample_nli-dialogue")
    assert len(visit("entail", scratch.path).selectbox[0].options) == 2


def test_a_dialogue_without_a_turn_is_not_judged(visit, reproduced):
    app = visit("entail", reproduced.path)
    app.text_area[0].set_value("##")
    assert "Type both" in app.button[0].click().run().info[0].value


def test_a_result_is_stale_when_dvc_would_make_it_again(scratch, monkeypatch):
    def stale():
        return {entry.path.stem: entry.stale for entry in find_results().entries if entry.stale}

    monkeypatch.chdir(scratch.path)
    assert stale() == {}
    scratch.edit_params(lambda params: params["models"]["dialogue"].update(c=1))
    assert stale() == {"sample_nli-dialogue": "models.dialogue has changed"}
    (scratch.path / "cscore/corpus/new.py").write_text("")
    assert stale()["sample_pos-crf"] == "cscore/corpus has changed"


def test_a_newer_file_on_one_branch_spoils_only_its_own_cell(visit, scratch):
    path = scratch.path / CRF
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 99}))
    scratch.run("git", "checkout", "--quiet", "-b", "future")
    scratch.commit()
    page = html(
        visit("compare", scratch.path, runs=["branch base", "branch future", "branch hasty"])
    )
    assert "(branch future): format 99 is newer than 1. Upgrade cscore." in page
    assert ">unreadable<" in page
    assert ">worse<" in page


def test_runs_on_different_data_are_not_paired(visit, scratch):
    result = json.loads((scratch.path / CRF).read_text())
    (scratch.path / CRF).write_text(json.dumps(result | {"data": {"sha256": "other"}}))
    page = html(visit("compare", scratch.path, runs=["branch base", "workspace"]))
    assert "different data or folds for 'benchmark/sample_pos-crf'" in page
    assert 'id="table-paired"' not in page


def test_without_the_cache_the_paired_test_still_runs(visit, scratch):
    shutil.rmtree(scratch.path / ".dvc/cache")
    with (scratch.path / "dvc.lock").open("a") as lock:
        lock.write("# so that nothing that the page has read before is reused\n")
    page = html(visit("compare", scratch.path, runs=["branch hasty", "workspace"]))
    assert ">better<" in page
    assert "is not in the DVC cache" in page


def test_a_branch_name_is_neither_an_option_nor_markup(visit, scratch):
    name = "--output=<b>x"
    scratch.run("git", "update-ref", f"refs/heads/{name}", "hasty")
    app = visit("compare", scratch.path, runs=["branch base", f"branch {name}"])
    assert "1 of 7 results differ" in html(app)
    assert not any("<b>x" in element.proto.body for element in app.get("html"))
    assert scratch.run("git", "status", "--porcelain") == ""


def test_fixed_minus_broken_is_the_change_in_right_tokens(visit, branched):
    def right(branch):
        overall = json.loads(branched.run("git", "show", f"{branch}:{CRF}"))["scores"]["overall"]
        return round(overall["n"] * overall["accuracy"])

    app = visit("compare", branched.path, runs=["branch hasty", "branch base"])
    fixed, broken = (int(title.value.split()[0].replace(",", "")) for title in app.subheader[-2:])
    assert fixed - broken == right("base") - right("hasty") > 0


def test_the_filtered_errors_are_those_of_the_result(visit, reproduced):
    part = json.loads((reproduced.path / CRF).read_text())["scores"]["switch"]["en>hi"]
    app = visit(
        "errors", reproduced.path, run="sample_pos-crf (benchmark, sample)", direction="en>hi"
    )
    assert f" {round(part['n'] * (1 - part['accuracy']))} match the filters" in html(app)


def test_an_address_cannot_name_a_model_outside_the_list(visit, reproduced):
    app = visit("entail", reproduced.path, model="../../elsewhere")
    assert app.selectbox[0].value == "sample_nli-dialogue"


def test_visitors_share_one_model_and_each_gets_their_own_answer(
    reproduced, sentences, monkeypatch
):
    monkeypatch.chdir(reproduced.path)
    model = live.find_models("pos")["sample_pos-crf"]

    def ask(sentence):
        with live.using(model) as tagger:
            return id(tagger), tagger.tag([sentence.tokens])

    with ThreadPoolExecutor(8) as visitors:
        assert list(visitors.map(ask, sentences)) == list(map(ask, sentences))


def test_tokens_and_labels_stay_text():
    sentence = Sentence("1", ("<b>*sach*</b>",), ('"><i>',), pos=("<u>",))
    mistake = Mistake(0, 0, "<b>", "<u>", "<i>", "<i>><u>")
    pages = [sentence_html(sentence), mistake_html(sentence, mistake), dialogue_html("A : <i>")]
    pages.append(mistake_html(Pair("1", "<u>", "<i>"), mistake))
    assert "&lt;b&gt;*sach*&lt;/b&gt;" in pages[0]
    assert not any(tag in page for tag in ("<b>*", "<i>", "<u>") for page in pages)


def test_the_server_is_private(root):
    config = tomllib.loads((root / "dashboard/.streamlit/config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert set(config["server"]["allowedHosts"]) == {"localhost", "127.0.0.1"}
    assert config["browser"]["gatherUsageStats"] is False
