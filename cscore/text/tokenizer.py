"""Splitting raw social-media text into words."""

import regex

# \w holds combining marks and the zero-width joiners, so Devanagari words stay whole.
_TOKEN = regex.compile(
    r"""
      (?i: https?:// | www\. | pic\.twitter\.com/ ) \S* [^\s.,;:!?।'"”’)\]>]     # link
    | [\w.+-]{1,64} @ [\w-]+ (?: \. [\w-]+ )+                                   # e-mail address
    | (?= [\#*0-9] \uFE0F? \u20E3 ) \X                                          # keycap emoji
    | [@\#] \w+                                                                 # mention, hashtag
    | (?: [:;=] ['-]? (?: \)+ | \(+ | [DPpO/|*] ) | <3 ) (?! \w )               # emoticon
    | \d+ (?: [.,:/] \d+ )+ \w*                                                 # 1,500  10:30pm
    | (?: \p{Lu} \. ){2,}                                                       # U.P.
    | \w+ (?: ['’-] \w+ )*                                                      # word
    | [.!?]+                                                                    # ...  ?!
    | \p{RI}{2} (?= \p{RI} )                # flag: \X would count all the flags before it
    | (?= [^\s\p{Cf}\p{Cc}] ) \X                                                # emoji, sign
    """,
    regex.VERBOSE,
)


def tokenize(text: str) -> list[str]:
    """The words of a text. Mentions, hashtags, links, emoji and Devanagari words stay whole."""
    return [token for chunk in text.split() for token in _TOKEN.findall(chunk)]


def token_spans(text: str) -> tuple[tuple[str, ...], tuple[tuple[int, int], ...]]:
    """The words of a text, and where each starts and ends in it."""
    tokens, offsets, end = tokenize(text), [], 0
    for token in tokens:
        start = text.index(token, end)
        offsets.append((start, end := start + len(token)))
    return tuple(tokens), tuple(offsets)
