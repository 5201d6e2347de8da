"""Labels for whole sentences: a yes or no per feature, as the papers' files have."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tagger.corpus.formats.tables import column_key
from tagger.features import all_features

LABEL_COLUMNS = ("label", "gold")
_YES_NO = dict.fromkeys(("1", "1.0", "1,0", "true", "yes"), True) | dict.fromkeys(
    ("0", "0.0", "0,0", "false", "no"), False
)
# The column names of Masis et al.'s contrast sets.
_FEATURE_ALIASES = {
    "zero_poss": "zero_possessive",
    "zero_copula": "null_copula",
    "double_tense": "regularized_past",
    "be_construction": "habitual_be",
    "resultant_done": "perfective_done",
    "come": "indignant_come",
    "double_modal": "multiple_modals",
    "multiple_neg": "negative_concord",
    "neg_inversion": "negative_inversion",
    "n_inv_neg_concord": "negative_subject_concord",
    "zero_3sg_pres_s": "zero_third_s",
    "is_was_gen": "was_leveling",
    "zero_pl_s": "zero_plural",
    "double_object": "personal_dative",
    "wh_qu": "wh_question",
}


def parse_yes_no(cell: object, column: str) -> bool:
    answer = _YES_NO.get(str(cell).strip().lower())
    if answer is None:
        raise ValueError(f"{column} must be 0 or 1, not {cell!r}")
    return answer


def parse_answers(record: Mapping[str, Any], path: Path, feature: str | None) -> dict[str, bool]:
    """From a `label` column, or from a column per feature."""
    label_column = next((key for key in LABEL_COLUMNS if key in record), None)
    if label_column is None:
        return _feature_columns(record, feature)
    about = str(record.get("feature") or "") or _label_feature(path, feature)
    return {about: parse_yes_no(record[label_column], label_column)}


def _label_feature(path: Path, asked: str | None) -> str:
    if asked and path.stem in all_features() and asked != path.stem:
        raise ValueError(f"by the file's name these labels are for {path.stem}, not {asked}")
    return asked or feature_in_name(path)


def feature_in_name(path: Path) -> str:
    named = [name for name in all_features() if f"_{name}_" in f"_{column_key(path.stem)}_"]
    if len(named) != 1:
        raise ValueError(
            "the labels are sentence-level; say which feature they are for, with a `feature` "
            "column or a file name such as habitual_be.csv. `evaluate` and `compare` also take "
            "it as their one --features value"
        )
    return named[0]


def _feature_columns(record: Mapping[str, Any], feature: str | None) -> dict[str, bool]:
    known = {*all_features(), column_key(feature or "")}
    columns = {key: name for key in record if (name := _FEATURE_ALIASES.get(key, key)) in known}
    if not columns:
        raise ValueError(f"no `spans`, `marked` or `label` column; found: {', '.join(record)}")
    filled = {key: name for key, name in columns.items() if str(record[key]).strip()}
    return {name: parse_yes_no(record[key], key) for key, name in filled.items()}
