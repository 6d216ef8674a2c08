import os
from urllib.parse import urlsplit

import pytest

from benchmarks.browser import chromium, find_chromium, serving

WAIT_MS = 120_000


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        end = pytest.fail if os.environ.get("CI") else pytest.skip
        end("browser tests need Chromium or Chrome on PATH, or its path in GRADECORE_CHROMIUM")
    from playwright.sync_api import expect

    expect.set_options(timeout=WAIT_MS)
    with chromium() as launched:
        yield launched


@pytest.fixture
def address(browser, workspace):
    with serving(workspace.folder) as url:
        yield url


@pytest.fixture
def page(browser, address):
    """A tab on this test's own dashboard: page.goto("/student"). The test fails if any request leaves loopback."""
    context = browser.new_context(base_url=address, viewport={"width": 1366, "height": 768})
    context.set_default_timeout(WAIT_MS)
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    yield context.new_page()
    context.close()
    assert {urlsplit(url).hostname for url in asked if url.startswith(("http", "ws"))} <= {"127.0.0.1"}
