import shutil
import tomllib

import pytest
from streamlit.testing.v1 import AppTest

from cscore import Sentence
from dashboard.tokens import sentence_html

RESULT_PAGES = ["overview", "benchmark", "self_training", "entailment"]


@pytest.fixture
def visit(root, monkeypatch):
    def open_page(name, workspace):
        monkeypatch.chdir(workspace)
        app = AppTest.from_file(root / "dashboard/app.py", default_timeout=60).run()
        app.switch_page(f"views/{name}.py").run()
        assert not app.exception
        return app

    return open_page


def html(app):
    return "".join(element.proto.body for element in app.get("html"))


@pytest.mark.parametrize("name", RESULT_PAGES)
def test_sample_results_are_shown_and_marked(visit, reproduced, name):
    app = visit(name, reproduced.path)
    if name == "benchmark":
        app.selectbox[0].select("sample_pos").run()
    assert len(app.dataframe[0].value) > 0
    assert "model-written and model-labelled" in app.warning[0].value
    assert name == "overview" or app.get("plotly_chart")


@pytest.mark.parametrize("name", [*RESULT_PAGES, "tag", "entail"])
def test_an_empty_workspace_names_the_command(visit, root, tmp_path, name):
    shutil.copy(root / "params.yaml", tmp_path)
    assert "make repro" in visit(name, tmp_path).info[0].value


def test_broken_and_left_over_results_are_kept_apart_from_current_ones(visit, reproduced, tmp_path):
    shutil.copy(reproduced.path / "params.yaml", tmp_path)
    folder = shutil.copytree(reproduced.path / "metrics", tmp_path / "metrics") / "benchmark"
    shutil.copy(folder / "sample_pos-crf.json", folder / "gone.json")
    (folder / "broken.json").write_text("{")
    app = visit("overview", tmp_path)
    assert "broken.json" in html(app)
    assert set(app.dataframe[-1].value["origin"]) == {"sample"}
    app.sidebar.toggle[0].set_value(True).run()
    assert set(app.dataframe[-1].value["origin"]) == {"sample", "left over"}


def test_typed_text_is_tagged_with_its_switches(visit, reproduced):
    app = visit("tag", reproduced.path)
    app.text_area[0].set_value("meeting hai")
    page = html(app.button[0].click().run())
    assert page.count('class="word switch"') == 1
    assert "en → hi" in page
    assert ">NOUN<" in page


def test_a_typed_pair_is_judged(visit, reproduced):
    app = visit("entail", reproduced.path)
    app.text_area[0].set_value("ASHA : main aayi ## DEV : ok")
    app.button[0].click().run()
    assert app.metric[0].value in ("entailment", "contradiction")
    assert "Speakers: ASHA, DEV" in html(app)


def test_tokens_and_labels_stay_text():
    page = sentence_html(Sentence("1", ("<b>*sach*</b>",), ('"><i>',), pos=("<u>",)))
    assert "&lt;b&gt;*sach*&lt;/b&gt;" in page
    assert not any(tag in page for tag in ("<b>", "<i>", "<u>"))


def test_the_server_is_private(root):
    config = tomllib.loads((root / "dashboard/.streamlit/config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert set(config["server"]["allowedHosts"]) == {"localhost", "127.0.0.1"}
    assert config["browser"]["gatherUsageStats"] is False
