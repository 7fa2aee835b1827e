import contextlib
import logging

import pytest
from hypothesis import HealthCheck, settings

from mlm.inference.table import MODELS
from tests import small_models
from tests.serving import Calls, free_port

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in ("browser", "js") and not item.get_closest_marker("journey"):
            item.add_marker("slow")
    # For the least memory. A model stays once it is loaded.
    items.sort(
        key=lambda item: (not item.get_closest_marker("own_server"), bool(item.get_closest_marker("fine_tuned")))
    )


@pytest.fixture(autouse=True)
def room_for_the_fine_tuned(request):
    if request.node.get_closest_marker("fine_tuned"):
        from tests import plain

        plain.free_models()


@pytest.fixture(scope="session")
def launched():
    """Serves a `Lab` from this process, where it shares the tests' models, and a test can script its work."""
    from mlm.web.serving import warmup

    @contextlib.contextmanager
    def launch(demo):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(warmup, "warm_up_in_background", lambda *_: None)
            _, url, _ = demo.launch(
                prevent_thread_lock=True, quiet=True, server_name="127.0.0.1", server_port=free_port()
            )
        try:
            yield Calls(url.rstrip("/"))
        finally:
            demo.close(verbose=False)

    return launch


@pytest.fixture(scope="session")
def whole_lab(launched):
    from mlm.web.lab import load_app

    with launched(load_app()) as calls:
        yield calls


@pytest.fixture
def server(whole_lab, caplog):
    """The lab of `app.py`, which must log no fault. The browser's tests have one in a process of its own."""
    logging.getLogger("uvicorn").addHandler(caplog.handler)
    yield whole_lab
    logging.getLogger("uvicorn").removeHandler(caplog.handler)
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    """A folder with a random one-layer BERT, for tests of loading, where any weights will do."""
    from tests import plain  # here, so that the browser tests need not load torch

    return plain.save_small(tmp_path_factory.mktemp("models") / "small-bert")


@pytest.fixture(scope="session")
def small_defaults(tmp_path_factory):
    return small_models.save(tmp_path_factory.mktemp("small"))


@pytest.fixture(scope="module")
def small_weights(small_defaults):
    """The real tokenizers decide what happens to odd text, so small weights will do for it."""
    with pytest.MonkeyPatch.context() as patch:
        for name, spec in small_models.specs(small_defaults).items():
            patch.setitem(MODELS, name, spec)
        yield
