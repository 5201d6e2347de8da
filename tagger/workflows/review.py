"""`aave-tagger review`: the page is served until the reviewer stops it."""

import webbrowser
from pathlib import Path
from typing import Any

from tagger.report.agreement import agreement_table
from tagger.report.terminal import print_tables
from tagger.review.ending import finished
from tagger.review.opening import open_review
from tagger.review.server import ReviewServer
from tagger.support.progress import note


def review(tagged: Path, output: Path | None, *, port: int, browser: bool, **options: Any) -> None:
    """`options` are those of `open_review`."""
    with open_review(tagged, output, **options) as page:
        tables = [agreement_table(**page.agreement())] if options.get("settle") else []
        server = ReviewServer(page, port)
        print(server.address, flush=True)
        print_tables(tables)
        note(f"Every decision is saved to {page.session.store.path} at once. Stop with Ctrl-C.")
        if browser:
            webbrowser.open(server.address)
        server.serve()
        if ending := finished(page.session):
            note(f"\n{ending.title} {ending.advice}\n  {ending.command}")
