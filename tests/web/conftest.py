import contextlib

import pytest

from mlm.web.serving import warmup
from tests.serving import Calls, free_port


@pytest.fixture(scope="session")
def launched():
    """Serves a `Lab` from this process, where a test can script its work and look into its sessions."""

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
