# MiniLM, trained on with the teacher's scores and all written examples.
encoder: runs/minilm
output: runs/student
rehearse: false
licence: CC BY-NC-SA 4.0, as CORAAL; not for commercial use
epochs: 2
batch_size: 24
learning_rate: 1.6e-4
head_learning_rate: 1.0e-3
augment: {respell: 0.08, drop_punctuation: 0.08, run_together: 0.06, join: 0.04}
train:
  - path: ../data/soft/coraal.jsonl
    about: Other windows of CORAAL's training files, scored by RoBERTa (train/teacher.yaml)
    repeat: 1
    repeat_plain: 0.55
  - path: ../data/soft/coraal-first-pass.jsonl
    about: Other windows of CORAAL's training files, in which MiniLM (train/minilm.yaml) sees nothing
    where: {stratum: plain}
    repeat: 0.04
  - path: ../data/soft/other.jsonl
    about: >-
      People's mainstream versions of tweets (Groenwold et al. 2020), the same rewritten by rule,
      and contrast sets (Masis et al. 2022), all scored by RoBERTa
    optional: true
  - path: ../data/labels/train.jsonl
    about: &coraal CORAAL windows (Kendall and Farrington), model-labelled
    repeat_plain: 0.3
  - {path: ../data/labels/train-hard.jsonl, about: *coraal, repeat_plain: 0.3}
  - path: ../data/labels/train-web.jsonl
    about: >-
      TwitterAAE tweets (Blodgett et al. 2016; Groenwold et al. 2020) and LLM-written
      sentences of AAVENUE (Gupta et al. 2024), model-labelled
    optional: true
    repeat: 1
    augment: &messy {respell: 0.15, run_together: 0.5, drop_punctuation: 0.15}
  - path: ../data/labels/habitual_be.jsonl
    about: CORAAL sentences with "be", labelled by Previlon et al. (2024)
    optional: true
    repeat: 2
    repeat_plain: 0.1
  - &written
    path: ../data/labels/written.jsonl
    about: Made-up sentences (train/written), model-written and model-labelled
    where: {split: train, style: "speech,edited"}
    repeat: 1
  - {<<: *written, where: {split: train, style: message}, augment: *messy}
  - {path: ../data/labels/rewritten.jsonl, about: Made-up mainstream sentences rewritten by rule}
dev:
  - {path: ../data/labels/dev.jsonl, about: *coraal}
  - {path: ../data/labels/dev-web.jsonl, about: "TwitterAAE tweets, model-labelled", optional: true}
  - {<<: *written, where: {split: dev}}
