# `dvc repro ready_models/dvc.yaml` makes the models that come with cscore.
stages:
  letters:
    wdir: ..
    cmd: python -m ready_models.letters
    deps:
      - cscore/models/frequency.py
      - cscore/text/romanisation.py
      - cscore/text/word_models.py
      - ready_models/comments.py
      - ready_models/common_words
      - ready_models/letters.py
    outs:
      # `persist` keeps the folder's card.
      - cscore/ready/shipped/letters: {cache: false, persist: true}

  transliteration:
    wdir: ..
    cmd: python -m ready_models.transliteration
    deps:
      - cscore/text/romanisation.py
      - cscore/text/spelling.py
      - cscore/text/transliteration.py
      - ready_models/letter_alignment.py
      - ready_models/transliteration.py
    outs:
      - cscore/ready/shipped/transliteration/hi.json.gz: {cache: false}

  usual_spellings:
    wdir: ..
    cmd: python -m ready_models.usual_spellings
    deps:
      - cscore/ready/shipped/letters
      - cscore/ready/shipped/transliteration/hi.json.gz
      - ready_models/usual_spellings.py
    outs:
      - cscore/ready/shipped/transliteration/usual_spellings.json: {cache: false}

  teach:
    foreach: [hi-en, es-en]
    do:
      wdir: ..
      cmd: python -m ready_models.teach ${item}
      deps:
        - cscore/ready/corpora.py
        - cscore/ready/recipes.py
        - cscore/ready/teacher.py
        - cscore/ready/sentences
        - ready_models/pools.py
        - ready_models/teach.py
        - ready_models/tests.py
      outs:
        - data/ready/${item}

  distil:
    foreach: [hi-en, es-en]
    do:
      wdir: ..
      cmd: python -m ready_models.distil ${item}
      deps:
        - data/ready/${item}
        - cscore/models/student/training.py
        - cscore/ready/shipped/transliteration/hi.json.gz
        - ready_models/copies.py
        - ready_models/distil.py
        - ready_models/lists/names.${item}.toml
        - ready_models/names.py
        - ready_models/word_facts.py
      outs:
        - cscore/ready/shipped/${item}: {cache: false}
