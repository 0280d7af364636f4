"""Other programs' exports are read, or refused by name. Their markup is never a word."""

import io
import json
import zipfile

import openpyxl
import pytest

import cscore
from cscore import InputError, Sentence, read_pairs, read_sentences

CHAT = "[28/02/2025, 9:53:10 PM] Mira: kal ka plan\n[28/02/2025, 9:55:10 PM] Dev: no idea\n"


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.txt", text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        (
            'accha<br><br><a href="https://example.org/?v=a&amp;t=37">0:37</a> wala',
            "accha 0:37 wala",
        ),
        ("<p>ekdum <b>m</b>ast</p><P class=x>yaar<BR/>", "ekdum mast yaar"),
        ("x<y aur a <b ho <3", "x < y aur a < b ho <3"),
    ],
)
def test_html_tags_are_no_words(text, tokens):
    sentence = Sentence.of_text("1", text)
    assert sentence.tokens == tuple(tokens.split())
    assert text[slice(*sentence.offsets[-1])] == sentence.tokens[-1]


def test_a_typed_tag_stays_and_has_no_language():
    sentence = cscore.load("de-en")("so <b>cool</b>")
    assert sentence.tokens == ("so", "<b>", "cool", "</b>")
    assert sentence.lang[1::2] == ("other", "other")


def test_a_zipped_chat_is_read_and_any_other_archive_is_refused(file):
    read = read_sentences(file(zipped(notes="kal aana", _chat=CHAT), "a.zip"))
    assert [(s.extra["speaker"], s.text) for s in read] == [
        ("Mira", "kal ka plan"),
        ("Dev", "no idea"),
    ]
    with pytest.raises(InputError, match="holds no WhatsApp chat"):
        read_sentences(file(zipped(notes="kal aana"), "b.zip"))


@pytest.mark.parametrize(
    ("poll", "option", "votes", "place"),
    [("POLL", "OPTION", "votes", "location"), ("ENCUESTA", "OPCIÓN", "votos", "ubicación")],
)
def test_a_poll_keeps_its_own_words_and_a_location_has_none(file, poll, option, votes, place):
    chat = f"3/6/25, 6:14 am - Dev: {poll}:\nkahan chalein?\n{option}: ghar (2 {votes})\n"
    chat += f"{option}: bahar (0 {votes})\n\n3/6/25, 6:17 am - Dev: {place}: https://maps.example.org/?q=1,2\n"
    assert [s.text for s in read_sentences(file(chat, "a.txt"))] == ["kahan chalein?\nghar\nbahar"]


@pytest.mark.parametrize("stray", ["My chat", "text,label"])
def test_a_stray_line_above_a_chat_changes_nothing(file, stray):
    assert len(read_sentences(file(f"{stray}\n{CHAT}", "a.txt"))) == 2


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_chat_in_a_cell_leaves_the_table_a_table(file, name):
    [pair] = read_pairs(file(f'premise,hypothesis\n"{CHAT * 2}",Dev ko nahi pata\n', name))
    assert pair.premise == (CHAT * 2).strip()


@pytest.mark.parametrize(
    "beside",
    [
        {"truncated": True, "extended_tweet": {"full_text": "dil khush ho gaya"}},
        {"note_tweet": {"text": "dil khush ho gaya"}},
        {"retweeted_status": {"extended_tweet": {"full_text": "dil khush ho gaya"}}},
    ],
)
def test_a_cut_tweet_is_read_whole(file, beside):
    tweets = [{"text": "ok ji"}, {"text": "dil khush ho ga…"} | beside]
    read = read_sentences(file("\n".join(map(json.dumps, tweets)), "a.jsonl"))
    assert [sentence.text for sentence in read] == ["ok ji", "dil khush ho gaya"]


def test_a_chat_transcript_has_its_words_and_their_languages(file):
    transcript = "@UTF8\n@Begin\n@Languages:\tspa, eng\n@Participants:\tANA Adult, LEO Adult\n"
    transcript += (
        "*ANA:\tun meeting@s:eng &-eh ok@s:eng&spa . \x151200_3400\x15\n%com:\tshe points\n"
    )
    transcript += "*LEO:\t[- eng] too temprano@s .\n@End\n"
    assert [
        (s.extra["speaker"], s.tokens, s.lang) for s in read_sentences(file(transcript, "a.cha"))
    ] == [
        ("ANA", ("un", "meeting", "ok", "."), ("es", "en", "other", "other")),
        ("LEO", ("too", "temprano", "."), ("en", "es", "other")),
    ]


TELEGRAM = {"name": "Flat", "type": "private_group", "id": 1, "messages": [{"text": "rent do"}]}


@pytest.mark.parametrize("name", ["a.json", "a.txt", "a.csv"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(TELEGRAM, indent=1), "a Telegram export"),
        (json.dumps({"participants": [], "messages": [{"timestamp_ms": 1}]}), "Instagram"),
        ("1\r\n00:00:01,000 --> 00:00:02,000\r\nkal milte\r\n", "subtitles"),
        ("\ufeffWEBVTT\n\n00:01.000 --> 00:02.000\nkal milte\n", "subtitles"),
        ('<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT>', "ELAN"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a picture"),
        (b"\x1f\x8b\x08\0", "must be unpacked"),
        (b"PAR1\x15\x04\x15\0", "Parquet"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_what_is_not_read_is_refused_by_name(file, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read_sentences(file(content, name))


@pytest.mark.parametrize(
    "notes", [[["Collected in March."]], [["By", "Asha"]], [["a"], ["b"], ["c"]]]
)
def test_a_sheet_of_notes_is_passed_over(tmp_path, notes):
    book = openpyxl.Workbook()
    for row in notes:
        book.active.append(row)
    posts = book.create_sheet("Posts")
    posts.append(["id", "text"])
    posts.append([1, "kal meeting hai"])
    book.save(tmp_path / "a.xlsx")
    assert [s.text for s in read_sentences(tmp_path / "a.xlsx")] == ["kal meeting hai"]
