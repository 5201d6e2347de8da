"""Taking an ending off a word."""

from tagger.grammar.lexicon import Lexicon

INFLECTION = Lexicon("inflection")


def has_s_ending(word: str) -> bool:
    """Example: "works" and "kids", but not "boss", "bus" or "this"."""
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def without_s(word: str, *, noun: bool = False) -> str | None:
    """A verb or noun without its -s; None where the spelling does not settle it."""
    if word in INFLECTION.table("without_s"):
        return INFLECTION.table("without_s")[word]
    if not (word.isalpha() and has_s_ending(word)):
        return None
    if word.endswith(("sses", "shes", "ches", "xes", "zzes")):
        return word[:-2]
    if word.endswith("oes") or (noun and word.endswith(("ies", "ves", "ses", "ics"))):
        return None
    return word[:-3] + "y" if word.endswith("ies") else word[:-1]
