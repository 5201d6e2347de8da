#!/usr/bin/env bash
# Both shipped models from start to end: train/build.sh CORAAL_FOLDER [--extra FOLDER]
# Run it from the checkout. A finished step is skipped and an interrupted training goes on.
set -euo pipefail

train() {
  if [ ! -f "runs/$1/tagger.json" ] || [ -d "runs/$1/checkpoints" ]; then
    accelerate launch train/train.py "train/$1.yaml" --resume
  fi
}
distil() {
  for name; do
    local input=data/unlabelled/$name.jsonl output=data/soft/$name.jsonl
    [ ! -f "$input" ] || [ -f "$output" ] || aave-tagger distil "$input" -m runs/teacher -o "$output"
  done
}
# Two jobs with half of the cores each get more done than one job with all of them.
side_by_side() {
  export OMP_NUM_THREADS=$(( ($(getconf _NPROCESSORS_ONLN) + 1) / 2 ))
  eval "$1" & local first=$!
  eval "$2"
  wait $first
}

[ -f runs/first-screen/tagger.json ] || python train/prepare.py "$@"
train large
# With 8-bit weights it scores the unlabelled text in half the time.
[ -d runs/teacher ] || aave-tagger export runs/large -o runs/teacher
(side_by_side "distil coraal" "distil tweets narratives chat mainstream")
[ -f data/hard-negatives.jsonl ] ||
  python train/hard_negatives.py data/soft/*.jsonl -m runs/first-screen -o data/hard-negatives.jsonl
(side_by_side "train main" "train screen")

aave-tagger export runs/main --screen runs/screen --doubt 0.05 0.9 -o runs/default --overwrite
for model in large default; do
  aave-tagger calibrate data/labels/wide-dev*.jsonl -m runs/$model --where stratum=uniform
done
