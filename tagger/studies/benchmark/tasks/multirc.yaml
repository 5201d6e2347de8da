name: multirc
title: MultiRC
hub: {path: aps/super_glue, name: multirc, split: validation}
fields:
  paragraph: {columns: [passage.text], aae_columns: [translated paragraph]}
  question: {columns: [passage.questions.question], aae_columns: [translated question]}
  answer: {columns: [passage.questions.answers.text], aae_columns: [translated answer]}
passage: paragraph
labels: [["no", "false", "0"], ["yes", "true", "1"]]
label_columns: [label, passage.questions.answers.label, actual label]
reply_columns: [se response, aave response]
prompt: |-
  Paragraph: $paragraph
  Question: $question
  Proposed answer: $answer
  Going by the paragraph, is the proposed answer right? Reply with one word, yes or no.
