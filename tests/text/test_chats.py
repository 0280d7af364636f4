import pytest

from cscore import read_sentences
from cscore.text.chats import Message, chat_messages
from cscore.text.speakers import mentions, speakers_of
from cscore.text.turns import Turn, format_turns, parse_turns

CHAT = """\
12/03/26, 9:41 pm - Asha Rao: main kal nahi aa rahi
12/03/26, 9:42 pm - Dev 🎸: why yaar
kuch hua kya
12/03/26, 9:44 pm - Asha Rao: exam hai
"""


def said(*lines):
    return [(message.speaker, message.text) for message in chat_messages("\n".join(lines))]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_an_export_is_read_as_messages(end):
    assert chat_messages("\ufeff" + CHAT.replace("\n", end)) == [
        Message(1, "Asha Rao", "main kal nahi aa rahi", "12/03/26, 9:41 pm"),
        Message(2, "Dev 🎸", "why yaar\nkuch hua kya", "12/03/26, 9:42 pm"),
        Message(4, "Asha Rao", "exam hai", "12/03/26, 9:44 pm"),
    ]


@pytest.mark.parametrize("layout", ["{} - ", "[{}] "])
@pytest.mark.parametrize(
    "time",
    [
        *("3/12/26, 9:41\u202fPM", "12/03/2026, 21:41", "12.03.26, 21:41:05", "12-03-2026 21:41"),
        *(
            "12/3/26, 9:41\u202fp.\xa0m.",
            "12/03/2026 à 21:41",
            "12/03/26 21.41",
            "2026-03-12 21:41",
        ),
        *(
            "12.3.2026 klo 21.41",
            "2026/3/12 下午9:41",
            "2026. 3. 12. 오후 9:41",
            "9:41 pm, 12/03/2026",
        ),
        *("١٢\u200f/٣\u200f/٢٠٢٦، ٩:٤١ م", "१२/३/२६, रात ९:४१", "12/03/26, 9:41 in the evening"),
    ],
)
def test_dates_and_clocks_of_many_locales(layout, time):
    head = layout.format(time)
    one, two = chat_messages(f"{head}Asha: note: 5:30 pe\n{head}Dev: ok")
    assert (one.speaker, one.text, two.speaker, two.text) == ("Asha", "note: 5:30 pe", "Dev", "ok")
    assert one.time.split() == time.replace("\u200f", "").split()


def test_androids_notices_and_placeholders_are_left_out():
    lines = [
        "Messages and calls are end-to-end encrypted. Tap to learn more.",
        'Asha changed the group name from "Trip" to "Plan: Goa"',
        "Asha: <Media omitted>",
        "Dev: <Medien ausgeschlossen>",
        "Dev: This message was deleted",
        "Dev: ",
        "Dev: \u200eIMG-20260312-WA0001.jpg (archivo adjunto)\nyeh dekho",
        "Dev: tickets.pdf (file attached)",
        'Dev "DJ" Rao: kal aana <This message was edited>',
        "\u202a+91 98765 43210\u202c: <3\n\n[12/03, 9:41 pm] Asha: pasted",
        "Dev left",
    ]
    assert said(*(f"12/03/26, 21:41 - {line}" for line in lines)) == [
        ("Dev", "yeh dekho"),
        ('Dev "DJ" Rao', "kal aana"),
        ("+91 98765 43210", "<3\n\n[12/03, 9:41 pm] Asha: pasted"),
    ]


def test_an_iphones_notices_and_placeholders_are_left_out():
    time = "[12/03/26, 9:41:05\u202fPM]"
    assert said(
        f"{time} Goa trip: \u200eMessages and calls are end-to-end encrypted.",
        f"\u200e{time} Asha: \u200eimage omitted",
        f"\u200e{time} Asha: yeh dekho \u200e<attached: 00000012-PHOTO.jpg>",
        f"{time} Asha: \u200eSe eliminó este mensaje.",
        f"{time} ~\u202fDev: kal aana \u200e<This message was edited>",
        f"{time} Dev: شكرا \u200ebro",
    ) == [("Asha", "yeh dekho"), ("Dev", "kal aana"), ("Dev", "شكرا bro")]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "ASHA : kal aana\nDEV : ok",
            "10.30 - 11.30 - Asha: talk",
        ),
        "ek post\n" * 6 + CHAT,
        "ek post\n" * 10 + CHAT * 9,
        "12/03/26, 9:41 - bazaar gaye\n13/03/26, 9:41 - ghar aaye",
        "12/03/26, 9:41 - Posts: collected today\npehla post\ndoosra post",
    ],
)
def test_other_text_is_no_export(text):
    assert chat_messages(text) is None


@pytest.mark.parametrize(
    "above",
    ["my notes", "Subject: chat", "Trip\n\nexported today\n---", "[12/03/26, 9:40] Dev: copied"],
)
def test_stray_lines_above_an_export_change_nothing(above):
    text = f"{above}\n{CHAT}"
    assert parse_turns(text) == parse_turns(CHAT)
    assert chat_messages(text)[0].line == above.count("\n") + 2


def test_a_file_with_a_stray_line_is_read_as_its_messages(file):
    plain, titled = (read_sentences(file(text, "chat.txt")) for text in (CHAT, f"Trip\n{CHAT}"))
    assert [sentence.tokens for sentence in titled] == [sentence.tokens for sentence in plain]


def test_an_export_is_a_dialogue():
    assert parse_turns(CHAT) == [
        Turn("Asha Rao", "main kal nahi aa rahi"),
        Turn("Dev 🎸", "why yaar kuch hua kya"),
        Turn("Asha Rao", "exam hai"),
    ]


@pytest.mark.parametrize(
    "name", ["Dev 🎸", "Maa❤️", "👩🏽‍⚕️ Dr. Rao", "Raj 🇮🇳", "+91 98765 43210", "🎸"]
)
def test_a_name_may_hold_emoji_or_be_a_number(name):
    assert parse_turns(f"A : haan\n{name} : accha") == [Turn("A", "haan"), Turn(name, "accha")]


@pytest.mark.parametrize("line", ["haha 😂 :D", "sahi 🎸 :-)", "accha :P bye"])
def test_an_emoticon_starts_no_turn(line):
    assert parse_turns(f"A : haan\n{line}") == [Turn("A", f"haan {line}")]


@pytest.mark.parametrize("name", ["Rao, Asha", "+33 6 12 34 56 78", "Dev [new] | Pune office HR"])
def test_any_contacts_turns_are_read_back_as_they_are_written(name):
    turns = parse_turns(CHAT.replace("Dev 🎸", name))
    assert len(turns) == 3
    assert parse_turns(format_turns(turns)) == turns


def test_a_speaker_is_mentioned_with_or_without_emoji():
    speakers = speakers_of(parse_turns("Maa ❤️ : aao ## Asha 🌸 Rao : haan"))
    assert mentions("Asha 🌸 Rao ko maa ne bulaya", speakers) == ["asha rao", "maa"]
