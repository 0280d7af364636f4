import json


def posts(file, years):
    post = {"tokens": ["kal", "party"], "lang": ["hi", "en"], "pos": ["ADV", "NOUN"]}
    return file("\n".join(json.dumps(post | {"year": year}) for year in years), "a.jsonl")


def rows(printed):
    return [" ".join(line.split()) for line in printed.splitlines()]


def test_groups_are_printed_in_order_with_their_intervals(run, file):
    printed = rows(run("inspect", posts(file, [1000] * 5 + [999, None]), "--by", "year"))
    start = printed.index("year sentences languages CMI (95% interval) switches")
    assert printed[start + 1 : start + 4] == [
        "(empty) 1 hi 50%, en 50% 50.0 (too little data) hi>en 1",
        "999 1 hi 50%, en 50% 50.0 (too little data) hi>en 1",
        # The mean with the two halves is 45.8, and 2.776 * sqrt(1145.8 / 5 / 6) = 17.2.
        "1000 5 hi 50%, en 50% 50.0 (28.7 to 67.2) hi>en 5",
    ]
    assert printed[-1] == "1000 hi>en party 5 NOUN 5"


def test_of_thousands_of_groups_the_largest_are_printed_and_json_has_all(run, file):
    path = posts(file, [*range(2000), 1999])
    printed = rows(run("inspect", path, "--by", "year"))
    assert len(printed) < 70
    assert printed[-3:] == [
        "1999 hi>en party 2 NOUN 2",
        "",
        "The 20 largest of 2,000 groups. --json has all.",
    ]
    assert len(json.loads(run("inspect", path, "--by", "year", "--json"))["groups"]) == 2000


def test_raw_posts_need_predicted_ids_and_that_is_said(run, file, models):
    path = file("topic,text\nwork,kal meeting hai\nfood,chai is ready\n", "a.csv")
    assert "Supply them with --lid" in run("inspect", path, "--by", "topic")
    printed = " ".join(rows(run("inspect", path, "--by", "topic", "--lid", models / "lid")))
    assert "switches are miscounted" in printed
    assert "work hi>en meeting 1" in printed


def test_a_speaker_a_row(run, file):
    table = "sentence,token,lang,speaker\n1,haan,hi,A\n1,so,en,B\n1,chalo,hi,B\n2,ok,en,A\n"
    report = json.loads(run("inspect", file(table, "a.csv"), "--by", "speaker", "--json"))
    switches = {name: group["switches"] for name, group in report["groups"].items()}
    assert switches == {"A": {}, "B": {"en>hi": 1}}


def test_a_missing_column_is_named(run, file):
    assert "Use one of: 'year'" in run("inspect", posts(file, [1]), "--by", "age", status=2)
