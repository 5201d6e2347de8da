# The first stage of `--model default`: a compact model, distilled from the large one.
encoder: runs/first-screen
output: runs/screen
epochs: 12
batch_size: 64
learning_rate: 1.5e-3
head_learning_rate: 3.0e-3
warmup: 0.03
mixed_precision: auto
freeze_embeddings: false
rehearse: false
licence: CC BY-NC-SA 4.0, as CORAAL; not for commercial use
checkpoint_steps: 2000
augment: {respell: 0.06, drop_punctuation: 0.04, as_recognised: 0.15, join: 0.02}
train:
  - path: ../data/soft/coraal.jsonl
    about: The windows of CORAAL's training files, scored by the large model
    repeat_plain: 0.3
  - path: ../data/soft/tweets.jsonl
    about: Tweets (Blodgett et al. 2016; Elazar and Goldberg 2018), scored by the large model
    optional: true
    repeat_plain: 0.5
  - path: ../data/soft/narratives.jsonl
    about: 1930s narratives (Federal Writers' Project), scored by the large model
    optional: true
    repeat: 2
    repeat_plain: 1
  - path: ../data/soft/chat.jsonl
    about: Chatbots' replies (Finch et al. 2025), scored by the large model
    optional: true
    repeat_plain: 0.3
  - path: ../data/soft/mainstream.jsonl
    about: Mainstream English (GUM, Zeldes 2017; Rev16), scored by the large model
    optional: true
    repeat_plain: 0.5
  - path: ../data/hard-negatives.jsonl
    about: Those of the texts above that have no feature, but come close to one
    repeat: 0.5
  - path: ../data/labels/wide-train.jsonl
    about: &coraal CORAAL windows (Kendall and Farrington), model-labelled
    repeat_plain: 0.2
  - {path: ../data/labels/train.jsonl, about: *coraal, repeat: 0.4, repeat_plain: 0.05}
  - {path: ../data/labels/train-extended.jsonl, about: *coraal, repeat_plain: 0.3}
  - path: ../data/labels/wide-train-other.jsonl
    about: &other Tweets, narratives, chatbots' replies and mainstream English, model-labelled
    optional: true
    repeat_plain: 0.4
  - path: ../data/labels/train-other.jsonl
    about: >-
      Tweets (Blodgett et al. 2016; Groenwold et al. 2020) and LLM-written sentences of AAVENUE
      (Gupta et al. 2024), model-labelled
    optional: true
    repeat_plain: 0.3
  - path: ../data/labels/habitual_be.jsonl
    about: CORAAL sentences with "be", labelled by Previlon et al. (2024)
    optional: true
    repeat_plain: 0.02
  - &written
    path: ../data/labels/written.jsonl
    about: Made-up sentences (train/written), model-written and model-labelled
    where: {split: train}
    repeat: 0.6
  - {<<: *written, path: written/extended.tsv, repeat: 1.5}
dev:
  - {path: ../data/labels/wide-dev.jsonl, about: *coraal}
  - {path: ../data/labels/wide-dev-other.jsonl, about: *other, optional: true}
  - {path: ../data/labels/dev.jsonl, about: *coraal}
