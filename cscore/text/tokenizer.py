"""Splitting raw social-media text into words. docs/formats.md gives the rules."""

from collections.abc import Iterator, Sequence
from functools import reduce
from html import unescape
from html.entities import html5
from itertools import accumulate, pairwise

import regex

_SUSPECT = regex.compile(r"[&<\p{DI}]")
# People also type these. Without any other tag, they stay in the text.
STYLE_TAG = r"</? (?i: b | i | u | s | em | strong | del | strike | code ) >"
_STYLE_TAG = regex.compile(STYLE_TAG, regex.VERBOSE)
_HIDDEN = regex.compile(
    r"""
    # Scraped posts are often escaped twice: `&amp;lt;`.
      & (?: amp; )* (?P<entity> [A-Za-z0-9]{2,31}; | \#[0-9]{1,7}; | \#[xX][0-9A-Fa-f]{1,6}; )
    | (?P<space> [\u200B[\p{DI}&&\p{L}]] )                  # zero-width space, Hangul filler
    # The tags that exported comments have. Those that start a new line part words.
    | (?P<tag> < /? (?i: (?P<space> br | p | div | li | ul | ol | hr | img | h[1-6] | blockquote )
              | a | b | i | u | s | em | strong | span | del | strike | code | pre | font )
      (?: \s+ [\w:-]+ = (?: "[^"<>]*" | '[^'<>]*' | [^\s"'<>]+ ) )*+ \s* /? > )
    # Joiners, selectors and tags shape emoji and the letters of other scripts.
    | [\p{DI}--[\u200C\u200D\p{VS}\U000E0020-\U000E007F]]
    | (?<= [A-Za-z] ) [\u200C\u200D\p{VS}]+
    """,
    regex.V1 | regex.VERBOSE,
)
_PARTS = {
    "STYLE_TAG": STYLE_TAG,
    # Chinese, Japanese, and Thai with its neighbours.
    "UNSPACED": r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}ーｰﾞﾟ]",
    # \w holds combining marks and the zero-width joiners, so Devanagari words stay whole.
    "LETTER": r"[\w--UNSPACED]",
    # A letter with its marks, or the name of a Latin one in an Indian script: बी, आई, एम.
    "INITIAL": r"(?: \p{InSC=Vowel_Independent}? (?= [\p{L}--UNSPACED] ) \X )",
    # Without a path, most countries' endings are also words after a full stop: `hai.to`.
    "HOST": r"""(?: [A-Za-z0-9-]{1,63} \. ){1,4}
        (?: (?: com | org | net | edu | gov | info | io ) (?: \.[a-z]{2} (?! LETTER ) )?
          | (?: co | ac | nic ) \.[a-z]{2}
          | (?: [a-z]{2} | app | dev | gle ) (?= /[\w@] ) ) (?! LETTER )""",
    "PATH": r"""(?:
        [A-Za-z0-9_/=\#%+~-]
      | (?<! [A-Za-z] ) (?! \p{DI} ) \w                       # another script, unless glued on
      | \p{Latin} | (?<= \w ) [\u200C\u200D]
      | \( [^\s\p{Cc}()]{0,200} \) | \[ \w{0,200} \]
      | [.?:&@$*|]  (?= [?:&]? [\w/\#%(~+@!$-] ) (?! https?:// )
      | [,;!'] (?! https?:// ) (?= [0-9_-] | [\w,]{1,64} [/=&_] )  # but not before a plain word
    )*+""",
}
_PATTERN = r"""(?= [^\s\p{Cf}\p{Cc}\p{DI}] ) (?:
      [A-Za-z]++ (?! \S )                                           # most words, quickly
    | (?i: https?:// | www\. ) (?= \w ) PATH                   # link
    | [@\#]? LETTER{1,64}? (?= \.? (?: https?:// | pic\.twitter\.com/ ) | \.www\. )  # glued to one
    | [LETTER.+\-]{1,64} @ [LETTER\-]+ (?: \. [LETTER\-]+ )+        # e-mail address
    | HOST (?: (?= [/?\#] | :[0-9] ) PATH )?                        # example.org/menu
    | (?= [\#*0-9] \uFE0F? \u20E3 ) \X                              # keycap emoji
    | ¯\\_\(ツ\)_/¯ | \\[mo]/ | </?3+ (?! \d ) | \^\^+               # emoticons
    | (?P<eye> [-^*@;=><.] ) _+ (?P=eye) | >[._]+< | -\.- | \^[.o-]\^
    | >? [:;=] ['-]? (?: \)+ | (?: \(+ | D+ | [Pp]+ | [O/|*] ) (?! \w ) )
    | (?<! \S ) : -? [3oSs\\\]\[$@] (?! \w )
    | STYLE_TAG                                                     # <b>
    | @ LETTER+ | [@\#] \w+                                         # mention, hashtag
    | \d+ (?: [.,:/] \d+ )* [ap]\.m (?! LETTER ) \.?                # 5p.m.
    | \d+ (?: [.,:/] \d+ )+ LETTER*                                 # 1,500  10:30pm
    | (?: Ph\.D | [BM]\.(?: Tech | Sc | Com | Ed | Phil ) ) (?! LETTER ) \.?
    | (?: Mrs? | Ms | Dr | Prof | Smt | Sra? | Jr | Rs | vs | etc | डॉ ) \. (?! \. )
    | (?: INITIAL \. ){2,} (?: INITIAL (?! LETTER | ['’]\w ) )?      # p.m.  आई.आई.टी.
    | \p{LC} \. \p{LC} (?! LETTER | ['’]\w )                         # a.m
    | (?P<unspaced> UNSPACED [UNSPACED\p{M}]* )
    | LETTER+ (?: ['’-] (?! _ ) LETTER+ )*                          # word
    | [.!?]+                                                        # ...  ?!
    | \p{RI}{2} (?= \p{RI} )                # flag: \X would count all the flags before it
    | \X                                                            # emoji, sign
)"""
# Each part's name stands for its pattern, in the whole and in the later parts.
_TOKEN = regex.compile(
    reduce(lambda pattern, part: pattern.replace(*part), reversed(_PARTS.items()), _PATTERN),
    regex.V1 | regex.VERBOSE,
)


def tokenize(text: str) -> list[str]:
    """The words of a text. Mentions, hashtags, links, emoji and abbreviations stay whole."""
    shown = visible_text(text)[0]
    return [shown[start:end] for start, end in _spans(shown)]


def token_spans(text: str) -> tuple[tuple[str, ...], tuple[tuple[int, int], ...]]:
    """The words of a text, and where each starts and ends in the text as given."""
    shown, starts, ends = visible_text(text)
    spans = list(_spans(shown))
    tokens = tuple([shown[start:end] for start, end in spans])
    return tokens, tuple([(starts[start], ends[end - 1]) for start, end in spans])


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for found in _TOKEN.finditer(text):
        if found.lastgroup == "unspaced":
            from icu4py.breakers import WordBreaker  # its dictionaries take 30 MB

            sizes = map(len, WordBreaker(found[0], "und"))
            yield from pairwise(accumulate(sizes, initial=found.start()))
        else:
            yield found.span()


def visible_text(text: str) -> tuple[str, Sequence[int], Sequence[int]]:
    """The text as its reader sees it, with HTML entities decoded and without tags or invisible
    characters, and where each of its characters starts and ends in `text`."""
    if not _SUSPECT.search(text):
        return text, range(len(text)), range(1, len(text) + 1)
    parts, starts, ends, done = [], list[int](), list[int](), 0
    hidden = list(_HIDDEN.finditer(text))
    is_html = any(found["tag"] and not _STYLE_TAG.fullmatch(found[0]) for found in hidden)
    for found in hidden:
        if (is_html or not found["tag"]) and (shown := _shown(found)) is not None:
            parts += [text[done : found.start()], shown]
            starts += [*range(done, found.start()), *[found.start()] * len(shown)]
            ends += [*range(done + 1, found.start() + 1), *[found.end()] * len(shown)]
            done = found.end()
    starts += range(done, len(text))
    ends += range(done + 1, len(text) + 1)
    return "".join(parts) + text[done:], starts, ends


def _shown(found: "regex.Match[str]") -> str | None:
    """One character or none, or None for what only looks like an entity."""
    if not (entity := found["entity"]):
        return " " if found["space"] else ""
    character = unescape(f"&{entity}") if entity[0] == "#" else html5.get(entity, "")
    return visible_text(character)[0] if len(character) == 1 and character != "\ufffd" else None
