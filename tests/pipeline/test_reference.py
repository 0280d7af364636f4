import json
import re
import shutil

import pytest
from pytest import approx

from cscore import InputError, read_result
from cscore.evaluation.intervals import summarize
from cscore.results.pairing import _figures
from pipeline import layout, reference
from pipeline.tables import with_tables


@pytest.fixture
def copied(root, tmp_path, monkeypatch):
    shutil.copytree(root / layout.REFERENCE, tmp_path / layout.REFERENCE)
    shutil.copytree(root / "docs", tmp_path / "docs")
    shutil.copy(root / layout.PUBLISHED, tmp_path / layout.PUBLISHED)
    monkeypatch.chdir(tmp_path)
    return json.loads((layout.REFERENCE / "benchmark/enhi_lid-crf.json").read_text())


def test_the_results_page_agrees_with_the_reference_files(copied):
    page = layout.RESULTS_PAGE.read_text()
    assert with_tables(page) == page


def test_every_reference_result_has_a_dev_score_and_the_interval_of_its_counts(root):
    for path in (root / layout.REFERENCE).rglob("*.json"):
        result = read_result(path)
        assert result.dev, path.name
        if result.counts:
            scores = summarize(_figures(result, ["overall"], result), resamples=1000)
            name = f"{result.headline}_ci"
            assert result.scores["overall"][name] == approx(scores["overall"][name]), path.name


def test_the_readme_repeats_only_figures_of_the_results_page(root):
    section = (root / "README.md").read_text().split("## Results")[1].split("\n## ")[0]
    figures, page = re.findall(r"\d\d\.\d+", section), (root / layout.RESULTS_PAGE).read_text()
    assert figures
    assert [figure for figure in figures if not re.search(rf"[|`] {figure} [(|]", page)] == []


def test_a_promoted_result_reaches_the_folder_and_the_page(copied, tmp_path):
    (tmp_path / "enhi_lid-new.json").write_text(json.dumps(copied | {"model": "new"}))
    reference.main("enhi_lid-new.json")
    assert (layout.REFERENCE / "benchmark/enhi_lid-new.json").exists()
    assert "| `enhi_lid` | `new` | 5 of 5 folds |" in layout.RESULTS_PAGE.read_text()


def test_a_promoted_audit_loses_the_ids_of_its_examples(copied, reproduced):
    audit = json.loads((reproduced.path / layout.audit("mine")).read_text())
    audit["findings"] = [{"message": "repeats: 1.", "examples": ["tweet-7"]}]
    layout.AUDITS.mkdir()
    layout.audit("mine").write_text(json.dumps(audit))
    reference.main(str(layout.audit("mine")))
    promoted = json.loads((layout.REFERENCE_AUDITS / "mine.json").read_text())
    assert promoted == audit | {"findings": [{"message": "repeats: 1.", "examples": []}]}


def test_a_sample_result_is_refused_and_nothing_is_written(copied, tmp_path):
    (tmp_path / "real.json").write_text(json.dumps(copied))
    (tmp_path / "toy.json").write_text(json.dumps(copied | {"sample": True}))
    with pytest.raises(InputError, match=r"^toy\.json: scores on the sample"):
        reference.main("real.json", "toy.json")
    assert not (layout.REFERENCE / "benchmark/real.json").exists()
