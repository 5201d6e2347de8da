# A small model to read every text before the main one does; see docs/shipped-model.md.
encoder: sentence-transformers/all-MiniLM-L6-v2
compact: {width: 128, layers: 3}
output: runs/screen
licence: CC BY-NC-SA 4.0, as CORAAL; not for commercial use
mend_spelling: true
epochs: 9
batch_size: 64
learning_rate: 2.0e-3
head_learning_rate: 2.0e-3
freeze_embeddings: false
checkpoint_steps: 2000
augment: {respell: 0.12, drop_punctuation: 0.1, run_together: 0.15, join: 0.05}
train:
  - path: ../data/soft/coraal.jsonl
    about: Other windows of CORAAL's training files, scored by RoBERTa (train/teacher.yaml)
    repeat: 1
    repeat_plain: 1
  - path: ../data/soft/coraal-first-pass.jsonl
    about: Other windows of CORAAL's training files, in which MiniLM (train/minilm.yaml) sees nothing
    where: {stratum: plain}
    repeat: 0.4
  - path: ../data/soft/coraal-rewritten.jsonl
    about: Those windows, rewritten by rule
    where: {version: rewritten}
  - path: ../data/soft/prose.jsonl
    about: Sentences of the Brown Corpus, MASC and WordNet that MiniLM doubts, scored by RoBERTa
    optional: true
  - path: ../data/soft/prose-first-pass.jsonl
    about: Sentences of the same, in which MiniLM sees little or nothing
    where: {stratum: "plain,faint"}
    optional: true
    repeat: 0.45
  - path: ../data/soft/prose-stripped.jsonl
    about: Sentences of the same without a copula, -s or 's, scored by RoBERTa
    optional: true
  - path: ../data/labels/prose-rewritten.jsonl
    about: Sentences of the same, rewritten by rule
    optional: true
  - path: ../data/soft/other.jsonl
    about: >-
      People's mainstream versions of tweets (Groenwold et al. 2020), the same rewritten by rule,
      and contrast sets (Masis et al. 2022), all scored by RoBERTa
    optional: true
  - path: ../data/labels/train.jsonl
    about: &coraal CORAAL windows (Kendall and Farrington), model-labelled
    repeat_plain: 0.8
  - {path: ../data/labels/train-hard.jsonl, about: *coraal, repeat_plain: 0.8}
  - {path: ../data/labels/train-doubted.jsonl, about: *coraal}
  - path: ../data/labels/train-web.jsonl
    about: >-
      TwitterAAE tweets (Blodgett et al. 2016; Groenwold et al. 2020) and LLM-written
      sentences of AAVENUE (Gupta et al. 2024), model-labelled
    optional: true
    repeat: 1.5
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
    repeat: 1.3
  - {<<: *written, where: {split: train, style: message}, augment: *messy}
  - {path: ../data/soft/written.jsonl, about: "The same, scored by RoBERTa", optional: true, repeat: 0.2}
  - {path: ../data/labels/rewritten.jsonl, about: Made-up mainstream sentences rewritten by rule}
dev:
  - {path: ../data/labels/dev.jsonl, about: *coraal}
  - {path: ../data/labels/dev-web.jsonl, about: "TwitterAAE tweets, model-labelled", optional: true}
  - {<<: *written, where: {split: dev}}
