def test_one_sentence_gives_no_interval_and_no_verdict(run, file):
    gold = file("ek\thi\tNUM\ncup\ten\tNOUN\n", "gold.conll")
    wrong, right = file("X\nX\n", "a.txt"), file("NUM\nNOUN\n", "b.txt")
    shown = run("compare", gold, wrong, right, "--task", "pos")
    assert "better" not in shown
    assert "+100.0 (too little data)" in shown
    assert "no interval and no verdict" in shown
