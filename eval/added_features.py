"""How many of the features that the rule-based translator adds the tagger finds.

    python eval/added_features.py DATA [--model M] [--misses]

The sources are the mainstream sides of AAVENUE's five files. `--misses` prints the rest.
"""

from collections import Counter
from pathlib import Path

import tagger
from tagger.cli.running import run_script
from tagger.report.tables import Number, Table, count
from tagger.report.terminal import print_lines, print_tables
from tagger.studies.benchmark.profile import added_anchors, is_found
from tagger.studies.benchmark.sources import read_items
from tagger.studies.benchmark.tasks import built_in_tasks, load_task
from tagger.studies.benchmark.translation import RuleTranslator, translate_items

_CONTEXT = 60


def main(data: Path, model: str = "default", misses: bool = False) -> None:
    loaded = tagger.load(model)
    added: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for task in map(load_task, built_in_tasks()):
        items = read_items(data / "aavenue" / f"{task.name}.csv", task)
        anchors = added_anchors(translate_items(items, task, RuleTranslator()))
        tags = {result.text: result for result in loaded.tag({text for text, _ in anchors})}
        for text, span in anchors:
            added.update([span.feature, "all"])
            if is_found(span, tags[text]):
                found.update([span.feature, "all"])
            elif misses:
                left = text[max(0, span.start - _CONTEXT) : span.start]
                print_lines([f"{span.feature}: {left}»{text[span.start : span.end + _CONTEXT]}"])
    rows = [(name, count(n), Number(found[name] / n, 3)) for name, n in added.most_common()]
    print_tables([Table("added", "Added by rule", ["Feature", "Added", "Share found"], rows)])


if __name__ == "__main__":
    run_script(main)
