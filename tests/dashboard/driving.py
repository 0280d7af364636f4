"""What a visitor does in Chromium. Each step first lets the page come to rest."""

import re
from contextlib import suppress
from urllib.parse import quote_plus

from playwright.sync_api import TimeoutError, expect

# A server's first page imports a good deal, on a machine that other tests keep busy.
PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)


def settle(page):
    """Tables and charts load after the script has ended, and move what stands below them."""
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.locator("[data-testid=stSkeleton], [data-stale=true]")).to_have_count(0)


def await_alone(page, control):
    """During a rerun, a control that has moved stands on the page twice."""
    expect(control.first).to_be_visible()
    settle(page)
    expect(control).to_have_count(1)


def await_text(page, selector, text):
    """During a rerun, the old element may stand beside the new one for a moment."""
    expect(page.locator(selector)).to_contain_text([text])
    settle(page)
    expect(page.locator(selector)).to_contain_text(text)


def visit(page, address):
    page.goto(address)
    expect(page.locator("h1")).to_be_visible()
    settle(page)


def choose(page, title, option):
    """A list closes when the page scrolls, which the browser does by itself to keep its place
    when something above grows. So a list that has closed is opened again."""
    box = page.get_by_role("combobox", name=title)
    await_alone(page, box)
    for _ in range(PATIENCE // 2000):
        settle(page)
        box.click()
        with suppress(TimeoutError):
            page.get_by_role("option", name=option, exact=True).click(timeout=2000)
        if box.input_value() == option:
            break
    expect(box).to_have_value(option)


def add(page, title, option):
    """To a list of several."""
    box = page.get_by_role("combobox", name=title)
    await_alone(page, box)
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    page.keyboard.press("Escape")


def open_tab(page, title):
    tab = page.get_by_role("tab", name=title)
    await_alone(page, tab)
    tab.click()
    expect(page).to_have_url(re.compile(re.escape(f"tab={quote_plus(title)}")))


def press(page, control):
    """A button that moves between the mouse's going down and up gets no click; a key arrives."""
    await_alone(page, control)
    control.press("Enter")


def enter(page, title, text):
    field = page.get_by_label(title, exact=True)
    await_alone(page, field)
    field.fill(text)
    field.press("Enter")


def upload(page, name, content):
    settle(page)
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return started.value.path()


def saved(page, table, kind):
    button = page.locator(f".st-key-save-{table}").get_by_role("button", name=kind)
    return download(page, button).read_text("utf-8-sig")


def rows(page, table):
    """The texts of a table by column."""
    found = page.locator(f".table[data-name={table}]")
    await_alone(page, found)
    texts = "table => [...table.rows].map(row => [...row.cells].map(cell => cell.textContent))"
    head, *body = found.locator("table").evaluate(texts)
    return [dict(zip(head, cells, strict=True)) for cells in body]
