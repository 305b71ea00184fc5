import pytest

from tests.table.driving import LAPTOP, Dm, Server


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):  # noqa: ARG001 (without a browser there is no need for it)
    with Server(tmp_path_factory.mktemp("games")) as started:
        started.start("duel")  # Any compiling happens here, where there is time for it.
        yield started


@pytest.fixture(scope="package")
def profile(browser):
    """One for all the tests, so that its cache saves each of them parsing the scripts."""
    return browser.new_context(viewport={"width": LAPTOP[0], "height": LAPTOP[1]})


@pytest.fixture
def seat(profile):
    """Opens pages. Each test is also a test that nothing failed and nothing left the machine."""
    seated = []

    def open_page(server):
        seated.append((Dm(profile, server), len(server.errors.read_text())))
        return seated[-1][0]

    yield open_page
    for dm, _ in seated:
        dm.page.close()
    for dm, earlier_errors in seated:
        own = (dm.server.url, dm.server.url.replace("http", "ws"), "data:", "blob:")
        assert dm.requests
        assert [url for url in dm.requests if not url.startswith(own)] == []
        assert dm.faults == []
        assert "Traceback" not in dm.server.errors.read_text()[earlier_errors:]


@pytest.fixture
def dm(seat, server):
    return seat(server)
