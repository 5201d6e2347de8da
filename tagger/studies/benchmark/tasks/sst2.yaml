name: sst2
title: SST-2
hub: {path: nyu-mll/glue, name: sst2, split: validation}
fields:
  sentence: {columns: [original], aae_columns: [translated]}
labels: [[negative, "0"], [positive, "1"]]
label_columns: [label, original sentiment]
reply_columns: [se sentiment, aave sentiment]
prompt: |-
  From a film review: $sentence
  Is its sentiment positive or negative? Reply with one word.
