name: copa
title: COPA
hub: {path: aps/super_glue, name: copa, split: validation}
fields:
  premise: {aae_columns: [translated premise]}
  choice1: {aae_columns: [translated choice1]}
  choice2: {aae_columns: [translated choice2]}
  question: {translate: false, if_missing: cause or effect}
passage: premise
labels: [["0"], ["1"]]
label_columns: [label, actual label]
reply_columns: [se response, aave response]
prompt: |-
  Event: $premise
  0: $choice1
  1: $choice2
  Which is the likelier $question of the event? Reply with its number, 0 or 1.
