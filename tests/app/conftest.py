import pytest
from browsers import tab_in
from driving import DESKTOP, App
from serving import served


@pytest.fixture(scope="session")
def address():
    with served("--host", "127.0.0.1") as (_, address):
        yield address


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def tab(request, downloads):
    with tab_in(request.param, downloads) as tab:
        yield tab


@pytest.fixture
def visit(tab, address):
    """Opens the app. The test fails if the page has an error, or breaks its security policy."""
    yield lambda viewport=DESKTOP: App(tab, address, viewport)
    faults = tab.value("window.spy?.faults ?? []")
    # Or the next test would be asked whether to leave.
    tab.value("addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true) ?? 0")
    assert faults == []


@pytest.fixture
def app(visit):
    return visit()
