"""`aave-tagger features`."""

from typing import Annotated

import typer

from tagger.cli import options
from tagger.features import all_features, select_features


def features(
    names: Annotated[list[str] | None, typer.Argument(help="Only these, with near misses.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """List the features, with definitions and examples."""
    from tagger.report.terminal import print_json, print_lines

    known = all_features()
    chosen = [known[name] for name in select_features(names or None, list(known), "the tagger")]
    if as_json:
        print_json(chosen)
        return
    for feature in chosen:
        examples = feature.examples if names else feature.examples[:2]
        print_lines(
            [
                f"{feature.name} ({feature.code}): {feature.title}",
                f"  {feature.definition}",
                f"  Anchor: {feature.anchor}",
                *(f"  Example: {text}" for text in examples),
                *(f"  Not this: {text}" for text in (feature.near_misses if names else ())),
                "",
            ]
        )
