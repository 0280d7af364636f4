# `grid` in params.yaml says which cells run; docs/pipeline.md describes the stages.
# `check` writes a plan for each other stage: the settings, files and code that the stage uses.
vars:
  - grid: {single: {}}  # so that params.yaml may leave it out

plots:
  - curves: {x: step}

stages:
  check:
    cmd: python -m pipeline.check
    always_changed: true
    outs:
      - metrics/plans: {cache: false, persist: true}

  prepare:
    foreach: ${grid.prepare}
    do:
      cmd: python -m pipeline.prepare ${item}
      deps:
        - metrics/plans/prepare/${item}.json
      outs:
        - data/prepared/${item}

  identify:
    foreach: ${grid.prepare}
    do:
      cmd: python -m pipeline.identify ${item}
      deps:
        - metrics/plans/identify/${item}.json
        - data/prepared/${item}
      outs:
        - data/identified/${item}

  audit:
    foreach: ${grid.prepare}
    do:
      cmd: python -m pipeline.audit ${item}
      deps:
        - metrics/plans/audit/${item}.json
        - data/identified/${item}
      outs:
        - metrics/audit/${item}.json: {cache: false}

  baseline:
    matrix:
      corpus: ${grid.baseline}
      model: [crf]
    cmd: python -m pipeline.benchmark baseline ${item.corpus}-${item.model}
    deps:
      - metrics/plans/baseline/${item.corpus}-${item.model}.json
      - data/identified/${item.corpus}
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
      - metrics/plans/score_baseline/${item.corpus}-${item.model}.json
      - predictions/baseline/${item.corpus}-${item.model}
      - data/identified/${item.corpus}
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
      - metrics/plans/benchmark/${item.corpus}-${item.model}.json
      - data/identified/${item.corpus}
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
      - metrics/plans/score_benchmark/${item.corpus}-${item.model}.json
      - predictions/benchmark/${item.corpus}-${item.model}
      - data/identified/${item.corpus}
    outs:
      - metrics/benchmark/${item.corpus}-${item.model}.json: {cache: false}
    metrics:
      - metrics/summary/benchmark/${item.corpus}-${item.model}.json: {cache: false}

  single:
    foreach: ${grid.single}
    do:
      cmd: python -m pipeline.benchmark single ${key}
      deps:
        - metrics/plans/single/${key}.json
        - data/identified/${item.corpus}
      outs:
        - models/single/${key}
        - curves/single/${key}
        - predictions/single/${key}

  score_single:
    foreach: ${grid.single}
    do:
      cmd: python -m pipeline.score single ${key}
      deps:
        - metrics/plans/score_single/${key}.json
        - predictions/single/${key}
        - data/identified/${item.corpus}
      outs:
        - metrics/single/${key}.json: {cache: false}
      metrics:
        - metrics/summary/single/${key}.json: {cache: false}

  transfer:
    foreach: ${grid.transfer}
    do:
      cmd: python -m pipeline.transfer ${key}
      deps:
        - metrics/plans/transfer/${key}.json
        - data/identified/${item.train}
        - data/identified/${item.test}
      outs:
        - models/transfer/${key}
        - curves/transfer/${key}
        - predictions/transfer/${key}

  score_transfer:
    foreach: ${grid.transfer}
    do:
      cmd: python -m pipeline.score transfer ${key}
      deps:
        - metrics/plans/score_transfer/${key}.json
        - predictions/transfer/${key}
        - data/identified/${item.train}
        - data/identified/${item.test}
      outs:
        - metrics/transfer/${key}.json: {cache: false}
      metrics:
        - metrics/summary/transfer/${key}.json: {cache: false}

  selftrain:
    foreach: ${grid.selftrain}
    do:
      cmd: python -m pipeline.selftrain ${key}
      deps:
        - metrics/plans/selftrain/${key}.json
        - data/identified/${item.corpus}
        - data/identified/${item.pool}
      outs:
        - models/selftrain/${key}
        - curves/selftrain/${key}
        - predictions/selftrain/${key}

  score_selftrain:
    foreach: ${grid.selftrain}
    do:
      cmd: python -m pipeline.score selftrain ${key}
      deps:
        - metrics/plans/score_selftrain/${key}.json
        - predictions/selftrain/${key}
        - data/identified/${item.corpus}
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
      - metrics/plans/entail/${item.corpus}-${item.model}.json
      - data/identified/${item.corpus}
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
      - metrics/plans/score_entail/${item.corpus}-${item.model}.json
      - predictions/entail/${item.corpus}-${item.model}
      - data/identified/${item.corpus}
    outs:
      - metrics/entail/${item.corpus}-${item.model}.json: {cache: false}
    metrics:
      - metrics/summary/entail/${item.corpus}-${item.model}.json: {cache: false}
