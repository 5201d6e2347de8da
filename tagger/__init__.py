"""Find the grammatical features of African American English in text.

>>> import tagger
>>> for result in tagger.load().tag(["She be working nights."]):
...     print([span.feature for span in result.spans])
['habitual_be']
"""

from tagger.errors import TaggerError
from tagger.integrations.frames import tag_dataset, tag_frame
from tagger.records import Result, Span
from tagger.taggers.loading import load
from tagger.taggers.protocol import Tagger

__all__ = ["Result", "Span", "Tagger", "TaggerError", "load", "tag_dataset", "tag_frame"]
