# The second stage of `--model default`: MiniLM, distilled from the large model.
encoder: runs/first
output: runs/main
epochs: 5
batch_size: 32
learning_rate: 2.5e-4
head_learning_rate: 2.0e-3
warmup: 0.03
mixed_precision: auto
encoder_settings: {attention_probs_dropout_prob: 0, hidden_dropout_prob: 0}
rehearse: false
licence: CC BY-NC-SA 4.0, as CORAAL; not for commercial use
checkpoint_steps: 2000
augment: {respell: 0.06, drop_punctuation: 0.04, as_recognised: 0.15, join: 0.02}
train:
  - path: ../data/soft/coraal.jsonl
    about: The windows of CORAAL's training files, scored by the large model
    repeat_plain: 0.08
  - path: ../data/soft/tweets.jsonl
    about: Tweets (Blodgett et al. 2016; Elazar and Goldberg 2018), scored by the large model
    optional: true
    repeat_plain: 0.15
  - path: ../data/soft/narratives.jsonl
    about: 1930s narratives (Federal Writers' Project), scored by the large model
    optional: true
    repeat: 2
    repeat_plain: 1
  - path: ../data/soft/chat.jsonl
    about: Chatbots' replies (Finch et al. 2025), scored by the large model
    optional: true
    repeat: 0.5
    repeat_plain: 0.2
  - path: ../data/soft/mainstream.jsonl
    about: Mainstream English (GUM, Zeldes 2017; Rev16), scored by the large model
    optional: true
    repeat_plain: 0.1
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
    repeat: 0.3
  - {<<: *written, path: written/extended.tsv, repeat: 1.5}
dev:
  - {path: ../data/labels/wide-dev.jsonl, about: *coraal}
  - {path: ../data/labels/wide-dev-other.jsonl, about: *other, optional: true}
  - {path: ../data/labels/dev.jsonl, about: *coraal}
