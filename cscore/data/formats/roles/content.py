"""Which columns hold the text, the tokens and the ids."""

from itertools import groupby, pairwise

from cscore.data.formats.cells import as_list, as_words, is_prose
from cscore.data.formats.names import plain
from cscore.data.formats.roles.hints import Hints, counts_up, is_parallel, nested_items, only
from cscore.data.formats.table import Table
from cscore.errors import InputError, some
from cscore.text.tokenizer import tokenize

_USUAL_SENTENCE = 30


def content_roles(hints: Hints) -> tuple[dict[str, str], bool]:
    """The roles, and whether a row is a token."""
    table = hints.table
    spelt_out = [name for name in hints.columns("sentence") if _is_text(hints, name)]
    texts = hints.columns("text") + ([] if "text" in hints.named.values() else spelt_out)
    text = next(iter(texts), None)
    tokens = [name for name in hints.columns("token") if _holds_tokens(hints, name, text)]
    if tokens and not _is_listed(table, tokens[0]):
        return hints.one_of(tokens, "token") | _sentence_roles(hints), True
    ids = [n for n in hints.columns("id") + hints.columns("sentence") if n not in spelt_out]
    ids = [name for name in ids if name in hints.named][:1] or ids[:1]
    if tokens or not text or text in hints.named:
        return only(tokens[:1], "token") | only(ids, "id") | only(texts[:1], "text"), False
    texts = _likely_texts(table, texts)
    roles = only(ids, "id") | only(texts, "text")
    words, keys = table.texts(texts[0]), table.texts(next(iter(ids), None))
    if any(keys) and len(words) > 5 and _has_runs(keys) and not is_prose(words):
        raise _word_or_text(texts[0], ids[0], texts[0])
    return roles, False


def _likely_texts(table: Table, names: list[str]) -> list[str]:
    """An export may cut `text`, and have the whole of it beside under a name like `full_text`."""
    longest = {name: max(map(len, table.texts(name))) for name in names}
    full = [n for n in names if "full_text" in plain(n) and longest[n] >= max(longest.values()) / 2]
    if full:
        return full[:1] if all(table.cells(full[0])) else names
    usual = [name for name in names if plain(name) == "text"]
    return usual[:1] or [name for name in names if is_prose(table.cells(name))] or names


def _word_or_text(token: str, sentence: str, text: str) -> InputError:
    return InputError(
        f"is a row a word? Then add --columns token={token},sentence={sentence}. "
        f"If it is a text, add --columns text={text}."
    )


def refuse_unparted(table: Table, carried: list[str]) -> None:
    """Rows of tokens with nothing to part them are one sentence only if they are few, and no other
    column looks like their ids."""
    keys = [
        name for name in carried if _has_runs(table.texts(name)) and len({*table.texts(name)}) > 1
    ]
    is_long = len(table.first) > _USUAL_SENTENCE and (carried or table.kind != "columns")
    if (keys or is_long) and not (table.has_blank_rows or table.comments):
        maybe = f" It may be {some(keys)}; name several as sentence=A,sentence=B." if keys else ""
        raise InputError(
            "where does a sentence end? Put a blank row between sentences, or name the column of "
            f"their ids with --columns sentence=NAME.{maybe}"
        )


def _is_text(hints: Hints, name: str) -> bool:
    """A column called `sentence` may hold its id or its text."""
    if name in hints.named or plain(name) != "sentence":
        return False
    numbers = all(any(map(str.isdecimal, value)) for value in hints.table.values(name))
    alone = hints.table.kind == "objects" or not {"text", "token"} & {*hints.roles.values()}
    return is_prose(hints.table.cells(name)) or (alone and not numbers)


def _holds_tokens(hints: Hints, name: str, text: str | None) -> bool:
    """Beside a text, a column such as `words` may hold a count, a keyword, spaCy's description of
    each token, or the words of another text."""
    table, posts = hints.table, hints.table.texts(text)
    if name in hints.named or not text:
        return name in hints.named or not nested_items(table, name)
    text_wins = text in hints.named and not hints.options.layer
    if _is_listed(table, name):
        rows = list(zip(map(as_words, table.cells(name)), posts, strict=True))
        if all("".join(map(str, words)) == "".join(tokenize(post)) for words, post in rows):
            return True
        has_layers = any(is_parallel(table, other, name) for other in {*table.names} - {name, text})
        is_corpus = has_layers and not hints.is_tagged
        lacks_text = any(words and not post for words, post in rows)
        return not text_wins and (is_corpus or lacks_text) and not nested_items(table, name)
    words = table.texts(name)
    if text_wins or all(word.replace(".", "").isdecimal() for word in words if word):
        return False
    within = sum(not post or word in post for word, post in zip(words, posts, strict=True))
    repeats = len(set(posts) - {""}) <= len(posts) / 2
    keys = hints.columns("sentence") + hints.columns("id")
    if within > len(posts) / 2 and (repeats or (name.endswith("token") and keys)):
        return True
    if text in keys:  # the ids under `sentence` may have spaces
        return repeats or name == "token"
    if hints.is_tagged:
        return False
    if not is_prose(posts) and (repeats or all(map(str.isdecimal, posts))):
        return True  # such as the number of an `utterance`
    if keys := [key for key in keys if any(table.cells(key)) and _has_runs(table.texts(key))]:
        raise _word_or_text(name, keys[0], text)
    return False


def _is_listed(table: Table, name: str) -> bool:
    """Whether a cell holds a whole sentence's tokens."""
    cells = [cell for cell in table.cells(name) if cell]
    lists = [as_list(cell) for cell in cells]
    spaced = is_prose(cells) and bool(table.header) and not table.has_blank_rows
    return spaced or (any(lists) and lists.count(None) < len(lists) / 2)


def _sentence_roles(hints: Hints) -> dict[str, str]:
    """An `id` that repeats names the sentence, unless it counts up and starts again: token numbers
    also repeat, after a sentence of one word."""
    if names := hints.columns("sentence"):
        return (
            dict.fromkeys(names, "sentence")
            if names[0] in hints.named
            else hints.one_of(names, "sentence")
        )
    for name in hints.columns("id"):
        ids = hints.table.texts(name)
        restarts = counts_up(ids) and any(int(a[:9]) > int(b[:9]) for a, b in pairwise(ids))
        is_number = restarts or (counts_up(ids) and hints.table.has_blank_rows)
        if not is_number and any(a == b or not b for a, b in pairwise(ids)):
            return {name: "sentence"}
    return {}


def _has_runs(values: list[str]) -> bool:
    """Whether most values repeat the one above."""
    return len(list(groupby(values))) <= len(values) / 2
