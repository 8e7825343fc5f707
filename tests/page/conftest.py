import re
import time
from contextlib import ExitStack, closing
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from deskpet.sim import served
from deskpet.sim.session import Session
from support.browsers import BROWSERS, launch
from support.owner import DAY, Owner, adopted

# A browser also logs a server that has stopped, and a request that was refused with a reason.
EXPECTED_COMPLAINTS = re.compile("net::ERR_|status of 40[09]")

expect.set_options(timeout=30_000)


@pytest.fixture
def session(simulator):
    return Session(simulator)


@pytest.fixture
def start(session):
    """Starts the session, and returns its page's URL."""
    with ExitStack() as stack:

        def run():
            url = stack.enter_context(session.page(0))
            thread = Thread(target=session.run, args=[print])
            thread.start()
            stack.callback(thread.join)
            stack.callback(session.stop)
            return url

        yield run


@pytest.fixture
def run_for(simulator, monkeypatch):
    """Stops the simulator's clock, and returns what moves it on by some milliseconds."""
    monkeypatch.setattr(served, "_MOST_CATCH_UP_MS", 0)

    def run(milliseconds):
        with simulator.lock:
            simulator.pet.run(milliseconds)

    return run


@pytest.fixture(scope="session")
def grown_life():
    """Pip, after three weeks that end now."""
    return Owner(adopted(at=int(time.time()) // 60 - 21 * DAY)).spend(21).life.dump()


@pytest.fixture
def grown(simulator, grown_life):
    simulator.request("restore", state=simulator.request("backup")["state"] | {"life": grown_life})
    simulator.catch_up()


@pytest.fixture
def url(start):
    return start()


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    """For the module only: while Playwright runs, no other test can start an event loop."""
    with sync_playwright() as playwright, closing(launch(playwright, request.param)) as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a page. A script error or anything that the CSP blocked fails the test."""
    complaints, pages = [], []

    def open_page(url, **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.on("console", lambda message: complaints.append(str(message.text)))
        page.goto(url)
        expect(page.locator("#headline")).to_contain_text(" is ")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert [one for one in complaints if not EXPECTED_COMPLAINTS.search(one)] == []
