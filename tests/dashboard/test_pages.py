"""Empty and broken states, and what the pages answer. test_browser.py has the rest."""

import hashlib
import json
import os
import re
import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pyarrow
import pytest
from cscore.ready.cache import folder_of

from cscore import InputError, Pair, Sentence, save_model, train_entailment, train_tagger
from cscore.data.drawing import sentence_html
from cscore.data.records import Verdict
from cscore.ready import building
from cscore.ready.corpora import SOURCES, Corpora
from cscore.results.mistakes import Mistake
from dashboard import background, live
from dashboard.colours import SERIES
from dashboard.tokens import dialogue_html, mistake_html, verdict_html
from dashboard.workspace import find_results

RESULT_PAGES = ["overview", "corpora", "benchmark", "self_training", "entailment", "errors"]
CRF = "metrics/benchmark/sample_pos-crf.json"
NLI = "metrics/entail/sample_nli-dialogue.json"
TINY, MOOD = "metrics/benchmark/sample_pos-tiny.json", "metrics/benchmark/mood.json"


def html(app):
    return unescape("".join(element.proto.body for element in app.get("html")))


def tables(app):
    """Each table by its name, as rows of the texts that a visitor reads."""
    names = (b.proto.id.partition("-table-")[2] for b in app.get("flex_container"))
    texts = (own.proto.arrow_data.styler.display_values for own in app.dataframe)
    rows = (pyarrow.ipc.open_stream(own).read_pandas().to_dict("records") for own in texts)
    return dict(zip(filter(None, names), rows, strict=True))


def stored(workspace, path):
    return json.loads((workspace.path / path).read_text())


def store(workspace, path, result):
    (workspace.path / path).write_text(json.dumps(result))


def shown(part, name):
    low, high = part[f"{name}_ci"]
    return f"{100 * part[name]:.1f} ({100 * low:.1f}, {100 * high:.1f})"


def fixed_and_broken(app):
    return [int(title.value.split()[0].replace(",", "")) for title in app.subheader[-2:]]


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("overview", {}),
        ("corpora", {"corpus": "sample_pos"}),
        ("benchmark", {"task": "Parts of speech, sample"}),
        ("benchmark", {"task": "Classification, sample"}),
        ("self_training", {"run": "trial"}),
        ("entailment", {}),
        ("errors", {"run": "sample_nli-dialogue (entail)"}),
    ],
)
def test_sample_results_are_shown_and_marked(visit, reproduced, name, address):
    app = visit(name, reproduced.path, **address)
    assert tables(app)
    assert "model-written and model-labelled" in app.warning[0].value


@pytest.mark.parametrize("name", [*RESULT_PAGES, "entail"])
def test_an_empty_workspace_names_the_command(visit, root, tmp_path, name):
    shutil.copy(root / "params.yaml", tmp_path)
    assert "dvc repro" in visit(name, tmp_path).info[0].value


@pytest.mark.parametrize("name", RESULT_PAGES[:-1])
def test_every_reference_result_opens(visit, root, tmp_path, name):
    shutil.copy(root / "params.yaml", tmp_path)
    for folder in ("metrics/reference", "metrics/reference_audit"):
        shutil.copytree(root / folder, tmp_path / folder)
    app = visit(name, tmp_path)
    for option in app.selectbox[0].options:
        assert not app.selectbox[0].select(option).run().exception
        assert 'role="alert"' not in html(app)
    assert tables(app)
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


def test_where_round_0_is_kept_no_difference_is_shown(visit, root, tmp_path):
    shutil.copy(root / "params.yaml", tmp_path)
    shutil.copytree(root / "metrics/reference", tmp_path / "metrics/reference")
    app = visit("self_training", tmp_path, run="enhi_tw_pos_200 (reference)")
    assert "Self-training was not used" in html(app)
    assert "verdict" not in tables(app)


@pytest.mark.parametrize(
    ("processors", "marked"), [(["a", "a"], False), (["a", "b"], True), ([None, None], True)]
)
def test_speeds_from_different_processors_are_marked(visit, root, tmp_path, processors, marked):
    shutil.copy(root / "params.yaml", tmp_path)
    folder = "metrics/reference/benchmark"
    (tmp_path / folder).mkdir(parents=True)
    for model, processor in zip(("minilm", "xlmr_crf"), processors, strict=True):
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
    assert "no result yet, such as Sample, POS: tiny." in html(app)
    assert tables(app).keys() & {"sample", "left-over"} == {"sample"}
    assert "left-over" in tables(app.sidebar.toggle[0].set_value(True).run())


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("overview", "benchmark/sample_pos-crf", '"accuracy": 0', '"accuracy": "high", "_": 0'),
        ("benchmark", "benchmark/mine-crf", '"folds":', '"_":'),
        ("benchmark", "benchmark/mine-crf", '"f1":', '"_":'),
        ("benchmark", "benchmark/mine-crf", '"peak_memory_mb":', '"_":'),
        ("self_training", "selftrain/trial", '"versus":', '"_":'),
        ("corpora", "audit/sample_pos", '"tokens":', '"_":'),
    ],
)
def test_a_file_with_a_damaged_field_is_named(visit, scratch, name, file, old, new):
    path = scratch.path / f"metrics/{file}.json"
    path.write_text(path.read_text().replace(old, new))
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


def test_a_newer_file_on_one_branch_spoils_only_its_own_cell(visit, scratch):
    path = scratch.path / CRF
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 99}))
    scratch.run("git", "checkout", "--quiet", "-b", "future")
    scratch.commit()
    app = visit("compare", scratch.path, runs=["branch base", "branch future", "branch hasty"])
    assert "(branch future): format 99 is newer than 1. Upgrade cscore." in html(app)
    rows = {row["result"]: row for row in tables(app)["test"]}
    assert rows["Sample, POS: CRF"]["branch future"] == "unreadable"
    assert tables(app)["paired"][0]["verdict"] == "worse"


def test_runs_on_different_data_are_not_paired(visit, scratch):
    result = json.loads((scratch.path / CRF).read_text())
    (scratch.path / CRF).write_text(json.dumps(result | {"data": {"sha256": "other"}}))
    address = {"runs": ["branch base", "workspace"], "result": "benchmark/sample_pos-crf"}
    app = visit("compare", scratch.path, **address, against="workspace")
    assert "different data or folds for Sample, POS: CRF" in html(app)
    assert app.selectbox(key="with").options == ["trial, self-trained"]


def test_without_the_cache_the_paired_test_still_runs(visit, scratch):
    shutil.rmtree(scratch.path / ".dvc/cache")
    with (scratch.path / "dvc.lock").open("a") as lock:
        lock.write("# so that nothing that the page has read before is reused\n")
    app = visit("compare", scratch.path, runs=["branch hasty", "workspace"])
    assert tables(app)["paired"][0]["verdict"] == "better"
    assert "is not in the DVC cache" in html(app)


def test_a_branch_name_is_neither_an_option_nor_markup(visit, scratch):
    name = "--output=<b>x"
    scratch.run("git", "update-ref", f"refs/heads/{name}", "hasty")
    app = visit("compare", scratch.path, runs=["branch base", f"branch {name}"])
    assert "2 of 9 results differ" in html(app)
    assert not any("<b>x" in element.proto.body for element in app.get("html"))
    assert scratch.run("git", "status", "--porcelain") == ""


@pytest.mark.parametrize("cell", ["benchmark/sample_pos-crf", "benchmark/mood"])
def test_fixed_minus_broken_is_the_change_in_right_answers(visit, branched, cell):
    def right(branch):
        result = json.loads(branched.run("git", "show", f"{branch}:metrics/{cell}.json"))
        overall = result["scores"]["overall"]
        return round(overall["n"] * overall["accuracy"])

    app = visit("compare", branched.path, runs=["branch hasty", "branch base"], result=cell)
    fixed, broken = fixed_and_broken(app)
    assert fixed - broken == right("base") - right("hasty") > 0


def test_the_filtered_errors_are_those_of_the_result(visit, reproduced):
    part = json.loads((reproduced.path / CRF).read_text())["scores"]["switch"]["en>hi"]
    app = visit("errors", reproduced.path, run="sample_pos-crf (benchmark)", direction="en>hi")
    assert f" {round(part['n'] * (1 - part['accuracy']))} match the filters" in html(app)


def test_an_address_cannot_name_a_model_outside_the_list(visit, reproduced):
    app = visit("entail", reproduced.path, model="../../elsewhere")
    assert "'../../elsewhere', which is not here" in html(app)
    assert 'class="verdict' not in html(app)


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


def test_a_classifier_has_its_scores_labels_and_confusions(visit, reproduced):
    result = stored(reproduced, MOOD)
    scores, own = result["scores"], "Linear (sample)"
    page = tables(visit("benchmark", reproduced.path, task="Classification, sample"))
    assert [*page["scores"][0].items()][2:4] == [
        ("dev weighted F1", shown(result["dev"]["overall"], "f1_weighted")),
        ("test weighted F1", shown(scores["overall"], "f1_weighted")),
    ]
    high = {"by": "mixing of the sentence", "slice": "high"}
    assert high | {own: shown(scores["by_mixing"]["high"], "f1_weighted")} in page["breakdown"]
    neutral = shown(scores["by_tag"]["overall"]["neutral"], "f1")
    assert {"label": "neutral", own: neutral} in page["labels"]
    wrong = round(scores["overall"]["n"] * (1 - scores["overall"]["accuracy"]))
    assert sum(int(row["times"]) for row in page["confusions"]) == wrong


def test_a_classifiers_errors_are_whole_texts_by_mixing(visit, reproduced):
    part = stored(reproduced, MOOD)["scores"]["by_mixing"]["none"]
    page = html(visit("errors", reproduced.path, run="mood (benchmark)", mixing="none"))
    assert f" {round(part['n'] * (1 - part['accuracy']))} match the filters" in page
    lines = (reproduced.path / "data/prepared/sample_sentiment/items.jsonl").read_text()
    texts = {tuple(json.loads(line)["tokens"]) for line in lines.splitlines()}
    cases = re.findall("<bdi>(.*?)</bdi>", page)
    assert cases and {tuple(case.split()) for case in cases} <= texts


def test_a_labelled_corpus_has_an_example_of_each_label(visit, reproduced):
    app = visit("corpora", reproduced.path, corpus="sample_sentiment")
    labels = sorted(re.findall(r'class="label"><b>(\w+)', html(app)))
    assert labels == ["negative", "neutral", "positive"]


@pytest.mark.parametrize(("has_dev", "leader"), [(True, "CRF"), (False, "rival")])
def test_runs_on_the_same_items_are_ranked_on_dev_if_they_have_it(visit, scratch, has_dev, leader):
    rival = stored(scratch, CRF) | {"model": "rival"}
    rival["dev"]["overall"]["accuracy"], rival["scores"]["overall"]["accuracy"] = 0.1, 0.99
    store(scratch, TINY, rival if has_dev else rival | {"dev": None})
    lead = f"{leader} (sample) leads 2 runs on dev" if has_dev else "stale) leads 2 runs on test"
    app = visit("benchmark", scratch.path, task="Parts of speech, sample", corpus="sample_pos")
    assert lead in html(app)
    assert tables(app)["scores"][0]["model"].startswith(leader)


def test_an_outside_result_is_marked_with_its_missing_answers(visit, scratch):
    outside = {"outside": True, "training": None, "answers": {"test": {"missing": 3}}}
    store(scratch, MOOD, stored(scratch, MOOD) | outside)
    app = visit("benchmark", scratch.path, task="Classification, sample")
    assert "Test answers of Linear (sample, outside, stale). Missing: 3." in html(app)
    assert ", outside" in [*tables(app)["benchmark"][0].values()][1]
    assert ", outside" in tables(visit("compare", scratch.path))["test"][0]["workspace"]


@pytest.fixture
def rivals(scratch):
    """Adds an entailment cell that is like the sample's, but for its dev score and `more`."""

    def add(model, dev, **more):
        result, name = stored(scratch, NLI) | {"model": model} | more, f"sample_nli-{model}"
        result["dev"]["overall"]["accuracy"] = dev
        store(scratch, f"metrics/entail/{name}.json", result)
        models = scratch.path / "models/entail"
        shutil.copytree(models / "sample_nli-dialogue", models / name)
        run = {name: {"corpus": "sample_nli", "model": model}}
        scratch.edit_params(lambda params: params["runs"]["entail"].update(run))

    return add


def test_the_best_on_dev_leads_and_judges_and_a_failed_run_does_neither(visit, scratch, rivals):
    rivals("stack", 0.99, failed="it always agrees")
    rivals("dialogue_speakers", 0.9)
    app = visit("entailment", scratch.path)
    assert "speaker copies (sample, stale) leads 2 runs on dev" in html(app)
    assert "is in no ranking: it always agrees." in html(app)
    assert app.selectbox(key="base").value == "Dialogue features (sample)"
    assert [row["verdict"] for row in tables(app)["effects"]] == ["not distinguishable", "failed"]
    suite = stored(scratch, NLI)["entailment"]["everyday"]
    assert tables(app)["everyday"][0]["negation"] == shown(suite["negation"], "accuracy")
    assert "speaker copies" in tables(visit("overview", scratch.path))["sample"][-1]["model"]
    assert "speaker copies" in visit("entail", scratch.path).selectbox[0].value


def test_a_corpus_whose_only_run_failed_says_so_with_the_chance_of_its_labels(visit, scratch):
    result = stored(scratch, NLI) | {"failed": "it always agrees"}
    result["entailment"]["labels"].append("neutral")
    store(scratch, NLI, result)
    assert "Every run has failed." in html(visit("entailment", scratch.path))
    assert "That run has failed: it always agrees. Chance is 33." in html(
        visit("entail", scratch.path)
    )


def test_a_verdict_needs_no_probability():
    assert "does not say</b>neutral<" in verdict_html(Verdict("1", "neutral"))


def test_the_overlap_that_was_cleared_is_shown(visit, scratch):
    result = stored(scratch, MOOD)
    result["protocol"]["overlap"] = {"test_items_repeated": 2, "cleared_from_train": 3}
    store(scratch, MOOD, result)
    page = html(visit("benchmark", scratch.path, task="Classification, sample"))
    assert "Test items repeated: 2, cleared from train: 3." in page


def test_a_workspace_without_plans_shows_its_results_and_compares(visit, scratch):
    """Format 1 at first had no dev scores, and a stage depended on params keys and code folders."""
    shutil.rmtree(scratch.path / "metrics/plans")
    result = stored(scratch, CRF)
    del result["dev"]
    store(scratch, CRF, result)
    out = {"path": CRF, "md5": hashlib.md5((scratch.path / CRF).read_bytes()).hexdigest()}
    stage = {"deps": [{"path": "cscore/scoring", "md5": "0.dir"}], "outs": [out]}
    store(scratch, "dvc.lock", {"stages": {"score": stage | {"params": {"params.yaml": {}}}}})
    app = visit("compare", scratch.path, runs=["branch hasty", "workspace"])
    row = {own["result"]: own for own in tables(app)["dev"]}["Sample, POS: CRF"]
    assert row["workspace"] == "not recorded, stale"
    assert tables(app)["paired"][0]["verdict"] == "better"
    stale = {entry.path.stem: entry.stale for entry in find_results().entries}
    assert stale["sample_pos-crf"] == "an earlier release of cscore made it"


def test_going_back_to_an_address_without_its_defaults_is_not_undone(visit, reproduced):
    app = visit("entail", reproduced.path)
    assert "model" in app.query_params
    app.query_params.clear()
    assert not app.run().query_params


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


def test_the_tag_page_gives_language_ids_at_once_and_all_layers_once_it_is_asked_to_build(
    visit, root, tmp_path, monkeypatch, sentences
):
    def out_of_reach(self, name):
        raise InputError("There is no network.")

    def parts(self, name):
        self.credits.append(building.Credit(name, "someone", SOURCES[name].licence))
        return sentences[50 * (name in ("Tweebank", "Hindi PUD")) : 60], sentences[60:70]

    shutil.copy(root / "params.yaml", tmp_path)
    monkeypatch.setenv("CSCORE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(Corpora, "parts", out_of_reach)
    app = visit("tag", tmp_path)
    assert "Build the hi-en pipeline (about" in app.button[0].label
    for page in (html(app), html(app.button[0].click().run())):
        assert "hi → en" in page and 'class="pos' not in page
    assert "The pipeline was not built. There is no network." in page
    assert not folder_of("hi-en", "fast").exists()

    monkeypatch.setattr(Corpora, "parts", parts)
    page = html(app.button[0].click().run(timeout=300))
    assert [app.selectbox(key=task).value for task in ("lid", "pos", "ner")] == ["hi-en, fast"] * 3
    assert 'class="pos' in page and "Held-out accuracy" in page
    assert not any("Build" in button.label for button in app.button)


def test_the_tag_page_shows_a_classifiers_label(visit, root, tmp_path):
    shutil.copy(root / "params.yaml", tmp_path)
    texts = [Sentence("1", ("good", "yaar"), label="glad"), Sentence("2", ("bura",), label="sad")]
    save_model(train_tagger(texts * 9, task="classify"), tmp_path / "models/mood")
    page = html(visit("tag", tmp_path, classify="mood, your own"))
    assert re.search(r"<b>glad</b> \d+%", page)


def test_opening_the_entail_page_sends_nothing_to_a_language_model(
    visit, pairs, chat_server, tmp_path
):
    model = train_entailment(pairs, model="llm", settings={"name": "any"})
    save_model(model, tmp_path / "models/asked")
    app = visit("entail", tmp_path)
    assert chat_server.requests == []
    next(button for button in app.button if button.label == "Judge").click().run()
    assert (len(chat_server.requests), app.exception.values) == (1, [])


def test_language_ids_show_their_own_classes_and_no_f1_at_a_switch(visit, root, tmp_path):
    result = json.loads((root / "metrics/reference/benchmark/enhi_lid-crf.json").read_text())
    unmerged = result["scores"]["overall"] | {"f1_weighted": 0.5, "f1_weighted_ci": [0.4, 0.6]}
    result["scores"] |= {"unmerged": unmerged, "merged_labels": {"ne": 3}}
    result["data"]["repairs"] = {"language labels 'ne' counted as other": 3}
    (tmp_path / "metrics/reference/benchmark").mkdir(parents=True)
    (tmp_path / "metrics/reference/benchmark/enhi_lid-crf.json").write_text(json.dumps(result))
    shutil.copy(root / "params.yaml", tmp_path)
    app = visit("benchmark", tmp_path)
    with_f1 = [row["where"] for row in tables(app)["switches"] if row["test macro-F1"]]
    assert with_f1 == ["overall"]
    assert tables(app)["unmerged"][0]["test weighted F1"] == "50.0 (40.0, 60.0)"
    assert "'ne' counted as other: 3" in html(app)


def test_a_choice_in_a_sweep_is_not_carried_over_to_another_result(visit, scratch):
    scratch.run(
        "dvc",
        "exp",
        "run",
        "--temp",
        "-S",
        "seed=2",
        "score_benchmark@sample_pos-crf",
        "score_benchmark@mood",
    )
    app = visit("sweep", scratch.path)
    app.selectbox(key="chosen").select_index(1).run()
    assert "test accuracy is" in html(app)
    app.selectbox(key="result").select_index(1).run()
    assert app.selectbox(key="chosen").value == "not yet"


def test_a_trial_names_its_teachers_labels_and_compares_no_model_with_itself(visit, root, tmp_path):
    shutil.copytree(root / "metrics/reference/selftrain", tmp_path / "metrics/reference/selftrain")
    taught = visit("self_training", tmp_path, run="enhi_tw_pos_200_improved (reference)")
    assert "trained on 200 labelled sentences" in html(taught)
    assert "by-tag" in tables(taught)
    assert "by-tag" not in tables(
        visit("self_training", tmp_path, run="enhi_tw_pos_200 (reference)")
    )


def test_a_failure_is_shown_until_a_later_run_has_succeeded(visit, scratch, monkeypatch):
    lock = scratch.path / "dvc.lock"
    failure = background.Progress(status=1, ended=lock.stat().st_mtime + 1)
    monkeypatch.setattr(background, "_progress", failure)
    assert visit("overview", scratch.path).error
    os.utime(lock, (failure.ended + 1, failure.ended + 1))
    assert not visit("overview", scratch.path).error
