"""What a visitor reads on a page that Streamlit's AppTest has run."""

import re
from html import unescape


def html(app):
    return "".join(unescape(element.proto.body) for element in app.get("html"))


def lead(app):
    return re.findall('<p class="lead">(.*?)</p>', html(app))


def tables(app):
    """Each table by its name, as rows of texts by column."""
    found = {}
    for element in app.get("html"):
        if name := re.match('<div class="table" data-name="(.*?)"', element.proto.body):
            head, *body = map(_cells, re.findall("<tr>(.*?)</tr>", element.proto.body))
            found[name[1]] = [dict(zip(head, cells, strict=True)) for cells in body]
    return found


def _cells(row):
    cells = re.findall("<t[hd] .*?>(.*?)</t[hd]>", row)
    return [unescape(re.sub("</?small>", "", cell)) for cell in cells]


def fixed_and_broken(app):
    return [int(title.value.split()[0].replace(",", "")) for title in app.subheader[-2:]]
