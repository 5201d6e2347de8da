"""The envelope of variation: every place where a feature could occur, and what did."""

from tagger.studies.contexts.context import PREDICTORS, Context
from tagger.studies.contexts.finder import VARIANTS, envelope_note, find_contexts

__all__ = ["PREDICTORS", "VARIANTS", "Context", "envelope_note", "find_contexts"]
