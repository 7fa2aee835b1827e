import pytest
from hypothesis import HealthCheck, settings

from tests.serving import APP, COLD_APP, Server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(request, tmp_path_factory):
    # Only the browser's tests open the examples, so only they gain from having them answered at start-up.
    has_browser = any("browser" in item.fixturenames for item in request.session.items)
    with Server(tmp_path_factory.mktemp("server") / "log", APP if has_browser else COLD_APP) as running:
        yield running
    assert running.faults == []


def pytest_collection_modifyitems(items):
    """For the least memory: other servers have gone before the shared one starts, and it starts late."""
    items.sort(key=lambda item: (item.get_closest_marker("own_server") is None, "server" in item.fixturenames))


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    """A folder with a random one-layer BERT, for tests of loading, where any weights will do."""
    from tests import plain  # here, so that the browser tests need not load torch

    return plain.save_small(tmp_path_factory.mktemp("models") / "small-bert")
