"""The pages in Chromium, against one `cscore dashboard`. Each test starts with no choice in the
address, and changes things in the order that a person would."""

import csv
import json
import re
import shutil
from xml.etree import ElementTree

import pandas
import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from benchmarks.browsing import CHROMIUM, browsing, served
from cscore.cli.app import app
from tests.dashboard.driving import (
    add,
    await_text,
    choose,
    download,
    enter,
    open_tab,
    press,
    rows,
    saved,
    settle,
    upload,
    visit,
)

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed; .ci/run does that")
CRF, RUNS, TEXT = "benchmark/sample_pos-crf", "The first is the baseline", "Text, a sentence a line"
LAPTOP, PHONE = {"width": 1366, "height": 850}, {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def workspace(branched, tmp_path_factory):
    return type(branched)(tmp_path_factory.mktemp("served"), like=branched)


@pytest.fixture(scope="module")
def browser(workspace):
    with served(workspace.path) as (address, _), browsing(address, color_scheme="dark") as page:
        yield page, address


@pytest.fixture
def page(browser, workspace):
    """No page may fail or ask another host. What a test changes is undone."""
    (page, address), elsewhere = browser, []

    def record(request):
        if not request.url.startswith((address, "data:", "blob:")):
            elsewhere.append(request.url)

    page.on("request", record)
    try:
        yield page
        settle(page)
        expect(page.get_by_test_id("stException")).to_have_count(0, timeout=1000)
        assert page.locator("link[rel*=icon]").get_attribute("href").startswith((address, "data:"))
        assert not elsewhere
    finally:
        page.remove_listener("request", record)
        page.goto("about:blank")
        page.set_viewport_size(LAPTOP)
        workspace.run("git", "checkout", "--force", "base")
        workspace.run("git", "clean", "--force", "-d", "metrics")


def stored(workspace, name, revision="base"):
    return json.loads(workspace.run("git", "show", f"{revision}:metrics/{name}.json"))


def store(workspace, name, result):
    (workspace.path / f"metrics/{name}.json").write_text(json.dumps(result))


def wrong_answers(result):
    overall = result["scores"]["overall"]
    return round(overall["n"] * (1 - overall["accuracy"]))


def written_by(command, file, *options):
    out = file.with_stem("out")
    done = CliRunner().invoke(app, [command, "hi-en", str(file), "--out", str(out), *options])
    assert done.exit_code == 0, done.output
    return out


def test_the_first_screen_says_what_cscore_is_and_what_it_found(page, workspace, root):
    shutil.copytree(root / "metrics/reference", workspace.path / "metrics/reference")
    visit(page, "/")
    await_text(page, ".lead", "A workbench for text that mixes languages")
    expect(page.locator(".sentence .switch")).to_be_in_viewport()
    expect(page.locator(".sentence .ner").first).to_have_text(re.compile("B-PER"))
    expect(
        page.get_by_text(re.compile("The best reference model, .* scores")).first
    ).to_be_visible()
    expect(page.get_by_text(re.compile(r"self-training helped in \d+ of"))).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_be_in_viewport()
    press(page, page.get_by_role("link", name="Tag your own text"))
    expect(page.get_by_label(TEXT)).to_be_in_viewport()


# Compare, Sweep and Errors


def test_compare_follows_a_branch_that_is_added_and_then_deleted(page, workspace):
    workspace.run("git", "branch", "--force", "brief", "hasty")
    visit(page, "/compare")
    lead = page.locator(".lead")
    expect(lead).to_have_text("0 of 9 results differ between these runs.")
    add(page, RUNS, "branch brief")
    await_text(page, ".lead", "“mood” in branch brief is worse than “mood” in branch base")
    choose(page, "Result of the baseline", "Sample, POS: CRF")
    sides = [f"“Sample, POS: CRF” in branch {name}" for name in ("brief", "base")]
    await_text(page, ".lead", " is worse than ".join(sides))
    row = next(csv.DictReader(saved(page, "paired", "CSV").splitlines()))
    assert [row["tested"], row["baseline"], row["verdict"]] == [*sides, "worse"]
    titles = page.get_by_role("heading", name=re.compile(r"\d (fixed|broken)"))
    fixed, broken = (int(re.sub(r"\D", "", title)) for title in titles.all_inner_texts())
    before, after = (wrong_answers(stored(workspace, CRF, name)) for name in ("base", "hasty"))
    assert broken - fixed == after - before > 0

    workspace.run("git", "branch", "--delete", "--force", "brief")
    page.get_by_role("combobox", name="Result of the baseline").click()
    page.get_by_role("option", name="mood", exact=True).click()
    await_text(page, ".problem", "'branch brief' is not in this workspace")
    expect(lead).to_have_count(0)


def test_a_sweep_hides_each_results_test_score_and_links_to_its_own_comparison(page, workspace):
    visit(page, "/sweep")
    dev = 100 * stored(workspace, CRF)["dev"]["overall"]["accuracy"]
    await_text(page, ".lead", f"is best on dev, with accuracy {dev:.1f}")
    assert [row["c2"] for row in rows(page, "sweep")].count("30.0") == 1
    choose(page, "Your choice", "c2=0.1, iterations=4")
    test = 100 * stored(workspace, CRF, "hasty")["scores"]["overall"]["accuracy"]
    expect(page.locator(".lead").last).to_contain_text(f"test accuracy is {test:.1f}")
    choose(page, "Result", "mood")
    expect(page.locator(".lead")).to_have_text([re.compile("best on dev, with weighted F1")])
    expect(page.get_by_role("combobox", name="Your choice")).to_have_value("not yet")

    choose(page, "Result", "Sample, POS: CRF")
    choose(page, "Your choice", "c2=0.1, iterations=4")
    press(page, page.get_by_role("link", name="Compare it with the commit"))
    expect(page.get_by_role("heading", name="Compare")).to_be_visible()
    expect(page.locator(".lead").first).to_contain_text(
        "“Sample, POS: CRF” in experiment hurried is worse than “Sample, POS: CRF” in commit"
    )


def test_errors_are_those_of_the_branch_that_is_checked_out(page, workspace):
    visit(page, "/errors")
    choose(page, "Run", "Sample, POS: CRF (sample)")
    await_text(page, ".lead", f"{wrong_answers(stored(workspace, CRF)):,} of")
    workspace.run("git", "checkout", "hasty")
    choose(page, "Gold label", "NOUN")
    result = stored(workspace, CRF, "hasty")
    await_text(page, ".lead", f"{wrong_answers(result):,} of")
    confused = result["scores"]["confusion"]["overall"]["NOUN"]
    listed = csv.DictReader(saved(page, "errors", "CSV").splitlines())
    assert [row["gold"] for row in listed] == ["NOUN"] * (sum(confused.values()) - confused["NOUN"])


# Results


def test_an_unused_trial_compares_no_tags_and_a_teacher_names_its_labels(page, workspace):
    result = stored(workspace, "selftrain/trial")
    result["selftrain"] |= {"labelled": 200, "annotator_scores": result["scores"]}
    for fold in result["selftrain"]["folds"]:
        fold["biased"]["kept"] = 0
    store(workspace, "selftrain/trial", result)
    visit(page, "/self-training")
    expect(page.locator(".lead").last).to_contain_text("Self-training was not used")
    expect(page.get_by_text("The annotator itself, trained on 200 labelled")).to_be_visible()
    open_tab(page, "By tag")
    expect(page.get_by_text("no tag's score has changed")).to_be_visible()
    expect(page.locator(".table:visible")).to_have_count(0)


def test_a_transfer_runs_training_time_is_that_of_its_one_model(page, workspace):
    for name in ("transfer/across", "benchmark/mine-crf"):
        result = stored(workspace, name)
        result["training"]["seconds"], result["protocol"]["folds_run"] = 50.0, 5
        store(workspace, name, result)
    visit(page, "/benchmark")
    open_tab(page, "Cost")
    assert rows(page, "cost")[0]["seconds to train a model"] == "10"
    choose(page, "Task", "Parts of speech, sample")
    choose(page, "Corpus", "mine")
    await_text(page, ".table[data-name=cost]", "CRF, from Sample, POS")
    assert rows(page, "cost")[0]["seconds to train a model"] == "50"


def test_back_undoes_one_choice_and_a_link_brings_the_view_back(page):
    visit(page, "/corpora")
    press(page, page.get_by_role("link", name="Benchmark"))
    expect(page.get_by_text("on “mine”")).to_be_visible()
    choose(page, "Task", "Classification, sample")
    expect(page.get_by_text("on “Sample, sentiment”")).to_be_visible()
    open_tab(page, "Confusions")
    labels = {row["gold label"] for row in rows(page, "confusions")}
    assert labels == {"negative", "neutral", "positive"}
    link = page.url
    page.go_back()
    await_text(page, ".table[data-name=scores]", "Linear")
    page.go_back()
    expect(page.get_by_text("on “mine”")).to_be_visible()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Corpora")
    visit(page, link)
    assert {row["gold label"] for row in rows(page, "confusions")} == labels


def test_on_a_phone_a_table_keeps_its_names_sorts_and_downloads_its_rows(page):
    page.set_viewport_size(PHONE)
    visit(page, "/benchmark")
    choose(page, "Task", "Parts of speech, sample")
    open_tab(page, "Switches")
    before, table = rows(page, "switches"), page.locator(".table[data-name=switches]")
    table.get_by_text("tokens", exact=True).click()
    sizes, after = (
        [int(row["tokens"].replace(",", "")) for row in side]
        for side in (before, rows(page, "switches"))
    )
    assert sizes != after == sorted(sizes) != sorted(sizes, key=str)
    assert table.evaluate("table => table.scrollLeft") > 0
    expect(table.locator("tbody th").first).to_be_in_viewport(ratio=0.99)
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth - e.clientWidth") == 0
    listed = csv.DictReader(saved(page, "switches", "CSV").splitlines())
    assert [row["model and place"] for row in listed] == [row["model and place"] for row in before]

    with page.expect_download() as started:
        page.locator(".modebar-btn").dispatch_event("click")
    picture = ElementTree.parse(started.value.path()).getroot()
    texts = {"".join(e.itertext()): e for e in picture.iter("{http://www.w3.org/2000/svg}text")}
    assert "fill: rgb(255, 255, 255); fill-opacity: 1" in picture[0].get("style")
    assert "fill: rgb(0, 0, 0)" in texts["CRF (sample)"].get("style")
    page.set_content(started.value.path().read_text())
    lefts = page.locator("text").evaluate_all("all => all.map(e => e.getBoundingClientRect().left)")
    assert min(lefts) >= page.locator("svg").first.bounding_box()["x"]
    visit(page, "/entail")


# Uploads


def test_an_upload_gets_all_its_charts_and_raw_text_gets_its_mixing(page):
    visit(page, "/corpora")
    line = {"tokens": ["<b>kal</b>", "Rahul", "meeting"], "lang": ["hi", "other", "en"]}
    line |= {"pos": ["ADV", "PROPN", "NOUN"], "ner": ["O", "B-PER", "O"], "label": "*work*"}
    upload(page, "mine.jsonl", json.dumps(line).encode())
    expect(page.locator(".token")).to_have_text(line["tokens"])
    expect(page.locator(".sentence .label")).to_have_text("*work*")
    expect(page.locator(".js-plotly-plot")).to_have_count(5)
    upload(page, "raw.txt", b"mujhe nahi pata tha that the train was late\nthe train was late\n")
    await_text(page, ".lead", "50% of the sentences mix languages")
    expect(page.get_by_text("Its language ids are predicted")).to_be_visible()


def test_columns_are_chosen_and_labels_renamed_on_the_page(page):
    visit(page, "/corpora")
    upload(page, "mine.csv", b"Bhasha,Shabd\nL1,kal\nL2,meeting\nL1,hai\n")
    await_text(page, ".problem", "Correct that under “How the file was read”")
    expect(page.locator(".problem")).not_to_contain_text("--")
    settle(page)
    page.get_by_role("checkbox", name="The first row is a header").press("Space")
    choose(page, "Bhasha", "languages")
    choose(page, "Shabd", "words")
    enter(page, "`L1`", "hi")
    expect(page.locator(".sentence .lang").first).to_have_text("hi")
    enter(page, "`L2`", "en")
    expect(page.locator(".sentence .lang")).to_have_text(["hi", "hi → en", "en → hi"])


def test_tags_download_is_the_file_that_the_command_writes(page, tmp_path):
    posts, book = tmp_path / "posts.csv", tmp_path / "posts.xlsx"
    posts.write_text("Post ID,text,label,likes\nA7,kal meeting hai,work,007\nB2,,fun,3.10\n")
    visit(page, "/tag")
    upload(page, posts.name, posts.read_bytes())
    expect(page.locator(".token")).to_have_text(["kal", "meeting", "hai"])
    await_text(page, ".problem", "line 3")  # the empty post opens the panel
    choose(page, "`label` holds", "other")
    expect(page.get_by_text("with no labels")).to_be_visible()
    tagged = download(page, page.get_by_role("button", name="Download tagged.csv"))
    assert tagged.read_bytes() == written_by("tag", posts).read_bytes()
    assert "B2,,fun,3.10" in tagged.read_text()
    choose(page, "Show", "Hindi in Devanagari")
    expect(page.locator(".transliterated")).to_have_text("कल meeting है")
    native = download(page, page.get_by_role("button", name="Download native.csv"))
    assert native.read_bytes() == written_by("transliterate", posts, "--to", "native").read_bytes()

    choose(page, "Show", "Tags")
    pandas.read_csv(posts).to_excel(book, index=False, engine="xlsxwriter")
    upload(page, book.name, book.read_bytes())
    tagged = download(page, page.get_by_role("button", name="Download tagged.xlsx"))
    ours, theirs = (
        pandas.read_excel(x, engine="calamine") for x in (tagged, written_by("tag", book))
    )
    assert ours.equals(theirs) and [*ours["Post ID"]] == ["A7", "B2"] and "pos" in ours

    expect(page.get_by_text("The file is shown")).to_be_visible()
    upload(page, "posts.txt", b"kal meeting hai\n" * 7000)
    await_text(page, ".problem", "21,000 words; the limit is 20,000")
    expect(page.get_by_text("The file is shown")).to_have_count(0)


def test_typed_text_outlasts_a_change_of_pair_and_a_long_paste_is_refused(page):
    visit(page, "/tag")
    field, box = page.get_by_label(TEXT), page.get_by_role("combobox", name="Languages")
    field.fill("mañana tengo una meeting")
    choose(page, "Languages", "Find the languages (auto)")
    expect(page.locator(".sentence .lang")).to_contain_text(["es", "es", "es", "en"])
    for typed, shown in (("nonsense", ".problem"), ("es-de", ".sentence")):
        settle(page)
        box.fill(typed)
        box.press("Enter")
        expect(page).to_have_url(re.compile(f"pair={typed}"))
        expect(page.locator(shown).first).to_be_visible()
    expect(page.locator(".token")).to_have_text(["mañana", "tengo", "una", "meeting"])
    field.fill("hoy " * 2501)
    press(page, page.get_by_role("button", name="Tag", exact=True))
    await_text(page, ".problem", "10,004 characters; the limit is 10,000")


def test_a_chat_is_judged_and_a_stray_hypothesis_gets_no_evidence(page):
    visit(page, "/entail")
    press(page, page.get_by_role("button", name="Swap the speaker"))
    expect(page.get_by_label("Hypothesis")).to_have_value("ANJALI doctor ke paas gaya tha.")
    chat = "12/03/2024, 10:15 - Asha: kal meeting hai\n"
    chat += "12/03/2024, 10:16 - Ravi: main train se aaunga\n"
    upload(page, "chat.txt", chat.encode())
    expect(page.get_by_label("Hypothesis")).to_have_value("")
    enter(page, "Hypothesis", "Ravi train se aayega")
    expect(page.locator(".evidence")).to_have_text("Ravi main train se aaunga")
    for hypothesis, doubt in (
        ("Dev train se aayega", "names nobody"),
        ("Ravi likes cricket", "shares no"),
    ):
        enter(page, "Hypothesis", hypothesis)
        expect(page.get_by_text(doubt)).to_be_visible()
        expect(page.locator(".evidence")).to_have_count(0)
