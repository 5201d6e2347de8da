# The whole benchmark on small local models. It shows the method, not what large models can do.
tasks:
  - {task: sst2, source: $DATA/aavenue/sst2.csv}
  - {task: copa, source: $DATA/aavenue/copa.csv}
  - {task: wsc, source: $DATA/aavenue/wsc.csv}
  - {task: boolq, source: $DATA/aavenue/boolq.csv}
  - {task: multirc, source: $DATA/aavenue/multirc.csv}
limit: 50
translator: ../llm/smollm2-ollama.yaml
judge: ../llm/smollm2-ollama.yaml
bartscore: facebook/bart-large-cnn
models: [../llm/smollm2-ollama.yaml]
