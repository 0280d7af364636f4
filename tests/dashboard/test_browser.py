"""Each page in real Chromium, against `cscore dashboard` in a scratch repository."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.browsing import CHROMIUM, browsing, served

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed; .ci/run does that")
expect.set_options(timeout=30_000)
CORPUS = "token;lang;pos\r\n<b>kal</b>;hi;NOUN\r\nmeeting;en;NOUN\r\n\r\nमैं;hi;PRON\r\n"


@pytest.fixture(scope="module")
def browser(branched):
    with served(branched.path) as address, browsing(address) as page:
        yield page


@pytest.fixture
def page(browser):
    yield browser
    expect(browser.get_by_test_id("stApp")).to_have_attribute(
        "data-test-script-state", "notRunning"
    )
    expect(browser.get_by_test_id("stException")).to_have_count(0)


def settle(page):
    """Tables and charts load after the script has ended, and move what stands below them."""
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)


def choose(page, title, option):
    """A list closes when the page scrolls, so the page is at rest before it is opened."""
    box = page.get_by_role("combobox", name=title)
    expect(box).to_be_visible()
    settle(page)
    box.scroll_into_view_if_needed()
    box.hover()
    box.click()
    page.get_by_role("option", name=option, exact=True).click()


def upload(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_text("utf-8-sig")


def test_the_overview_shows_the_stored_figure_and_downloads_it(page, branched):
    result = json.loads((branched.path / "metrics/baseline/mine-crf.json").read_text())
    accuracy = result["scores"]["overall"]["accuracy"]
    figure = f"{100 * accuracy:.1f}"
    page.goto("/")
    expect(page.locator(".st-key-table-yours")).to_contain_text(str(100 * accuracy))
    for name, start in (("CSV", "corpus,"), ("Markdown", "| corpus |"), ("LaTeX", r"\begin")):
        text = downloaded(page, page.locator(".st-key-save-yours").get_by_role("button", name=name))
        assert text.startswith(start)
        assert (f"{round(100 * accuracy, 4)}," if name == "CSV" else figure) in text


def test_an_uploaded_corpus_is_described_and_stays_text(page):
    page.goto("/corpora")
    expect(page.locator(".lead")).to_contain_text("100 sentences")
    upload(page, "mine.csv", CORPUS.encode("utf-8-sig"))
    expect(page.locator(".lead")).to_contain_text("2 sentences, 3 tokens")
    expect(page.locator(".token").first).to_have_text("<b>kal</b>")
    upload(page, "mine.csv", f"{CORPUS}hai;hi;AUX\r\n".encode())
    expect(page.locator(".lead")).to_contain_text("2 sentences, 4 tokens")


def test_a_table_sorts_its_counts_as_numbers(page):
    page.goto("/benchmark?task=Parts+of+speech,+sample&corpus=sample_pos")
    table = page.locator(".st-key-table-switches")
    rows = table.locator("tbody tr")
    expect(rows).to_have_count(9)
    before = [row.locator("td").all_text_contents() for row in rows.all()]
    # The grid is a canvas, so a header is found by its place.
    x = sum(30 + 6 * max(len(row[i]) for row in before) for i in (0, 1))
    table.locator("canvas").first.scroll_into_view_if_needed()
    box = table.locator("canvas").first.bounding_box()
    page.mouse.click(box["x"] + x + 25, box["y"] + 15, delay=100)
    sizes = [row[2] for row in before]
    in_order = sorted(sizes, key=int)
    assert sizes != in_order != sorted(sizes)
    expect(rows.locator("td:nth-child(3)")).to_have_text(in_order)


def test_uploaded_texts_are_shown_with_their_labels(page):
    page.goto("/corpora")
    upload(page, "posts.csv", b'text,label\n"kal, meeting hai",<b>work</b>\nmast movie,*fun*\n')
    expect(page.locator(".lead")).to_contain_text("2 sentences, 6 tokens")
    expect(page.locator(".sentence .label")).to_have_text(["<b>work</b>", "*fun*"])


def test_a_new_filter_returns_to_the_first_page(page):
    page.goto("/errors?run=sample_pos-tiny+(benchmark)&errors-page=2")
    expect(page.locator(".case").first).to_be_visible()
    expect(page).to_have_url(re.compile("errors-page=2"))
    choose(page, "Direction", "no switch")
    expect(page).not_to_have_url(re.compile("errors-page=2"))


def test_a_word_filters_the_download_without_enter(page):
    page.goto("/errors?run=sample_pos-tiny+(benchmark)")
    word = page.locator(".case mark bdi").first.inner_text().lower()
    page.get_by_label("Word").press_sequentially(word)
    expect(page.locator(".case mark bdi").last).to_have_text(word, ignore_case=True)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    text = downloaded(page, page.locator(".st-key-save-errors").get_by_role("button", name="CSV"))
    rows = list(csv.DictReader(text.splitlines()))
    assert {row["text"].lower() for row in rows} == {word}
    assert all(row["text"] in row["sentence"] for row in rows)


def test_a_bad_upload_names_its_cause(page):
    page.goto("/corpora")
    upload(page, "mine.csv", CORPUS.encode("utf-16"))
    expect(page.locator(".problem")).to_contain_text("mine.csv, line 1: not UTF-8 text")


def test_the_benchmark_keeps_its_choice_in_the_address(page):
    page.goto("/benchmark")
    expect(page).to_have_url(re.compile("corpus=mine"))
    choose(page, "Task", "Classification, sample")
    expect(page).to_have_url(re.compile("corpus=sample_sentiment"))
    choose(page, "Task", "Parts of speech, sample")
    expect(page).to_have_url(re.compile("task=Parts.*sample&corpus=sample_pos"))
    page.reload()
    expect(page.locator(".lead")).to_contain_text("(2 of 5 folds), crf (sample) stands alone")
    expect(page.locator(".st-key-table-scores")).to_contain_text("tiny (sample)")
    expect(page.locator(".st-key-table-breakdown")).to_contain_text("switch gap")


def test_self_training_has_its_verdict_and_curves(page):
    page.goto("/self-training")
    expect(page.locator(".st-key-table-verdict")).to_contain_text("plain self-training")
    expect(page.locator(".js-plotly-plot")).to_have_count(4)


def test_entailment_has_its_controls_and_probes(page):
    page.goto("/entailment")
    expect(page.locator(".st-key-table-splits")).to_contain_text("leak")
    expect(page.locator(".st-key-table-probes")).to_contain_text("role swaps")


def test_two_branches_and_an_experiment_are_compared_without_a_checkout(page, branched):
    page.goto("/compare?runs=branch+base&runs=branch+hasty&runs=experiment+blunt")
    expect(page.locator(".st-key-table-test tr").first).to_have_text(
        "resultbranch basebranch hastyexperiment blunt"
    )
    expect(page.locator(".st-key-table-params")).to_contain_text("models.crf.iterations15415")
    choose(page, "Run to test against the baseline", "experiment blunt")
    expect(
        page.get_by_text(re.compile("in experiment blunt minus .* in branch base"))
    ).to_be_visible()
    expect(page.locator(".st-key-table-paired tr").nth(1)).to_contain_text("worse")
    expect(page.get_by_role("heading", name=re.compile(r"[1-9]\d* broken"))).to_be_visible()
    assert branched.run("git", "status", "--porcelain", "--branch") == "## base\n"


def test_errors_are_filtered_and_shown_in_context(page):
    page.goto("/errors?run=sample_pos-crf+(benchmark,+sample)&gold=NOUN")
    choose(page, "Direction", "hi>en")
    marks = page.locator(".case mark")
    expect(marks.filter(has_not_text=re.compile("gold NOUN, .* at hi>en"))).to_have_count(0)
    expect(marks.first).to_be_visible()


def test_the_download_of_errors_holds_every_page_of_those_that_match(page):
    page.goto("/errors?run=sample_pos-crf+(benchmark,+sample)&gold=NOUN")
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    matching = int(re.search(r"(\d+) match", page.locator(".lead").inner_text())[1])
    text = downloaded(page, page.locator(".st-key-save-errors").get_by_role("button", name="CSV"))
    assert [row["gold"] for row in csv.DictReader(text.splitlines())] == ["NOUN"] * matching
    assert matching > page.locator(".case").count()


def test_typed_text_is_tagged_by_two_models_and_downloaded(page):
    page.goto("/tag?pos=sample_pos-crf&beside=sample_pos-tiny")
    page.get_by_label("Text, a sentence a line").fill("meeting hai 😅")
    page.get_by_role("button", name="Tag", exact=True).click()
    # The server first imports torch, which is slow on a busy machine.
    expect(page.locator(".token")).to_have_text(["meeting", "hai", "😅"] * 2, timeout=120_000)
    expect(page.locator(".switch .lang").first).to_contain_text("en → hi")
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    line = json.loads(downloaded(page, page.get_by_role("button", name="Download tagged.jsonl")))
    assert (line["lang"], line["pos"][0]) == (["en", "hi", "other"], "NOUN")


def test_a_file_is_tagged_up_to_the_limit(page):
    page.goto("/tag")
    upload(page, "posts.txt", "كل meeting\n".encode())
    expect(page.locator(".token")).to_have_text(["كل", "meeting"])
    page.reload()
    upload(page, "posts.txt", b"kal meeting hai\n" * 7000)
    expect(page.locator(".problem")).to_contain_text("21,000 words; the limit is 20,000")


def test_a_dialogue_is_judged_with_evidence_and_a_swap(page):
    page.goto("/entail")
    expect(page.locator(".evidence")).to_contain_text("doctor ke paas")
    expect(page.get_by_text("Measured accuracy")).to_be_visible()
    expect(page.get_by_test_id("stMetricValue").first).to_have_text(re.compile("entail|contra"))
    page.get_by_role("button", name="Swap the speaker").click()
    expect(page.get_by_label("Hypothesis")).to_have_value("ANJALI doctor ke paas gaya tha.")
