"""Each page in real Chromium, against one `cscore dashboard` in a colleague's fresh clone."""

import csv
import io
import json
import re
import shutil
import subprocess
from copy import copy

import pandas
import pytest
from playwright.sync_api import expect

from benchmarks.browsing import CHROMIUM, browsing, served
from tests.dashboard.driving import (
    choose,
    downloaded,
    enter,
    press,
    rows,
    saved,
    settle,
    upload,
    visit,
)

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed; .ci/run does that")
CORPUS = "token;lang;pos\r\n<b>kal</b>;hi;NOUN\r\nmeeting;en;NOUN\r\n\r\nमैं;hi;PRON\r\n"
CRF, TINY = "benchmark/sample_pos-crf", "benchmark/sample_pos-tiny"
LAPTOP, PHONE = {"width": 1366, "height": 850}, {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def clone(branched, tmp_path_factory):
    """All its models and predictions have come through `dvc push` and `dvc fetch`."""
    store, own = tmp_path_factory.mktemp("store"), copy(branched)
    own.path = tmp_path_factory.mktemp("clone")
    branched.run("git", "clone", "--quiet", ".", str(own.path))
    for workspace in (branched, own):
        workspace.run("dvc", "remote", "add", "--local", "--force", "--default", "lab", str(store))
    branched.run("dvc", "push", "--all-branches")
    branched.run("dvc", "exp", "push", str(own.path), "blunt", "mild")
    own.run("dvc", "fetch", "--all-commits")
    own.run("dvc", "exp", "pull", "--force", "origin", "blunt", "mild")
    own.run("dvc", "checkout")
    return own


@pytest.fixture(scope="module")
def browser(clone):
    with served(clone.path) as (address, _), browsing(address) as page:
        yield page


@pytest.fixture
def page(browser, clone):
    """What a test changes in the workspace or the window is undone."""
    try:
        yield browser
        settle(browser)
        expect(browser.get_by_test_id("stException")).to_have_count(0, timeout=1000)
    finally:
        browser.goto("about:blank")
        browser.set_viewport_size(LAPTOP)
        clone.run("git", "reset", "--hard")
        clone.run("git", "clean", "--force", "-d", "metrics")


@pytest.fixture
def reference(page, clone, root):
    shutil.copytree(root / "metrics/reference", clone.path / "metrics/reference")
    shutil.copy(root / "metrics/published.yaml", clone.path / "metrics")


def stored(workspace, name):
    return json.loads((workspace.path / f"metrics/{name}.json").read_text())


def shown(part):
    low, high = part["accuracy_ci"]
    return f"{100 * part['accuracy']:.1f} ({100 * low:.1f}, {100 * high:.1f})"


def fixed_minus_broken(page):
    titles = page.get_by_role("heading", name=re.compile(r"\d (fixed|broken)"))
    expect(titles).to_have_count(2)
    fixed, broken = (int(re.sub(r"\D", "", title)) for title in titles.all_inner_texts())
    return fixed - broken


def matching(page):
    return int(re.search(r"(\d+) match", page.locator(".lead").inner_text())[1])


# Results


def test_the_overview_shows_the_stored_figure_and_downloads_it(page, clone):
    overall = stored(clone, "benchmark/mine-crf")["scores"]["overall"]
    visit(page, "/")
    expect(page.locator(".st-key-table-yours")).to_contain_text(str(100 * overall["accuracy"]))
    assert rows(page, "yours")[0]["test"] == shown(overall)
    row = next(csv.DictReader(saved(page, "yours", "CSV").splitlines()))
    figures = [float(row[title]) for title in ("test", "test, low", "test, high")]
    wanted = [100 * x for x in (overall["accuracy"], *overall["accuracy_ci"])]
    assert figures == pytest.approx(wanted, abs=1e-4)


@pytest.mark.parametrize(
    ("like", "ranked"),
    [
        (TINY, [("CRF", "2 of 5 folds"), ("rival (stale)", "1 of 5 folds")]),
        (CRF, [("rival (stale)", "2 of 5 folds")]),
    ],
)
def test_only_runs_on_the_same_items_are_ranked_and_a_stale_one_leads_as_such(
    page, clone, like, ranked
):
    rival = stored(clone, like) | {"model": "rival"}
    rival["dev"]["overall"]["accuracy"] = rival["scores"]["overall"]["accuracy"] = 0.99
    (clone.path / f"metrics/{TINY}.json").write_text(json.dumps(rival))
    for name in ("benchmark/mine-crf", "transfer/across", "selftrain/trial"):
        (clone.path / f"metrics/{name}.json").unlink()
    visit(page, "/")
    leader = "CRF (sample) stands alone" if like == TINY else "rival (sample, stale) leads 2 runs"
    expect(page.locator(".lead")).to_contain_text(f"On Sample, POS (2 of 5 folds), {leader}")
    own = [row for row in rows(page, "sample") if row["corpus"] == "Sample, POS"]
    assert [(row["model"], row["tested on"]) for row in own] == ranked


def test_a_headline_has_names_and_says_that_the_official_split_leaks(page, reference):
    visit(page, "/entailment?corpus=csnli_official")
    lead = page.locator(".lead")
    expect(lead).to_contain_text("On CS-NLI, official split")
    expect(lead).to_contain_text("The official split leaks")
    assert not re.search(r"_|\bbest\b", lead.inner_text())
    expect(page.locator(".st-key-table-splits")).to_contain_text("leak")
    expect(page.locator(".st-key-table-probes")).to_contain_text("role swaps")


def test_self_training_has_no_minus_zero_and_borrows_the_reference_figure(page, clone, reference):
    result = stored(clone, "selftrain/trial")
    result["selftrain"]["growth"], result["selftrain"]["folds"][0]["biased"]["kept"] = [], 1
    result["versus"]["none"]["overall"] |= {"accuracy": -0.0001, "accuracy_ci": [-0.01, 0.01]}
    (clone.path / "metrics/selftrain/trial.json").write_text(json.dumps(result))
    visit(page, "/self-training?run=trial")
    expect(page.locator(".lead")).to_contain_text("overall it is not distinguishable, +0.0 (-1.0")
    expect(page.locator(".st-key-table-verdict")).to_contain_text("plain self-training")
    expect(page.get_by_text(re.compile(r"the curve of CRF.*\(reference\)"))).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(4)


# Compare and Sweep


def test_a_colleagues_branch_has_its_fixed_and_broken_tokens(page, clone):
    def right(branch):
        result = json.loads(clone.run("git", "show", f"{branch}:metrics/{CRF}.json"))
        return round(result["scores"]["overall"]["n"] * result["scores"]["overall"]["accuracy"])

    visit(page, f"/compare?runs=workspace&runs=branch+hasty&result={CRF}&against=branch+hasty")
    expect(page.locator(".lead")).to_have_text("2 of 9 results differ.")
    assert fixed_minus_broken(page) == right("origin/hasty") - right("base") < 0


def test_branches_and_an_experiment_are_compared_without_a_checkout(page, clone):
    visit(page, f"/compare?runs=branch+base&runs=branch+hasty&runs=experiment+blunt&result={CRF}")
    named = "crf.c2=30 (experiment blunt)"
    assert [*rows(page, "test")[0]][1:] == ["branch base", "remote branch origin/hasty", named]
    expect(page.locator(".st-key-table-params")).to_contain_text("models.crf.iterations15415")
    choose(page, "Run to test against it", named)
    expect(page.get_by_text(re.compile("experiment blunt minus .* branch base"))).to_be_visible()
    expect(page.locator(".st-key-table-paired tr").nth(1)).to_contain_text("worse")
    assert fixed_minus_broken(page) < 0
    assert clone.run("git", "status", "--porcelain", "--branch") == "## base...origin/base\n"


def test_two_models_of_one_run_are_paired_in_every_direction(page, clone):
    first, second = "benchmark/mine-crf", "transfer/across"
    a, b = (stored(clone, name)["scores"] for name in (first, second))
    visit(page, f"/compare?runs=workspace&result={first}&with={second}")
    assert [row["where"] for row in rows(page, "paired")] == ["overall", *sorted(a["switch"])]
    gain = b["overall"]["accuracy"] - a["overall"]["accuracy"]
    assert fixed_minus_broken(page) == round(a["overall"]["n"] * gain)


def test_compare_starts_from_the_current_commit_and_marks_stale_results(page, clone):
    clone.edit_params(lambda params: params["models"]["dialogue"].update(c=1))
    visit(page, "/compare")
    expect(page).to_have_url(re.compile(r"runs=branch\+base&runs=workspace"))
    expect(page.locator(".lead")).to_contain_text("0 of 9 results differ. 1 of the workspace's are")
    dev = stored(clone, "entail/sample_nli-dialogue")["dev"]["overall"]
    assert rows(page, "dev")[0]["workspace"] == f"{shown(dev)}, stale"


def test_a_branch_that_is_added_is_paired_on_the_result_that_it_changed(page):
    visit(page, "/compare")
    box = page.get_by_role("combobox", name=re.compile("The first is the baseline"))
    box.fill("origin/hasty")
    page.get_by_role("option", name="remote branch origin/hasty", exact=True).click()
    page.keyboard.press("Escape")
    verdict = re.compile(r"Against (.+) in branch base, \1 in remote branch origin/hasty is worse")
    expect(page.get_by_text(verdict)).to_be_visible()
    assert rows(page, "paired")[0]["tested"].endswith("origin/hasty")


def test_errors_are_those_of_the_branch_that_is_checked_out(page, clone):
    def wrong():
        overall = stored(clone, CRF)["scores"]["overall"]
        return f"{round(overall['n'] * (1 - overall['accuracy'])):,} of"

    visit(page, "/errors?run=sample_pos-crf+(benchmark)")
    expect(page.locator(".lead")).to_contain_text(before := wrong())
    clone.run("git", "checkout", "origin/hasty", "--", ".")
    page.reload()
    assert wrong() != before
    expect(page.locator(".lead")).to_contain_text(wrong())


def test_a_sweep_shows_dev_by_setting_and_the_test_score_after_the_choice(page, clone):
    def result(experiment):
        ref = clone.run("git", "for-each-ref", "--format=%(refname)", f"refs/exps/*/*/{experiment}")
        return json.loads(clone.run("git", "show", f"{ref.strip()}:metrics/{CRF}.json"))

    results = {"0.1": stored(clone, CRF), "3.0": result("mild"), "30.0": result("blunt")}
    visit(page, "/sweep")
    dev = {c2: shown(own["dev"]["overall"]) for c2, own in results.items()}
    assert {row["c2"]: row["dev accuracy"] for row in rows(page, "sweep")} == dev
    expect(page.locator(".xtick")).to_have_text([*results])
    best = max(results, key=lambda c2: results[c2]["dev"]["overall"]["accuracy"])
    expect(page.locator(".lead")).to_contain_text(f"c2={best} is best on dev")
    expect(page.get_by_text("test accuracy")).to_have_count(0)
    choose(page, "Your choice", "c2=3.0")
    expect(page.locator(".lead").last).to_contain_text(shown(results["3.0"]["scores"]["overall"]))
    press(page, page.get_by_role("link", name="Compare it with the commit"))
    expect(page.get_by_text(re.compile("in experiment mild minus .* in commit"))).to_be_visible()


# Links


def test_a_link_holds_the_defaults_and_the_choices_that_depend_on_others(page):
    visit(page, "/benchmark")
    expect(page).to_have_url(re.compile("task=Parts.*&corpus=mine&corpora=mine&models=crf&scores="))
    choose(page, "Task", "Classification, sample")
    expect(page).to_have_url(re.compile("(?=.*corpus=sample_sentiment)(?=.*models=linear)"))
    visit(page, "/entailment?corpus=sample_nli")
    expect(page).to_have_url(re.compile("model=dialogue"))


def test_a_dependent_choice_is_kept_on_opening(page, reference):
    visit(page, "/benchmark?task=Entities&corpus=enes_tw_ner&models=crf+(reference)")
    expect(page.locator(".lead")).to_contain_text("On Spanish-English tweets, NER")
    assert [*rows(page, "benchmark")[0]] == ["corpus", "CRF"]


def test_a_link_outlasts_its_run_going_stale(page, clone):
    visit(page, "/errors")
    choose(page, "Run", "Sample, entailment: Dialogue features (sample)")
    expect(page).to_have_url(re.compile("run=sample_nli.*gold=any"))
    clone.edit_params(lambda params: params["models"]["dialogue"].update(c=1))
    visit(page, page.url)
    expect(page.get_by_role("combobox", name="Run")).to_have_value(
        "Sample, entailment: Dialogue features (sample, stale)"
    )


@pytest.mark.parametrize(
    ("address", "missing"),
    [
        ("/compare?runs=branch+base&runs=branch+gone&runs=workspace", "branch gone"),
        ("/errors?run=gone+(benchmark)", "gone (benchmark)"),
        ("/errors?gold=GONE", "GONE"),
    ],
)
def test_what_an_address_names_and_is_missing_gets_a_message(page, address, missing):
    visit(page, address)
    expect(page.locator(".problem")).to_contain_text(f"names '{missing}', which is not here")
    expect(page.get_by_test_id("stDataFrame")).to_have_count(0)


# Errors


def test_a_new_filter_returns_to_the_first_page_and_all_pages_are_downloaded(page):
    visit(page, "/errors?run=sample_pos-tiny+(benchmark)&gold=NOUN&errors-page=2")
    expect(page).to_have_url(re.compile("errors-page=2"))
    assert matching(page) > page.locator(".case").count()
    listed = csv.DictReader(saved(page, "errors", "CSV").splitlines())
    assert [row["gold"] for row in listed] == ["NOUN"] * matching(page)
    choose(page, "Direction", "hi>en")
    expect(page).not_to_have_url(re.compile("errors-page=2"))
    marks = page.locator(".case mark")
    expect(marks.filter(has_not_text=re.compile("gold NOUN, .* at hi>en"))).to_have_count(0)
    expect(marks.first.locator("small")).to_have_attribute("title", re.compile("NOUN: noun"))


def test_a_word_filters_whole_words_and_the_download_without_enter(page):
    visit(page, "/errors?run=sample_nli-dialogue+(entail)")
    every = [*csv.DictReader(io.StringIO(saved(page, "errors", "CSV")))]
    wanted = [row for row in every if "ne" in re.findall(r"\w+", row["text"].lower())]
    assert 0 < len(wanted) < sum("ne" in row["text"].lower() for row in every)
    page.get_by_label("Word").press_sequentially("ne")
    expect(page.locator(".lead")).to_contain_text(f" {len(wanted)} match")
    assert [*csv.DictReader(io.StringIO(saved(page, "errors", "CSV")))] == wanted


def test_entities_are_filtered_by_type_and_downloaded_with_their_sentences(page):
    visit(page, "/errors?run=sample_ner-crf+(benchmark)")
    every = [*csv.DictReader(saved(page, "errors", "CSV").splitlines())]
    assert all(row["text"] in row["sentence"] for row in every)
    people = sum("PER" in row["gold"] + row["predicted"] for row in every)
    assert 0 < people < len(every)
    choose(page, "Entity type", "PER")
    expect(page.locator(".lead")).to_contain_text(f" {people} match")


# Uploads


def test_an_uploaded_corpus_is_described_and_stays_text(page):
    visit(page, "/corpora")
    expect(page.locator(".lead")).to_contain_text("100 sentences")
    upload(page, "mine.csv", CORPUS.encode("utf-8-sig"))
    expect(page.locator(".lead")).to_contain_text("2 sentences, 3 tokens")
    expect(page.get_by_text("2 sentence(s), with languages, parts of speech")).to_be_visible()
    expect(page.locator(".token").first).to_have_text("<b>kal</b>")
    upload(page, "posts.csv", b'text,label\n"kal, meeting hai",<b>work</b>\nmast movie,*fun*\n')
    expect(page.locator(".sentence .label")).to_have_text(["<b>work</b>", "*fun*"])
    upload(page, "mine.csv", CORPUS.encode("utf-16"))
    expect(page.locator(".problem")).to_contain_text("mine.csv, line 1: not UTF-8 text")
    upload(page, "ragged.csv", b"token,lang\nkal,hi\nso,en,x\n")
    expect(page.locator(".problem")).to_contain_text(re.compile(r"that holds the delimiter\.$"))


def test_columns_are_chosen_and_labels_renamed_on_the_page(page):
    visit(page, "/corpora")
    upload(page, "mine.csv", b"Bhasha,Shabd\nL1,kal\nL2,meeting\nL1,hai\n")
    expect(page.locator(".problem")).to_contain_text("Correct that under “How the file was read”")
    expect(page.locator(".problem")).not_to_contain_text("--")
    settle(page)
    page.get_by_role("checkbox", name="The first row is a header").press("Space")
    choose(page, "Bhasha", "languages")
    choose(page, "Shabd", "words")
    expect(page.locator(".token")).to_have_text(["kal", "meeting", "hai"])
    enter(page, "`L1`", "hi")
    expect(page.locator(".sentence .lang").first).to_have_text("hi")
    enter(page, "`L2`", "en")
    expect(page.locator(".sentence .lang")).to_have_text(["hi", "hi → en", "en → hi"])


def test_a_sheet_of_a_workbook_is_chosen(page):
    with pandas.ExcelWriter(content := io.BytesIO(), engine="xlsxwriter") as book:
        for sheet, text in (("June", "kal meeting hai"), ("July", "mast movie")):
            pandas.DataFrame({"text": [text]}).to_excel(book, sheet_name=sheet, index=False)
    visit(page, "/corpora")
    upload(page, "posts.xlsx", content.getvalue())
    expect(page.locator(".token")).to_have_text(["kal", "meeting", "hai"])
    choose(page, "Sheet", "July")
    expect(page.locator(".token")).to_have_text(["mast", "movie"])


def test_a_chat_is_tagged_in_place_of_the_typed_text_and_keeps_its_speakers(page):
    visit(page, "/tag")
    chat = "12/03/2024, 10:15 - Asha: kal meeting\n12/03/2024, 10:16 - Ravi: كل okay\n"
    upload(page, "chat.txt", chat.encode())
    expect(page.locator(".token")).to_have_text(["kal", "meeting", "كل", "okay"])
    expect(page.get_by_text("The file is tagged, and not this text")).to_be_visible()
    expect(page.get_by_label("Text, a sentence a line")).to_be_disabled()
    lines = downloaded(page, page.get_by_role("button", name="Download tagged.jsonl")).splitlines()
    assert [json.loads(line)["speaker"] for line in lines] == ["Asha", "Ravi"]
    upload(page, "posts.txt", b"kal meeting hai\n" * 7000)
    expect(page.locator(".problem")).to_contain_text("21,000 words; the limit is 20,000")


def test_the_download_is_the_file_that_the_command_writes(page, clone, tmp_path):
    posts = b"Post ID,text,likes\nA7,kal meeting hai,007\nB2,,3.10\n"
    visit(page, "/tag?pair=de-en")
    upload(page, "posts.csv", posts)
    expect(page.locator(".token")).to_have_text(["kal", "meeting", "hai"])
    choose(page, "Format", ".csv")
    text = downloaded(page, page.get_by_role("button", name="Download tagged.csv"))
    (tmp_path / "posts.csv").write_bytes(posts)
    clone.run(
        "cscore", "tag", "de-en", str(tmp_path / "posts.csv"), "--out", str(tmp_path / "a.csv")
    )
    assert text == (tmp_path / "a.csv").read_text("utf-8-sig")
    assert "B2,,3.10" in text


def test_typed_text_outlasts_a_change_of_pair_and_a_long_paste_is_refused(page):
    visit(page, "/tag")
    field = page.get_by_label("Text, a sentence a line")
    field.fill("hoy hay party")
    choose(page, "Language pair", "es-en")
    expect(page.locator(".token")).to_have_text(["hoy", "hay", "party"])
    field.fill("hoy " * 2501)
    press(page, page.get_by_role("button", name="Tag", exact=True))
    expect(page.locator(".problem")).to_contain_text("10,004 characters; the limit is 10,000")


# Models


def test_two_models_tag_side_by_side_each_under_its_name_on_a_phone(page):
    page.set_viewport_size(PHONE)
    visit(page, "/tag?pos=sample_pos-crf&beside=sample_pos-tiny")
    page.get_by_label("Text, a sentence a line").fill("meeting hai 😅\nkal")
    press(page, page.get_by_role("button", name="Tag", exact=True))
    expect(page.locator(".token")).to_have_text(["meeting", "hai", "😅"] * 2 + ["kal"] * 2)
    expect(page.locator(".side")).to_have_text(["CRF on Sample, POS", "tiny on Sample, POS"] * 2)
    expect(page.locator(".switch .lang").first).to_contain_text("en → hi")
    expect(page.locator(".pos").first).to_have_attribute("title", re.compile(r"noun, \d+%"))
    text = downloaded(page, page.get_by_role("button", name="Download tagged.jsonl"))
    line = json.loads(text.splitlines()[0])
    assert (line["lang"], line["pos"][0]) == (["en", "hi", "other"], "NOUN")


def test_a_typed_pair_is_kept_in_the_address_with_its_own_model(page):
    visit(page, "/tag")
    box = page.get_by_role("combobox", name="Language pair")
    box.fill("tr-de")
    box.press("Enter")
    expect(page).to_have_url(re.compile(r"(?=.*pair=tr-de)(?=.*lid=(tr-de|de-tr))"))
    visit(page, page.url)
    expect(box).to_have_value("tr-de")


def test_a_dialogue_is_judged_at_a_glance_with_evidence_and_a_swap(page):
    visit(page, "/entail")
    expect(page.locator(".evidence")).to_contain_text("doctor ke paas")
    expect(page.get_by_text("Measured accuracy")).to_be_visible()
    expect(page.locator(".verdict")).to_be_in_viewport()
    expect(page.locator(".verdict")).to_have_text(
        re.compile("✓ It follows.*entailment|✗ It is contradicted.*contradiction")
    )
    press(page, page.get_by_role("button", name="Swap the speaker"))
    expect(page.get_by_label("Hypothesis")).to_have_value("ANJALI doctor ke paas gaya tha.")


# For a paper


def test_a_table_sorts_its_counts_as_numbers(page):
    visit(page, "/benchmark?task=Parts+of+speech,+sample&corpus=sample_pos")
    table = page.locator(".st-key-table-switches")
    lines = table.locator("tbody tr")
    expect(lines).to_have_count(9)
    before = [line.locator("td").all_text_contents() for line in lines.all()]
    # The grid is a canvas, so a header is found by its place.
    x = sum(32 + 5.5 * max(len(line[i]) for line in before) for i in (0, 1))
    table.locator(".dvn-scroller").click(position={"x": x + 20, "y": 15}, delay=100)
    sizes = [line[2] for line in before]
    in_order = sorted(sizes, key=int)
    assert sizes != in_order != sorted(sizes)
    expect(lines.locator("td:nth-child(3)")).to_have_text(in_order)


def test_on_a_phone_tables_scroll_and_nothing_is_wider_than_the_page(page, reference):
    page.set_viewport_size(PHONE)
    models = "models=best+(reference)&models=crf+(reference)"
    visit(page, f"/benchmark?task=Parts+of+speech&corpus=enhi_tw_pos&{models}")
    beyond = "own => own.scrollWidth - own.clientWidth"
    assert page.get_by_test_id("stMain").evaluate(beyond) == 0
    assert page.locator(".st-key-table-scores .dvn-scroller").evaluate(beyond) > 0
    plotted = page.locator(".st-key-switches .nsewdrag")
    assert plotted.evaluate("own => own.getBoundingClientRect().width") > PHONE["width"] / 3
    expect(page.locator(".st-key-table-benchmark th")).to_have_text(["corpus", "Ensemble", "CRF"])


def test_a_chart_downloads_as_svg(page):
    visit(page, "/entailment")
    chart = page.locator(".js-plotly-plot")
    with page.expect_download() as download:
        chart.locator(".modebar-btn[data-title^=Download]").dispatch_event("click")
    assert download.value.suggested_filename == "techniques.svg"
    assert "test accuracy (%)" in download.value.path().read_text()


def test_the_papers_table_has_the_chosen_cells_the_best_in_bold_and_a_caption(
    page, clone, reference
):
    def figure(cell):
        return shown(stored(clone, f"reference/benchmark/{cell}")["scores"]["overall"]).split()[0]

    models = "&".join(f"models={name}+(reference)" for name in ("best", "crf", "bytecnn_output"))
    visit(page, f"/benchmark?task=Parts+of+speech&corpora=enhi_tw_pos&{models}")
    text = saved(page, "benchmark", "LaTeX")
    assert re.findall(r".* & .*(?= \\\\)", text) == [
        "model & Hindi-English tweets, POS",
        rf"Ensemble & \textbf{{{figure('enhi_tw_pos-best')}}}",
        rf"CRF & {figure('enhi_tw_pos-crf')}\dag{{}}",
        f"Byte CNN, language out & {figure('enhi_tw_pos-bytecnn_output')} (1/5)",
    ]
    assert r"\caption{Test accuracy (\%). Tested on 5 folds, pooled. Bold: " in text
    listed = csv.DictReader(saved(page, "benchmark", "CSV").splitlines())
    assert [row["against the best"] for row in listed] == ["best", "worse", ""]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_exported_tables_compile_with_no_overfull_box(page, reference, tmp_path):
    visit(page, "/benchmark?task=Parts+of+speech&corpus=enhi_tw_pos")
    tables = [saved(page, name, "LaTeX") for name in ("benchmark", "switches", "breakdown")]
    visit(page, "/")
    tables += [saved(page, name, "LaTeX") for name in ("reference", "published")]
    start = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "paper.tex").write_text(start + "".join(tables) + r"\end{document}")
    command = ["pdflatex", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout
    assert not re.search("Overfull|too large", done.stdout)
