"""What the page says past the last text: whether the work is finished, and what to run next."""

from dataclasses import dataclass, replace

from tagger.features import abbreviate_features
from tagger.review.session import ReviewSession
from tagger.review.settling import SettlingSession
from tagger.support.arguments import shell_command


@dataclass(frozen=True)
class Ending:
    title: str
    advice: str
    command: str = ""
    is_finished: bool = False
    can_clear: bool = False


def ending(session: ReviewSession) -> Ending:
    usual = session.usual_filters
    is_filtered = session.filters.model_copy(update={"order": usual.order}) != usual
    left = len(session.queue) - len(session.done)
    if left:
        said = Ending(
            "This is the end of the list.",
            f"{left:,} of its {len(session.queue):,} texts are still open. N goes to the next one.",
        )
    elif is_filtered and not session.queue:
        said = Ending("No text matches these filters.", "Change them to go on.")
    elif done := finished(session):
        said = done
    elif is_filtered:
        said = Ending("Nothing is open under these filters.", "Clear them to see what is left.")
    else:
        said = Ending(
            "No disagreement is left, but the sample is not finished.",
            f"Neither reviewer has finished {_unfinished(session):,} of its texts. "
            "Once one of them has, run this command again.",
        )
    return replace(said, can_clear=is_filtered)


def finished(session: ReviewSession) -> Ending | None:
    """None while anything is left, under any filters."""
    if _unfinished(session):
        return None
    texts, output = session.texts, str(session.store.path)
    whole = "sample" if texts.sample else "review"
    if texts.left_out:
        whole = "part that --where keeps"
    title = f"The {whole} is {'settled' if isinstance(session, SettlingSession) else 'finished'}."
    if session.against:
        advice = "To settle the disagreements, run:"
        command = settle_command(session)
    elif texts.sample:
        advice = (
            f"To correct the {'rates' if texts.coding.finds_misses else 'shares'}, run this with "
            "any --interviewer, --where and --metadata that you drew the sample with:"
        )
        features = ",".join(abbreviate_features(frozenset(texts.features)))
        only = ["--features", features] if features != "standard" else []
        corpus = texts.as_input(texts.tagged) if texts.tagged else ["CORPUS"]
        command = _command("rates", *corpus, *only, "--checked", output)
    elif not session.store.reviews:
        return Ending("There is no tag to review.", "Show all texts to look for missed features.")
    else:
        advice = (
            "Only a review of a sample can correct rates. "
            f"Name {output} in a training config, or score a model on it:"
        )
        command = _command("evaluate", output)
    return Ending(title, advice, command, is_finished=True)


def settle_command(session: ReviewSession) -> str:
    texts = session.texts
    inputs = texts.as_input(texts.tagged or texts.named)
    if texts.tagged and texts.sample:
        inputs += ["--sample", str(texts.sample)]
    return _command("review", *inputs, "--settle", session.against, "--settle", session.store.path)


def _unfinished(session: ReviewSession) -> int:
    texts = session.texts
    if isinstance(session, SettlingSession) and not texts.sample:
        tags = {index: session.reviewers.disputed(index) for index in session.store.reviews}
    elif texts.sample and texts.coding.finds_misses:
        features = set(texts.features)
        return sum(not session.review(i).covers >= features for i in range(len(texts.records)))
    else:
        tags = {i: set(texts.proposed(i)) for i, record in enumerate(texts.records) if record.spans}
    asked = tags.keys() - texts.left_out
    return sum(not all(map(session.review(index).verdict, tags[index])) for index in asked)


def _command(*words: object) -> str:
    return shell_command(["aave-tagger", *map(str, words)])
