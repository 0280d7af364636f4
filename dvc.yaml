# `runs` in params.yaml says what runs; docs/pipeline.md describes the stages.
# A stage depends on its plan, which `check` writes: the settings, files and code that it uses.
# A run also depends on the checksums of its corpora, which `prepare` writes.
vars:
  - runs: {benchmark: {}, transfer: {}, selftrain: {}, entail: {}}  # for those left out

plots:
  - curves: {x: step}

stages:
  check:
    cmd: python -m pipeline.check
    always_changed: true
    outs:
      - metrics/plans: {cache: false, persist: true}

  prepare:
    cmd: python -m pipeline.prepare
    deps:
      - metrics/plans/prepare.json
    outs:
      - data/prepared: {persist: true}
      - metrics/data: {cache: false, persist: true}

  audit:
    cmd: python -m pipeline.audit
    deps:
      - metrics/plans/audit.json
      - data/prepared
    outs:
      - metrics/audit: {cache: false}

  benchmark:
    foreach: ${runs.benchmark}
    do: &train
      vars: [stage: benchmark]
      cmd: python -m pipeline.train ${stage} ${key}
      deps:
        - metrics/plans/${stage}/${key}.json
        - metrics/data/${stage}/${key}.json
      outs:
        - models/${stage}/${key}
        - curves/${stage}/${key}
        - predictions/${stage}/${key}

  score_benchmark:
    foreach: ${runs.benchmark}
    do: &score
      vars: [stage: benchmark]
      cmd: python -m pipeline.score ${stage} ${key}
      deps:
        - metrics/plans/score_${stage}/${key}.json
        - metrics/data/${stage}/${key}.json
        - predictions/${stage}/${key}
      outs:
        - metrics/${stage}/${key}.json: {cache: false}
      metrics:
        - metrics/summary/${stage}/${key}.json: {cache: false}

  transfer:
    foreach: ${runs.transfer}
    do: {<<: *train, vars: [stage: transfer]}

  score_transfer:
    foreach: ${runs.transfer}
    do: {<<: *score, vars: [stage: transfer]}

  selftrain:
    foreach: ${runs.selftrain}
    do: {<<: *train, vars: [stage: selftrain]}

  score_selftrain:
    foreach: ${runs.selftrain}
    do: {<<: *score, vars: [stage: selftrain]}

  entail:
    foreach: ${runs.entail}
    do: {<<: *train, vars: [stage: entail]}

  score_entail:
    foreach: ${runs.entail}
    do: {<<: *score, vars: [stage: entail]}
