"""From the files that a user names to a review that is ready to be served."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tagger.corpus.selection import Selection
from tagger.errors import TaggerError
from tagger.review.page import ReviewPage
from tagger.review.recordings import Recordings
from tagger.review.session import ReviewSession
from tagger.review.settling import SettlingSession
from tagger.review.store import ReviewFile, Store
from tagger.review.texts import read_texts
from tagger.support.atomic import refuse_to_replace_input
from tagger.support.textfile import stem_of


@contextmanager
def open_review(
    tagged: Path,
    output: Path | None = None,
    *,
    sample: Path | None = None,
    features: Iterable[str] | None = None,
    reviewer: str = "",
    against: Path | None = None,
    settle: Sequence[Path] = (),
    media: Sequence[Path] = (),
    **selection: Any,
) -> Iterator[ReviewPage]:
    """The output is locked against other reviews until the block ends."""
    if settle and (len(settle) != 2 or settle[0].samefile(settle[1])):
        raise TaggerError("give --settle twice, once with each reviewer's file")
    if settle and against:
        raise TaggerError("--against is for a reviewer, and --settle for afterwards; give one")
    output = output or _usual_output(sample or tagged, reviewer, is_settled=bool(settle))
    refuse_to_replace_input(output, filter(None, [tagged, sample, against, *settle]))
    texts = read_texts(tagged, sample, Selection.of(selection))
    files = [ReviewFile.read(path, texts.coding) for path in settle]
    reviewed = {f for file in files for r in file.records.values() for f in r.covers | r.mentions}
    texts = texts.for_features(features, reviewed)
    timed = {record.column("file") for record in texts.corpus if "start_time" in record.fields}
    recordings = Recordings(media, [tagged.parent, Path.cwd()], timed)
    with Store(output, texts, reviewer, is_settled=bool(settle)) as store:
        if settle:
            yield ReviewPage(SettlingSession(texts, store, files), recordings)
        else:
            yield ReviewPage(ReviewSession(texts, store, against), recordings)


def _usual_output(start: Path, reviewer: str, *, is_settled: bool) -> Path:
    own = [] if is_settled else ["".join(filter(str.isalnum, reviewer))]
    parts = [stem_of(start), *own, "settled" if is_settled else "reviewed", "jsonl"]
    return start.with_name(".".join(filter(None, parts)))
