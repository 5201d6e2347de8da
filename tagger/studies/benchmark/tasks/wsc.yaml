name: wsc
title: WSC
hub: {path: aps/super_glue, name: wsc.fixed, split: validation}
fields:
  text: {columns: [original passage], aae_columns: [translated passage]}
  span1_text: {columns: [target.span1_text, span1], aae_columns: [translated span1], span_of: text}
  span2_text: {columns: [target.span2_text, span2], aae_columns: [translated span2], span_of: text}
passage: text
labels: [["no", "false", "0"], ["yes", "true", "1"]]
label_columns: [label, actual reference]
reply_columns: [se reference, aave reference]
prompt: |-
  Passage: $text
  In the passage, does $span2_text refer to $span1_text? Reply with one word, yes or no.
