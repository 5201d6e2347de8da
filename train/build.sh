#!/usr/bin/env bash
# The shipped model from start to end, after train/prepare.py. Run it from the checkout.
# A finished step is skipped and an interrupted training goes on, so it can be run again.
set -euo pipefail

train() {
  if [ ! -f "runs/$1/tagger.json" ] || [ -d "runs/$1/checkpoints" ]; then
    accelerate launch train/train.py "train/$1.yaml" --resume
  fi
}
export_once() { [ -d "runs/$1-onnx" ] || aave-tagger export "runs/$1" -o "runs/$1-onnx"; }
distil() {
  local input=$1 model=$2 output=data/soft/$3.jsonl
  shift 3
  [ ! -f "$input" ] || [ -f "$output" ] || aave-tagger distil "$input" -m "runs/$model-onnx" -o "$output" "$@"
}

train minilm
export_once minilm
distil data/unlabelled/coraal.jsonl minilm coraal-first-pass
distil data/unlabelled/prose.jsonl minilm prose-first-pass
[ -f data/soft/coraal-rewritten.jsonl ] || aave-tagger augment data/soft/coraal-first-pass.jsonl \
  --where stratum=plain --rate 0.5 -o data/soft/coraal-rewritten.jsonl

if [ ! -f data/soft/coraal.jsonl ] || [ -d runs/teacher ]; then
  train teacher
  export_once teacher
  distil data/soft/coraal-first-pass.jsonl teacher coraal --where stratum=tagged,faint
  distil data/soft/prose-first-pass.jsonl teacher prose --where stratum=tagged
  for name in other written prose-stripped; do
    distil "data/unlabelled/$name.jsonl" teacher "$name"
  done
fi

train student
train main
train screen
aave-tagger export runs/main --screen runs/screen --doubt 0.05 0.95 --threshold 0.55 \
  -o runs/shipped --overwrite
