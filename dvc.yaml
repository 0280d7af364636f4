# `grid` in params.yaml says which cells run; docs/pipeline.md describes the stages.
# A stage depends on the code that it computes with. tests/pipeline/test_dependencies.py holds that.
plots:
  - curves: {x: step}

stages:
  check:
    cmd: python -m pipeline.check
    deps: [params.yaml]

  prepare:
    foreach: ${grid.prepare}
    do:
      cmd: python -m pipeline.prepare ${item}
      deps:
        - data/sample
        - ${own_folder}
        - pipeline/prepare.py
        - cscore/catalogue
        - cscore/dialogues
        - cscore/corpus
        - cscore/switching
        - cscore/files.py
      params: [corpora]
      outs:
        - data/prepared/${item}

  identify:
    foreach: ${grid.prepare}
    do:
      cmd: python -m pipeline.identify ${item}
      deps:
        - data/prepared/${item}
        - ${own_folder}
        - pipeline/identify.py
        - cscore/catalogue
        - cscore/dialogues
        - cscore/scoring/headline.py
        - cscore/scoring/entities.py
        - cscore/model_folder.py
        - cscore/model_card.py
        - cscore/tagging
        - cscore/corpus
        - cscore/switching
        - cscore/files.py
        - cscore/fingerprints.py
      params: [corpora]
      outs:
        - data/identified/${item}

  audit:
    foreach: ${grid.prepare}
    do:
      cmd: python -m pipeline.audit ${item}
      deps:
        - data/identified/${item}
        - pipeline/audit.py
        - cscore/inspection
        - cscore/corpus
        - cscore/switching
        - cscore/files.py
      params: [switch_rule]
      outs:
        - metrics/audit/${item}.json: {cache: false}

  baseline:
    matrix:
      corpus: ${grid.baseline}
      model: [crf]
    cmd: python -m pipeline.benchmark baseline ${item.corpus}-${item.model}
    deps:
      - data/identified/${item.corpus}
      - pipeline/benchmark.py
      - pipeline/training.py
      - pipeline/stage.py
      - cscore/model_folder.py
      - cscore/model_card.py
      - cscore/results/runs.py
      - cscore/running
      - cscore/tagging
      - cscore/neural
      - cscore/scoring/headline.py
      - cscore/scoring/entities.py
      - cscore/corpus
      - cscore/switching
      - cscore/files.py
      - cscore/fingerprints.py
    params: [seed, "models.${item.model}"]
    outs:
      - models/baseline/${item.corpus}-${item.model}
      - curves/baseline/${item.corpus}-${item.model}
      - predictions/baseline/${item.corpus}-${item.model}

  score_baseline:
    matrix:
      corpus: ${grid.baseline}
      model: [crf]
    cmd: python -m pipeline.score baseline ${item.corpus}-${item.model}
    deps:
      - predictions/baseline/${item.corpus}-${item.model}
      - data/identified/${item.corpus}
      - pipeline/score.py
      - cscore/results
      - cscore/scoring
      - cscore/dialogues
      - cscore/corpus
      - cscore/switching
      - cscore/files.py
    params: [switch_rule, resamples]
    outs:
      - metrics/baseline/${item.corpus}-${item.model}.json: {cache: false}
    metrics:
      - metrics/summary/baseline/${item.corpus}-${item.model}.json: {cache: false}

  benchmark:
    matrix:
      corpus: ${grid.benchmark.corpus}
      model: ${grid.benchmark.model}
    cmd: python -m pipeline.benchmark benchmark ${item.corpus}-${item.model}
    deps:
      - data/identified/${item.corpus}
      - pipeline/benchmark.py
      - pipeline/training.py
      - pipeline/stage.py
      - cscore/model_folder.py
      - cscore/model_card.py
      - cscore/results/runs.py
      - cscore/running
      - cscore/tagging
      - cscore/neural
      - cscore/scoring/headline.py
      - cscore/scoring/entities.py
      - cscore/corpus
      - cscore/switching
      - cscore/files.py
      - cscore/fingerprints.py
    params: [seed, "models.${item.model}"]
    outs:
      - models/benchmark/${item.corpus}-${item.model}
      - curves/benchmark/${item.corpus}-${item.model}
      - predictions/benchmark/${item.corpus}-${item.model}

  score_benchmark:
    matrix:
      corpus: ${grid.benchmark.corpus}
      model: ${grid.benchmark.model}
    cmd: python -m pipeline.score benchmark ${item.corpus}-${item.model}
    deps:
      - predictions/benchmark/${item.corpus}-${item.model}
      - data/identified/${item.corpus}
      - pipeline/score.py
      - cscore/results
      - cscore/scoring
      - cscore/dialogues
      - cscore/corpus
      - cscore/switching
      - cscore/files.py
    params: [switch_rule, resamples]
    outs:
      - metrics/benchmark/${item.corpus}-${item.model}.json: {cache: false}
    metrics:
      - metrics/summary/benchmark/${item.corpus}-${item.model}.json: {cache: false}

  transfer:
    foreach: ${grid.transfer}
    do:
      cmd: python -m pipeline.transfer ${key}
      deps:
        - data/identified/${item.train}
        - data/identified/${item.test}
        - pipeline/transfer.py
        - pipeline/training.py
        - pipeline/stage.py
        - cscore/model_folder.py
        - cscore/model_card.py
        - cscore/results/runs.py
        - cscore/running
        - cscore/tagging
        - cscore/neural
        - cscore/scoring/headline.py
        - cscore/scoring/entities.py
        - cscore/corpus
        - cscore/switching
        - cscore/files.py
        - cscore/fingerprints.py
      params:
        - seed
        - grid.transfer.${key}
        - models.${item.model}
      outs:
        - models/transfer/${key}
        - curves/transfer/${key}
        - predictions/transfer/${key}

  score_transfer:
    foreach: ${grid.transfer}
    do:
      cmd: python -m pipeline.score transfer ${key}
      deps:
        - predictions/transfer/${key}
        - data/identified/${item.train}
        - data/identified/${item.test}
        - pipeline/score.py
        - cscore/results
        - cscore/scoring
        - cscore/dialogues
        - cscore/corpus
        - cscore/switching
        - cscore/files.py
      params: [switch_rule, resamples]
      outs:
        - metrics/transfer/${key}.json: {cache: false}
      metrics:
        - metrics/summary/transfer/${key}.json: {cache: false}

  selftrain:
    foreach: ${grid.selftrain}
    do:
      cmd: python -m pipeline.selftrain ${key}
      deps:
        - data/identified/${item.corpus}
        - data/identified/${item.pool}
        - pipeline/selftrain.py
        - pipeline/training.py
        - pipeline/stage.py
        - cscore/model_folder.py
        - cscore/model_card.py
        - cscore/results/runs.py
        - cscore/running
        - cscore/tagging
        - cscore/neural
        - cscore/scoring/headline.py
        - cscore/scoring/entities.py
        - cscore/corpus
        - cscore/switching
        - cscore/files.py
        - cscore/fingerprints.py
      params:
        - seed
        - switch_rule
        - grid.selftrain.${key}
        - models.${item.model}
        - recipes.${item.recipe}
      outs:
        - models/selftrain/${key}
        - curves/selftrain/${key}
        - predictions/selftrain/${key}

  score_selftrain:
    foreach: ${grid.selftrain}
    do:
      cmd: python -m pipeline.score selftrain ${key}
      deps:
        - predictions/selftrain/${key}
        - data/identified/${item.corpus}
        - pipeline/score.py
        - cscore/results
        - cscore/scoring
        - cscore/dialogues
        - cscore/corpus
        - cscore/switching
        - cscore/files.py
      params: [switch_rule, resamples]
      outs:
        - metrics/selftrain/${key}.json: {cache: false}
      metrics:
        - metrics/summary/selftrain/${key}.json: {cache: false}

  entail:
    matrix:
      corpus: ${grid.entail.corpus}
      model: ${grid.entail.model}
    cmd: python -m pipeline.entail ${item.corpus}-${item.model}
    deps:
      - data/identified/${item.corpus}
      - ${own_folder}
      - pipeline/entail.py
      - pipeline/training.py
      - pipeline/stage.py
      - cscore/model_folder.py
      - cscore/model_card.py
      - cscore/results/runs.py
      - cscore/running
      - cscore/entailment
      - cscore/script
      - cscore/tagging
      - cscore/neural
      - cscore/catalogue
      - cscore/dialogues
      - cscore/scoring/headline.py
      - cscore/scoring/entities.py
      - cscore/corpus
      - cscore/switching
      - cscore/files.py
      - cscore/fingerprints.py
    params: [seed, "models.${item.model}"]
    outs:
      - models/entail/${item.corpus}-${item.model}
      - curves/entail/${item.corpus}-${item.model}
      - predictions/entail/${item.corpus}-${item.model}

  score_entail:
    matrix:
      corpus: ${grid.entail.corpus}
      model: ${grid.entail.model}
    cmd: python -m pipeline.score entail ${item.corpus}-${item.model}
    deps:
      - predictions/entail/${item.corpus}-${item.model}
      - data/identified/${item.corpus}
      - pipeline/score.py
      - cscore/entailment
      - cscore/results
      - cscore/scoring
      - cscore/dialogues
      - cscore/corpus
      - cscore/switching
      - cscore/files.py
    params: [switch_rule, resamples, models.dialogue]
    outs:
      - metrics/entail/${item.corpus}-${item.model}.json: {cache: false}
    metrics:
      - metrics/summary/entail/${item.corpus}-${item.model}.json: {cache: false}
