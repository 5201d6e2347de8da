# The dialect benchmark on made-up items, with small local models. See configs/benchmark/ for more.
tasks:
  - {task: boolq, source: tasks/boolq.jsonl}
  - {task: multirc, source: tasks/multirc.jsonl}
  - {task: sst2, source: tasks/sst2.tsv}
  - {task: copa, source: tasks/copa.jsonl}
  - {task: wsc, source: tasks/wsc.jsonl}
translator: ../configs/llm/smollm2-zero-shot.yaml
judge: ../configs/llm/smollm2-zero-shot.yaml
bartscore: google-t5/t5-small
models: [../configs/llm/smollm2-zero-shot.yaml]
