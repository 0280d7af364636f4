"""What a visitor does in Chromium. Each step first lets the page come to rest."""

import re
from contextlib import suppress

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


def visit(page, address):
    page.goto(address)
    expect(page.locator("h1")).to_be_visible()
    settle(page)


def choose(page, title, option):
    """A list closes when the page scrolls, which the browser does by itself to keep its place
    when something above grows. So a list that has closed is opened again."""
    box = page.get_by_role("combobox", name=title)
    await_alone(page, box)
    for _ in range(PATIENCE // 5000):
        settle(page)
        box.click()
        with suppress(TimeoutError):
            page.get_by_role("option", name=option, exact=True).click(timeout=5000)
        if box.input_value() == option:
            break
    expect(box).to_have_value(option)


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


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text("utf-8-sig")


def saved(page, table, kind):
    return downloaded(page, page.locator(f".st-key-save-{table}").get_by_role("button", name=kind))


def rows(page, table):
    """The texts of a table by column. They are drawn on a canvas, so they come from its file."""
    lines = saved(page, table, "Markdown").partition("\n\n")[0].splitlines()
    head, _, *body = (re.sub(r"\\(.)", r"\1", line[2:-2]).split(" | ") for line in lines)
    return [dict(zip(head, cells, strict=True)) for cells in body]
