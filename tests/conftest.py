import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from tagger.cli.main import main

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

# A test is slow if it has one of these fixtures, lies in one of these places, or is marked so.
SLOW_FIXTURES = {"browser", "real_data", "typeset"}
SLOW_PLACES = [
    ROOT / "tests" / name
    for name in (
        "integrations",
        "llm/test_real_models.py",
        "release/test_results.py",
        "taggers/test_scorers.py",
        "taggers/test_threads.py",
        "test_tutorial.py",
        "test_variation_study.py",
        "training",
    )
]


def in_slow_place(path):
    return any(map(path.is_relative_to, SLOW_PLACES))


def uses_browser(item):
    return item is not None and "browser" in item.fixturenames


def pytest_ignore_collect(collection_path, config):
    """Merely to import most of them takes seconds, for transformers."""
    return (config.option.markexpr == "not slow" and in_slow_place(collection_path)) or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A group runs in one process, and so shares its browser or its file's fixtures."""
    for item in items:
        if in_slow_place(item.path) or SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker("slow")
        group = "browser" if uses_browser(item) else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
    # The long groups start first, so that the processes end together.
    items.sort(key=lambda item: (not uses_browser(item), not in_slow_place(item.path)))


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def records(self):
        assert self.code == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def message(self):
        """The one line that a failed command leaves."""
        assert self.code == 1
        (line,) = self.err.strip().splitlines()
        assert line.startswith("error: ")
        return line


@pytest.fixture
def cli(capsys, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["aave-tagger", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def make(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return make


@pytest.fixture(autouse=True)
def own_reply_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("tagger.llm.cache.default_cache_path", lambda: tmp_path / "llm.sqlite")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def transcript(examples):
    return examples / "EXA_se0_ag2_f_01_1.txt"


@pytest.fixture(scope="session")
def programs():
    return Path(sys.executable).parent


@pytest.fixture(scope="session")
def real_data():
    folder = Path(os.environ.get("DATA", ROOT.parent / "shared" / "data"))
    if not (folder / "coraal").is_dir():
        pytest.skip("CORAAL and the papers' files are not here; set DATA to their folder")
    return folder


open_browser = ExitStack()


@cache
def shared_browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    open_browser.callback(shared_browser.cache_clear)
    chromium = open_browser.enter_context(sync_playwright()).chromium
    path = next(filter(None, map(shutil.which, names)), None)
    return open_browser.enter_context(chromium.launch(executable_path=path))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Not a session's fixture: Playwright holds the event loop, which later tests need."""
    try:
        return (yield)
    finally:
        if not uses_browser(nextitem):
            open_browser.close()


@pytest.fixture
def browser():
    try:
        return shared_browser()
    except Exception:
        open_browser.close()
        raise


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        yield context.new_page()


class ReviewTab:
    """A running `review` command, and the browser tab that shows it.

    The tab's clock moves only when a test says so, so no test depends on the machine's speed.
    """

    def __init__(self, process, page):
        self.process, self.page = process, page
        self.address = process.stdout.readline().strip()
        assert self.address.startswith("http://127.0.0.1:"), process.communicate()
        page.goto(self.address)
        self.wait()

    def wait(self, milliseconds=0):
        self.page.evaluate("""() => new Promise((resolve) => {
            const check = () => document.body.ariaBusy === "false" && resolve();
            new MutationObserver(check).observe(document.body, { attributes: true });
            check();
        })""")
        if milliseconds:
            self.page.clock.run_for(milliseconds)

    def press(self, *keys, after=1000):
        for key in keys:
            self.wait(after)
            self.page.keyboard.press(key)
        self.wait()

    def click(self, *selectors, after=1000):
        for selector in selectors:
            self.wait(after)
            box = self.page.locator(selector).first.bounding_box()
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.wait()

    def choose(self, name, value):
        self.page.locator(f"[name={name}]").select_option(value, force=True)
        self.wait()

    def shows(self, name):
        return self.page.inner_text(f"#{name}")

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def review(programs, page, tmp_path):
    processes, errors = [], []
    page.context.on("weberror", lambda failure: errors.append(failure.error))
    page.clock.install(time=0)
    page.clock.pause_at(3600)

    def start(*arguments, tab=page):
        command = [programs / "aave-tagger", "review", *map(str, arguments), "--no-browser"]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path))
        return ReviewTab(processes[-1], tab)

    yield start
    for process in processes:
        process.kill()
        process.wait()
    assert not errors
