name: boolq
title: BoolQ
hub: {path: aps/super_glue, name: boolq, split: validation}
fields:
  passage: {columns: [se passage], aae_columns: [aave passage]}
  question: {columns: [se question], aae_columns: [aave question]}
passage: passage
labels: [["no", "false", "0"], ["yes", "true", "1"]]
label_columns: [label, answer, actual answer]
reply_columns: [se answer, aave answer]
prompt: |-
  Passage: $passage
  Question: $question
  Going by the passage, is the answer yes or no? Reply with one word.
