"""Empty and broken states, and what the pages answer. test_browser.py has the rest."""

import hashlib
import json
import re
import shutil
import subprocess
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from cscore import Pair, Sentence, read_result, save_model, train_entailment, train_tagger
from cscore.data.drawing import sentence_html
from cscore.data.records import Verdict
from cscore.ready.pipeline import scores_of
from cscore.results.mistakes import Mistake
from cscore.results.ranking import REFERENCE, YOURS, Entry
from cscore.results.tables import as_latex
from dashboard import findings, live
from dashboard.tokens import dialogue_html, mistake_html, verdict_html
from dashboard.workspace import find_results
from tests.dashboard.reading import fixed_and_broken, html, lead, tables

RESULT_PAGES = ["overview", "corpora", "benchmark", "self_training", "entailment", "errors"]
CRF = "metrics/benchmark/sample_pos-crf.json"
NLI = "metrics/entail/sample_nli-dialogue.json"
TINY, MOOD = "metrics/benchmark/sample_pos-tiny.json", "metrics/benchmark/mood.json"
TRIAL = "metrics/selftrain/trial.json"
POS = {"task": "Parts of speech, sample", "corpus": "sample_pos"}
CLASSES = {"task": "Classification, sample"}


@pytest.fixture
def empty(root, tmp_path):
    shutil.copy(root / "params.yaml", tmp_path)
    return tmp_path


def stored(workspace, path):
    return json.loads((workspace.path / path).read_text())


def store(workspace, path, result):
    (workspace.path / path).write_text(json.dumps(result))


def shown(part, name):
    low, high = part[f"{name}_ci"]
    return f"{100 * part[name]:.1f} ({100 * low:.1f}, {100 * high:.1f})"


# Findings


def test_the_headline_sets_the_users_run_beside_the_best_reference(reproduced):
    def entry(model, origin, score, folds=2):
        result = read_result(reproduced.path / CRF).model_copy(update={"model": model}, deep=True)
        result.scores["overall"]["accuracy"] = result.dev["overall"]["accuracy"] = score
        result.protocol["folds_run"] = folds
        return Entry(result, origin, reproduced.path / CRF)

    reference = [entry("crf", REFERENCE, 0.892), entry("best", REFERENCE, 0.917)]
    assert findings.standing([*reference, entry("crf", YOURS, 0.892)]) == (
        "Your CRF scores 89.2. The best reference model, Ensemble, scores 91.7."
    )
    assert findings.standing([*reference, entry("crf", YOURS, 0.95, folds=1)]) == (
        "Your CRF scores 95.0 on 1 of 5 folds. "
        "The best reference model, Ensemble, scores 91.7 on 2 of 5 folds."
    )


def test_self_training_helped_only_where_it_was_used_and_its_interval_is_above_zero(reproduced):
    def trial(gain, *, teacher=None, kept=1):
        result = read_result(reproduced.path / TRIAL)
        result.selftrain["settings"]["annotator"] = teacher
        for fold in result.selftrain["folds"]:
            fold["biased"]["kept"] = kept
        for versus in result.versus.values():
            for part in versus["switch"].values():
                part["accuracy_ci"] = [-0.01, 0.01]
            versus["overall"] |= {"accuracy": gain, "accuracy_ci": [gain - 0.01, gain + 0.01]}
        return Entry(result, YOURS, reproduced.path / TRIAL)

    taught = [trial(gain, teacher="best") for gain in (0.02, 0.05, -0.03)]
    assert findings.self_training([trial(0.005), trial(0.1, kept=0), *taught]) == (
        "With the recipe of Chopra et al., self-training helped in 0 of 2 trials. "
        "With another model as the "
        "teacher, self-training helped in 2 of 3 trials, by 2.0 to 5.0 points. Favouring the "
        "weakest switch beat a random choice in 0 of 5 trials."
    )


# Results


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("corpora", {"corpus": "sample_pos"}),
        ("benchmark", POS),
        ("benchmark", CLASSES),
        ("self_training", {}),
        ("entailment", {}),
        ("errors", {"run": "sample_nli-dialogue (entail)"}),
    ],
)
def test_sample_results_are_shown_and_marked(visit, reproduced, name, address):
    app = visit(name, reproduced.path, **address)
    assert tables(app)
    assert "model-written and model-labelled" in app.warning[0].value


@pytest.mark.parametrize("name", [*RESULT_PAGES, "entail"])
def test_an_empty_workspace_names_the_command(visit, empty, name):
    assert "dvc repro" in visit(name, empty).info[0].value


@pytest.mark.parametrize("name", RESULT_PAGES[1:-1])
def test_the_reference_results_open_in_every_tab_and_choice(visit, root, empty, name):
    for folder in ("metrics/reference", "metrics/reference_audit"):
        shutil.copytree(root / folder, empty / folder)
    app = visit(name, empty)
    for title in [tab.label for tab in app.tabs]:
        assert 'role="alert"' not in html(visit(name, empty, tab=title))
    for option in app.selectbox[0].options:
        assert not app.selectbox[0].select(option).run().exception
        assert lead(app) and 'role="alert"' not in html(app)


def test_a_tagger_has_its_tags_its_confusions_and_a_name_that_explains_itself(visit, reproduced):
    scores = stored(reproduced, CRF)["scores"]
    app = visit("benchmark", reproduced.path, **POS, tab="By tag")
    [nouns] = [row for row in tables(app)["labels"] if row["label"] == "NOUN"]
    assert nouns["CRF (sample)"] == shown(scores["by_tag"]["overall"]["NOUN"], "f1")
    assert re.search(r'title="A conditional random field[^"]*">CRF \(sample\)', html(app))
    matrix = tables(visit("benchmark", reproduced.path, **POS, tab="Confusions"))["confusions"]
    counts = {row.pop("gold label"): {k: int(n) for k, n in row.items() if n} for row in matrix}
    assert counts == scores["confusion"]["overall"]


def test_a_classifier_has_its_scores_and_its_errors_by_mixing(visit, reproduced):
    result = stored(reproduced, MOOD)
    scores = result["scores"]
    assert [*tables(visit("benchmark", reproduced.path, **CLASSES))["scores"][0].items()][1:3] == [
        ("dev weighted F1", shown(result["dev"]["overall"], "f1_weighted")),
        ("test weighted F1", shown(scores["overall"], "f1_weighted")),
    ]
    rows = tables(visit("benchmark", reproduced.path, **CLASSES, tab="Weak spots"))["breakdown"]
    high = ["mixing of the sentence: high", shown(scores["by_mixing"]["high"], "f1_weighted")]
    assert high in [[*row.values()] for row in rows]
    part = scores["by_mixing"]["none"]
    page = html(visit("errors", reproduced.path, run="mood (benchmark)", mixing="none"))
    assert f" {round(part['n'] * (1 - part['accuracy']))} match the filters" in page


@pytest.mark.parametrize(("has_dev", "leader"), [(True, "CRF"), (False, "rival")])
def test_runs_on_the_same_items_are_ranked_on_dev_if_they_have_it(visit, scratch, has_dev, leader):
    rival = stored(scratch, CRF) | {"model": "rival"}
    rival["dev"]["overall"]["accuracy"], rival["scores"]["overall"]["accuracy"] = 0.1, 0.99
    store(scratch, TINY, rival if has_dev else rival | {"dev": None})
    app = visit("benchmark", scratch.path, **POS)
    assert lead(app)[0].startswith(f"Your best model, {leader}")
    assert f"ranked by their {'dev' if has_dev else 'test'} scores" in html(app)
    assert tables(app)["scores"][0]["model"].startswith(leader)


def test_a_model_that_was_not_timed_is_in_the_chart_of_cost(visit, scratch):
    store(scratch, TINY, stored(scratch, CRF) | {"model": "best", "training": None})
    chart = visit("benchmark", scratch.path, **POS, tab="Cost").get("plotly_chart")[-1]
    names = {trace["name"] for trace in json.loads(chart.proto.spec)["data"]}
    assert names == {"CRF (sample)", "Ensemble (sample, stale), not timed"}


def test_an_outside_result_is_marked_with_its_missing_answers_and_overlap(visit, scratch):
    result = stored(scratch, MOOD) | {"outside": True, "answers": {"test": {"missing": 3}}}
    result["protocol"]["overlap"] = {"test_items_repeated": 2, "cleared_from_train": 3}
    store(scratch, MOOD, result)
    page = html(visit("benchmark", scratch.path, **CLASSES, tab="Details"))
    assert "Test answers of Linear (sample, outside, stale). Missing: 3." in page
    assert "Test items repeated: 2, cleared from train: 3." in page
    assert ", outside" in tables(visit("compare", scratch.path))["test"][0]["workspace"]


def test_language_ids_show_their_own_classes_and_no_f1_at_a_switch(visit, scratch):
    result = stored(scratch, path := "metrics/benchmark/sample_lid-crf.json")
    unmerged = result["scores"]["overall"] | {"f1_weighted": 0.5, "f1_weighted_ci": [0.4, 0.6]}
    result["scores"] |= {"unmerged": unmerged, "merged_labels": {"ne": 3}}
    store(scratch, path, result)
    task = {"task": "Languages, sample"}
    [row] = tables(visit("benchmark", scratch.path, **task))["unmerged"]
    assert row["test weighted F1"] == "50.0 (40.0, 60.0)"
    rows = tables(visit("benchmark", scratch.path, **task, tab="Switches"))["switches"]
    assert [bool(row["test macro-F1"]) for row in rows] == [True, False, False]


def test_the_papers_table_has_the_chosen_models_and_compiles(visit, reproduced, tmp_path):
    app = visit("benchmark", reproduced.path, **POS, tab="For a paper", rows=["tiny", "crf"])
    tiny, crf = (stored(reproduced, path)["scores"]["overall"]["accuracy"] for path in (TINY, CRF))
    rows = tables(app)["benchmark"]
    assert rows == [
        {"model": "tiny", "Sample, POS": f"{100 * tiny:.1f} (1/5)"},
        {"model": "CRF", "Sample, POS": f"{100 * crf:.1f} (2/5)"},
    ]
    if shutil.which("pdflatex"):
        start = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
        wide = tables(visit("benchmark", reproduced.path, **POS, tab="Confusions"))["confusions"]
        content = start + as_latex(rows, "† 5%") + as_latex(wide) + r"\end{document}"
        (tmp_path / "paper.tex").write_text(content)
        command = ["pdflatex", "-interaction=nonstopmode", "paper.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
        assert b"Overfull" not in done.stdout


def test_the_best_on_dev_leads_and_judges_and_a_failed_run_does_neither(visit, scratch):
    for model, dev, failed in (
        ("stack", 0.99, "it always agrees"),
        ("dialogue_speakers", 0.9, None),
    ):
        result, name = (
            stored(scratch, NLI) | {"model": model, "failed": failed},
            f"sample_nli-{model}",
        )
        result["dev"]["overall"]["accuracy"] = dev
        store(scratch, f"metrics/entail/{name}.json", result)
        models = scratch.path / "models/entail"
        shutil.copytree(models / "sample_nli-dialogue", models / name)
        run = {name: {"corpus": "sample_nli", "model": model}}
        scratch.edit_params(lambda params, run=run: params["runs"]["entail"].update(run))
    app = visit("entailment", scratch.path, tab="Techniques")
    assert lead(app)[0].startswith("Your best model, Dialogue features, speaker copies (stale),")
    assert "is in no ranking: it always agrees." in html(app)
    assert app.selectbox(key="base").value == "Dialogue features (sample)"
    assert [row["verdict"] for row in tables(app)["effects"]] == ["not distinguishable", "failed"]
    assert "speaker copies" in visit("entail", scratch.path).selectbox[0].value


def test_a_corpus_whose_only_run_failed_says_so_with_the_chance_of_its_labels(visit, scratch):
    result = stored(scratch, NLI) | {"failed": "it always agrees", "split": "official"}
    result["entailment"]["labels"].append("neutral")
    store(scratch, NLI, result)
    [answer] = lead(visit("entailment", scratch.path))
    assert answer.startswith("Every run has failed. Chance is 33. The official split leaks")
    assert "That run has failed: it always agrees." in html(visit("entail", scratch.path))


def test_a_labelled_corpus_has_an_example_of_each_label(visit, reproduced):
    app = visit("corpora", reproduced.path, corpus="sample_sentiment")
    labels = sorted(re.findall(r'class="label"><b>(\w+)', html(app)))
    assert labels == ["negative", "neutral", "positive"]


def test_errors_are_filtered_by_direction_and_by_whole_words(visit, reproduced):
    part = stored(reproduced, CRF)["scores"]["switch"]["en>hi"]
    app = visit("errors", reproduced.path, run="sample_pos-crf (benchmark)", direction="en>hi")
    assert f" {round(part['n'] * (1 - part['accuracy']))} match the filters" in html(app)
    app = visit("errors", reproduced.path, run="sample_nli-dialogue (entail)")
    claims = re.findall("<mark><bdi>(.*?)</bdi>", html(app.text_input[0].set_value("ne").run()))
    assert claims and all("ne" in claim.lower().split() for claim in claims)


# Broken files and addresses


def test_broken_left_over_and_awaited_results_hide_no_other(visit, scratch):
    folder = scratch.path / "metrics/benchmark"
    (folder / "sample_pos-tiny.json").rename(folder / "gone.json")
    (folder / "broken.json").write_text("{")
    app = visit("benchmark", scratch.path, **POS)
    assert "broken.json, line 1: not valid JSON" in html(app)
    assert "no result yet: 1, such as Sample, POS: tiny." in html(app)
    assert len(tables(app)["scores"]) == 1
    app.sidebar.toggle[0].set_value(True).run()
    assert tables(app)["scores"][1]["model"] == "tiny (left over)"


def test_files_with_a_damaged_field_are_named(visit, scratch):
    damages = {
        "benchmark/sample_pos-crf": ('"accuracy": 0', '"accuracy": "high", "_": 0'),
        "benchmark/mine-crf": ('"folds":', '"_":'),
        "benchmark/sample_ner-crf": ('"f1":', '"_":'),
        "benchmark/mood": ('"peak_memory_mb":', '"_":'),
        "selftrain/trial": ('"versus":', '"_":'),
        "audit/sample_pos": ('"tokens":', '"_":'),
    }
    for name, (old, new) in damages.items():
        path = scratch.path / f"metrics/{name}.json"
        path.write_text(path.read_text().replace(old, new))
    pages = html(visit("benchmark", scratch.path)) + html(visit("corpora", scratch.path))
    assert all(f"metrics/{name}.json" in pages for name in damages)


@pytest.mark.parametrize(
    ("name", "address"),
    [("errors", {"run": "gone"}), ("errors", {"gold": "gone"}), ("entail", {"model": "../gone"})],
)
def test_an_address_names_nothing_outside_its_list(visit, reproduced, name, address):
    app = visit(name, reproduced.path, **address)
    assert "gone' is not in this workspace" in html(app)
    assert not tables(app) and 'class="verdict' not in html(app)


# Compare


def test_without_git_the_comparison_says_what_to_run(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    assert "git init" in html(visit("compare", tmp_path))


def test_a_colleagues_branch_and_an_experiment_are_compared_without_a_checkout(visit, scratch):
    scratch.run("git", "update-ref", "refs/remotes/origin/theirs", "hasty")
    runs = ["branch base", "branch theirs", "experiment blunt"]
    app = visit("compare", scratch.path, runs=runs, result="benchmark/sample_pos-crf")
    named = "crf.c2=30 (experiment blunt)"
    assert [*tables(app)["test"][0]][1:] == ["branch base", "remote branch origin/theirs", named]
    assert ["models.crf.iterations", "15", "4", "15"] in [
        [*r.values()] for r in tables(app)["params"]
    ]
    assert (
        "in experiment blunt is worse" in lead(app.selectbox(key="against").select(named).run())[0]
    )
    assert scratch.run("git", "status", "--porcelain", "--branch") == "## base\n"


def test_runs_are_paired_on_the_folds_that_they_share(visit, branched):
    pair = {"result": "benchmark/sample_pos-tiny", "with": "benchmark/sample_pos-crf"}
    app = visit("compare", branched.path, runs="workspace", **pair)
    assert "paired on the folds that both ran: the first 1." in html(app)
    size = stored(branched, TINY)["scores"]["overall"]["n"]
    fixed, broken = fixed_and_broken(app)
    overall = tables(app)["paired"][0]
    assert overall["items"] == f"{size:,}"
    assert overall["difference in test accuracy"].startswith(
        f"{100 * (fixed - broken) / size:+.1f}"
    )


def test_a_result_that_the_lock_does_not_record_is_marked_and_gets_no_tokens(visit, scratch):
    scratch.run("git", "checkout", "hasty", "--", CRF)
    app = visit("compare", scratch.path)
    assert "In workspace, dvc.lock does not record this result" in html(app)
    assert tables(app)["dev"][0]["workspace"].endswith(", stale")
    page = html(visit("tag", scratch.path, pair="hi-en", pos="sample_pos-crf"))
    assert "That result is stale" in page


def test_a_newer_file_on_one_branch_spoils_only_its_own_cell(visit, scratch):
    store(scratch, CRF, stored(scratch, CRF) | {"format": 99})
    scratch.run("git", "checkout", "--quiet", "-b", "future")
    scratch.commit()
    app = visit("compare", scratch.path, runs=["branch base", "branch future", "branch hasty"])
    assert "(branch future): format 99 is newer than 1. Upgrade cscore." in html(app)
    rows = {row["result"]: row for row in tables(app)["test"]}
    assert rows["Sample, POS: CRF"]["branch future"] == "unreadable"
    assert tables(app)["paired"][0]["verdict"] == "worse"


def test_runs_on_different_data_get_no_verdict(visit, scratch):
    store(scratch, CRF, stored(scratch, CRF) | {"data": {"sha256": "other"}})
    app = visit("compare", scratch.path)
    assert "different data or items for Sample, POS: CRF" in html(app)
    assert "paired" not in tables(app)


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
    rows = {row["result"]: row for row in tables(app)["dev"]}
    assert rows["Sample, POS: CRF"]["workspace"] == "not recorded, stale"
    assert tables(app)["paired"][0]["verdict"] == "better"
    stale = {entry.path.stem: entry.stale for entry in find_results().entries}
    assert stale["sample_pos-crf"] == "an earlier release of cscore made it"


# Models


@pytest.mark.parametrize("pair", ["hi-en", "es-en"])
def test_the_tag_page_quotes_scores_on_corpora_that_the_model_never_met(visit, empty, pair):
    page, scores = html(visit("tag", empty, pair=pair)), scores_of(pair, "fast")
    assert all(f'class="{layer}' in page for layer in ("lang", "pos", "ner"))
    unmet = {score.task for score in scores if score.met == "nothing"}
    for score in scores:
        is_quoted = f"{score.shown} on “" in page
        assert is_quoted == (score.met == "nothing" or score.task not in unmet)


def test_typed_text_gets_one_spelling_in_roman_letters(visit, empty):
    app = visit("tag", empty, show="roman")
    app.text_area[0].set_value("main nhi aaunga, <b>sorry\nवह नहीं आया").run()
    first, second = re.findall('class="transliterated">(.*?)</p>', html(app))
    assert " nahi " in first and first.endswith(", <b>sorry") and " nahi " in second
    assert not any("<b>sorry" in element.proto.body for element in app.get("html"))


def test_text_in_another_language_points_to_the_pages_own_control(visit, empty):
    app = visit("tag", empty, pair="ta-en")
    app.text_area[0].set_value("mañana voy a la playa con mis amigos y mi familia\n" * 5).run()
    assert "or choose auto." in html(app) and "cscore tag" not in html(app)


def test_a_classifier_gives_its_label_and_says_what_it_learnt_from(visit, empty):
    texts = [Sentence("1", ("good", "yaar"), label="glad"), Sentence("2", ("bura",), label="sad")]
    model = train_tagger(texts * 9, task="classify")
    save_model(model, empty / "models/mood", trained_on="reviews.csv")
    page = html(visit("tag", empty, classify="mood, your own"))
    assert re.search(r"<b>glad</b> \d+%", page)
    assert "It learnt from “reviews.csv”." in page


def test_two_models_tag_side_by_side_each_under_its_name(visit, reproduced):
    page = html(visit("tag", reproduced.path, pos="sample_pos-crf", beside="mine-crf"))
    assert re.findall('side">(.*?)</p>', page) == ["CRF on Sample, POS", "CRF on mine"] * 2
    assert 'class="pos differs' in page


def test_an_own_model_does_not_hide_the_pipelines_of_its_name(visit, scratch):
    models = scratch.path / "models"
    shutil.copytree(models / "entail/sample_nli-dialogue", models / "sample_nli-dialogue")
    assert len(visit("entail", scratch.path).selectbox[0].options) == 2


def test_a_dialogue_without_a_turn_is_not_judged(visit, reproduced):
    app = visit("entail", reproduced.path)
    app.text_area[0].set_value("##")
    assert "Type both" in app.button[0].click().run().info[0].value


def test_opening_the_entail_page_sends_nothing_to_a_language_model(
    visit, pairs, chat_server, tmp_path
):
    model = train_entailment(pairs, model="llm", settings={"name": "any"})
    save_model(model, tmp_path / "models/asked")
    app = visit("entail", tmp_path)
    assert chat_server.requests == []
    next(button for button in app.button if button.label == "Judge").click().run()
    assert (len(chat_server.requests), app.exception.values) == (1, [])


def test_visitors_share_one_model_and_each_gets_their_own_answer(
    reproduced, sentences, monkeypatch
):
    monkeypatch.chdir(reproduced.path)
    model = live.find_models("pos")["sample_pos-crf"]

    def ask(sentence):
        with live.using(model) as pipeline:
            return id(pipeline), pipeline.annotate([sentence])

    with ThreadPoolExecutor(8) as visitors:
        assert list(visitors.map(ask, sentences[:80])) == list(map(ask, sentences[:80]))


def test_a_verdict_needs_no_probability():
    assert "does not say</b>neutral<" in verdict_html(Verdict("1", "neutral"))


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
