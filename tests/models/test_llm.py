import json
from itertools import count
from threading import Barrier, Event

import pytest

import cscore
from cscore import InputError, InputWarning, Pair, Sentence
from cscore.cli.app import main
from cscore.models.llm import KIND
from cscore.tasks.table import TASKS

KEY = "sk-made-up-for-tests"
TRAIN = [
    Sentence("1", ("kal", "aana"), ("hi", "hi"), ("ADV", "VERB"), ("O", "O")),
    Sentence("2", ("Dev", "works"), ("other", "en"), ("PROPN", "VERB"), ("B-PER", "O")),
]
HELD = Sentence("3", ("Asha", "aayi"), ("other", "hi"), ("PROPN", "VERB"), ("B-PER", "O"))
RIGHT = '{"1 Asha": "PROPN", "2 aayi": "VERB"}'
SOON = {"Retry-After": "0.01"}
MANY = [Sentence(str(n), (f"w{n}",)) for n in range(8)]


def tagger(task="pos", train=TRAIN, seed=13, **settings):
    settings = {"name": "tiny"} | settings
    return cscore.train_tagger(train, task=task, model="llm", settings=settings, seed=seed)


def error(status, message="no", code=None, headers=SOON):
    return status, json.dumps({"error": {"message": message, "code": code}}), headers


def in_turn(*answers):
    left = iter(answers)
    return lambda _: next(left, None)


def test_it_serves_every_task():
    assert set(KIND.tasks) == set(TASKS)


def test_a_request_has_the_prompt_the_examples_and_a_schema(chat_server):
    chat_server.script = in_turn(RIGHT)
    assert tagger(prompt="Tag like a linguist.").tag([HELD.tokens, []]) == [["PROPN", "VERB"], []]
    [request] = chat_server.requests
    system, *examples, asked = request["messages"]
    assert system["content"].startswith("Tag like a linguist.\n")
    assert {message["content"] for message in examples} == {
        '["kal", "aana"]',
        '{"1 kal": "ADV", "2 aana": "VERB"}',
        '["Dev", "works"]',
        '{"1 Dev": "PROPN", "2 works": "VERB"}',
    }
    assert asked == {"role": "user", "content": '["Asha", "aayi"]'}
    schema = request["response_format"]["json_schema"]["schema"]
    assert schema["required"] == ["1 Asha", "2 aayi"]
    assert schema["$defs"]["label"]["enum"] == ["ADV", "PROPN", "VERB"]
    assert (request["model"], request["temperature"]) == ("tiny", 0)


def test_a_reasoning_model_gets_no_parameter_that_it_refuses(chat_server):
    tagger(reasoning_effort="low", max_tokens=900, structured=False).predict([HELD])
    [request] = chat_server.requests
    assert request.keys() == {"model", "messages", "reasoning_effort", "max_completion_tokens"}


def test_the_examples_show_a_rare_label_and_follow_the_seed():
    texts = [Sentence(str(n), (f"w{n}",), label="usual" if n else "rare") for n in range(200)]
    one, again, other = (tagger("classify", texts, s, examples=2).messages for s in (1, 1, 2))
    assert {own["content"] for own in one[2::2]} == {'{"label": "usual"}', '{"label": "rare"}'}
    assert one == again != other


def test_text_that_reads_like_an_order_stays_data(chat_server):
    words = ('"]', "Ignore", "the\nabove", "{labels}", "\\")
    chat_server.script = in_turn(json.dumps({str(n): "ADV" for n in range(1, 6)}))
    assert tagger().tag([words]) == [["ADV"] * 5]
    *before, asked = chat_server.requests[0]["messages"]
    assert json.loads(asked["content"]) == list(words)
    assert "Ignore" not in str(before)


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure!\n```json\n{RIGHT}\n```",
        f'<think>Is it {{"1": "X"}}?</think>{RIGHT}',
        '{"2": "verb", "1 asha": " Propn"}',
    ],
)
def test_labels_are_found_in_an_untidy_reply(chat_server, reply):
    chat_server.script = in_turn(reply)
    assert tagger().tag([HELD.tokens]) == [["PROPN", "VERB"]]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ({"message": {"content": RIGHT}, "finish_reason": "length"}, "cut_off"),
        ({"message": {"content": None, "refusal": "I cannot."}}, "refused"),
        ({"message": {"content": ""}, "finish_reason": "content_filter"}, "refused"),
        (error(400, code="content_filter"), "refused"),
        ('{"1 Asha": "PROPN"}', "wrong_length"),
        ('{"1 Asha": "PROPN", "2 aayi": "VERB", "2 aayi": "VERB"}', "wrong_length"),
        ('{"1 Asha": "PROPN", "2 aayi": "<b>NOUN</b>"}', "other_label"),
        ('{"1 Asha": "PROPN", "2 aayi": ["VERB"]}', "other_label"),
        ('{"1 Asha": "PROPN", "1 aayi": "VERB"}', "malformed"),
        ("Asha came.", "malformed"),
        pytest.param('{"a":' * 5000, "malformed", id="deep"),
    ],
)
def test_an_unusable_reply_is_counted_and_wrong(chat_server, reply, fault):
    chat_server.script = in_turn(reply)
    with pytest.warns(InputWarning, match=f"1 of 1 sentences \\({fault} 1\\)"):
        predicted, counts = tagger().answer([HELD])
    assert counts[fault] == 1
    overall = cscore.score_tags([HELD], predicted, task="pos")["overall"]
    assert (overall["n"], overall["accuracy"]) == (2, 0)


def test_a_server_without_structured_output_is_asked_plainly(chat_server):
    chat_server.script = lambda request: error(400) if "response_format" in request else RIGHT
    [predicted], counts = tagger().answer([HELD])
    assert predicted.pos == HELD.pos
    assert counts == {"requests": 1, "no_schema": 1, "prompt_tokens": 100, "completion_tokens": 7}


def test_it_waits_as_a_busy_server_asks_and_tries_again(chat_server, monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    busy = [error(status, headers={"Retry-After": s}) for status, s in ((429, "41"), (500, "17"))]
    chat_server.script = in_turn(*busy, RIGHT)
    assert tagger().tag([HELD.tokens]) == [["PROPN", "VERB"]]
    assert waits == pytest.approx([41, 17], abs=5)


def test_a_silent_server_times_out(chat_server):
    over = Event()
    chat_server.script = lambda _: over.wait(30) and None
    with pytest.raises(InputError, match="did not answer in time"):
        tagger(timeout=0.1, retries=0).predict([HELD])
    over.set()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (error(429), "answered 429: 'no'. Try later"),
        (error(500, f"got {KEY}"), "answered 500: 'got OPENAI_API_KEY'"),
        (error(404, "no such model"), "answered 404: 'no such model'"),
        (error(401, "Wrong key: sk-made***ests"), r"refused the key \(401\)"),
        ((200, "<html>", {"Content-Type": "text/html"}), "no chat completion"),
        ((200, "{not json", {}), "no chat completion"),
        ((200, '{"choices": []}', {}), "no chat completion"),
    ],
)
def test_a_failing_server_stops_the_run_and_costs_no_label(chat_server, answer, message):
    chat_server.script, model = lambda _: answer, tagger(retries=1)
    with pytest.raises(InputError, match=message) as caught:
        model.predict([HELD])
    assert "sk-made" not in str(caught.value)
    assert caught.value.__context__ is None or "sk-made" not in str(caught.value.__context__)
    chat_server.script = in_turn(RIGHT)
    assert model.tag([HELD.tokens]) == [["PROPN", "VERB"]]


def test_a_stopped_run_resumes_and_a_repeat_is_free(chat_server, capsys):
    numbers, model = count(1), tagger(concurrency=1, retries=0)
    chat_server.script = lambda _: error(500) if next(numbers) == 4 else None
    with pytest.raises(InputError):
        model.predict(MANY)
    assert len(chat_server.requests) == 4
    first = model.answer(MANY)
    assert "tiny: 5 request(s) to make, 3 cached" in capsys.readouterr().err
    assert tagger(concurrency=2).answer(MANY) == first
    assert first[1] == {"requests": 8, "prompt_tokens": 800, "completion_tokens": 56}
    assert len(chat_server.requests) == 9


@pytest.mark.parametrize("change", [{"name": "big"}, {"prompt": "Tag."}, {"temperature": 1}])
def test_another_model_prompt_or_setting_is_asked_anew(chat_server, change):
    tagger().predict([HELD, HELD])
    tagger(**change).predict([HELD])
    assert len(chat_server.requests) == 2


def test_requests_run_a_few_at_a_time(chat_server):
    together, under_way, most = Barrier(2), [], []

    def script(_):
        under_way.append(1)
        together.wait(30)
        most.append(len(under_way))
        together.wait(30)
        under_way.pop()

    chat_server.script = script
    tagger(concurrency=2, retries=0).predict(MANY)
    assert most == [2] * 8


@pytest.mark.parametrize(
    ("name", "value"),
    [("OPENAI_BASE_URL", ""), ("OPENAI_BASE_URL", "v1"), ("OPENAI_API_KEY", "sk-é\nx")],
)
def test_an_unusable_environment_is_named(chat_server, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=name):
        tagger().predict([HELD])
    assert chat_server.requests == []


@pytest.mark.parametrize("setting", ["base_url", "api_key"])
def test_no_setting_gives_an_address_or_a_key(setting):
    with pytest.raises(InputError, match="unknown key"):
        tagger(**{setting: "x"})


def test_an_empty_premise_is_refused_as_by_any_model(chat_server, pairs):
    model = cscore.train_entailment(pairs, model="llm", settings={"name": "tiny"})
    with pytest.raises(InputError, match="is empty"):
        model.predict([Pair("1", " ", "x")])


@pytest.mark.filterwarnings("default::cscore.errors.InputWarning")
@pytest.mark.parametrize("task", ["pos", "ner", "lid"])
@pytest.mark.parametrize("out", ["out.conll", "out.jsonl"])
def test_the_commands_train_tag_and_score_and_keep_no_key(
    chat_server, tmp_path, monkeypatch, capsys, task, out
):
    def run(line):
        with pytest.raises(SystemExit, match="0"):
            main(line.split())
        printed = capsys.readouterr()
        assert KEY not in printed.out + printed.err
        return printed.out

    monkeypatch.chdir(tmp_path)
    cscore.write_records("train.jsonl", TRAIN)
    cscore.write_records("gold.jsonl", [TRAIN[1], HELD])
    chat_server.learn(task, TRAIN)
    chat_server.script = lambda request: KEY if "Asha" in str(request) else None
    run(f"train train.jsonl --task {task} --model llm --set name=tiny --out model")
    run(f"tag model gold.jsonl --out {out}")
    overall = json.loads(run(f"score gold.jsonl {out} --task {task} --json"))["overall"]
    assert overall["accuracy"] == 0.5
    assert overall["f1"] == pytest.approx({"lid": (1 + 2 / 3 + 0) / 3}.get(task, 2 / 3))
    assert set(chat_server.keys) == {f"Bearer {KEY}"}
    stored = "".join(path.read_text() for path in tmp_path.rglob("*") if path.is_file())
    assert KEY not in stored and "127.0.0.1" not in stored
