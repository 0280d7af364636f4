"""Which columns hold the layers, the spans and the label of a whole item."""

from cscore.data.formats.cells import as_list, as_text, as_words
from cscore.data.formats.names import LABEL, SPANS, Origin, is_class, origin_and_role, role_of
from cscore.data.formats.roles.hints import Hints, is_parallel, nested_items, sizes
from cscore.data.formats.spans import as_span
from cscore.data.labels import layer_of
from cscore.data.records import CLASSIFY, LAYERS


def layer_roles(hints: Hints, content: dict[str, str], by_token: bool) -> dict[str, str]:
    """`content` has the roles of the text, the tokens and the ids."""
    table, options = hints.table, hints.options
    token = next((name for name in content if content[name] == "token"), None)
    roles, per_token = dict[str, str](), []
    for name in dict.fromkeys([*hints.roles, *table.names]):
        hint = hints.roles.get(name)
        if name in content or hint not in (None, LABEL, SPANS, *LAYERS):
            continue
        lists = [items for items in map(as_list, table.cells(name)) if items is not None]
        nested = nested_items(table, name)
        if hint and not token and lists and (nested or not any(lists)):
            if (
                all(map(as_span, nested))
                and (nested or options.layer)
                and SPANS not in roles.values()
            ):
                roles[name] = SPANS
        elif hint == LABEL and _is_whole(hints, name, content, by_token):
            if LABEL not in roles.values() and (options.task == CLASSIFY or not by_token):
                roles[name] = LABEL
        elif by_token or (hint and name in hints.named):
            per_token.append(name)
        elif token and not nested:
            # A platform's one language for a post is no layer.
            fits = sizes(table, name) == sizes(table, token) or not table.values(name)
            fits = fits or (bool(lists) and not hints.is_tagged)
            per_token += [name] if (hint and fits) or is_parallel(table, name, token) else []
    roles |= _by_layer(hints, per_token, by_token)
    if token and not by_token and table.kind == "objects":
        # A later object may bring a layer that the first ones lack.
        roles |= {x: x for x in LAYERS if x not in (*table.names, *roles.values())}
    return roles


def _is_whole(hints: Hints, name: str, content: dict[str, str], by_token: bool) -> bool:
    """Whether a column of labels has the sentence's, and not each token's."""
    table, column = hints.table, {role: name for name, role in content.items()}
    if hints.options.task == CLASSIFY or "token" not in column:
        return True
    if not by_token:
        return not (
            any(map(as_list, table.cells(name))) or is_parallel(table, name, column["token"])
        )
    ids = table.texts(column.get("sentence"))
    constant = len({*zip(ids, table.texts(name), strict=True)}) == len({*ids})
    has_texts = "text" in map(role_of, table.names)
    return name not in hints.named and (is_class(name) or (constant and has_texts))


def _by_layer(hints: Hints, names: list[str], by_token: bool) -> dict[str, str]:
    """Columns with a value a token get their layer by name, else by their values or the task."""
    table, options, kinds = hints.table, hints.options, {}
    for name in names:
        is_open = name not in hints.roles and origin_and_role(name)[0] != Origin.PREDICTED
        if hints.roles.get(name) == LABEL or (hints.by_header and is_open):
            words = (as_text(word) for cell in table.cells(name) for word in as_words(cell))
            kinds[name] = layer_of(words, options.languages)
    roles: dict[str, str] = {}
    for layer in LAYERS:
        alike = [name for name in kinds if kinds[name] == layer]
        found = [name for name in hints.columns(layer) if name in names]
        found = found or [name for name in alike if name in hints.named] or alike
        roles |= hints.one_of(found if by_token else found[:1], layer)
    for name in hints.columns(LABEL):
        free = options.layer if options.layer and options.layer not in roles.values() else "pos"
        if name in kinds and not kinds[name] and free not in roles.values():
            roles[name] = free
    return roles
