import subprocess
import sys

import pytest

from tests.serving import PATIENCE

# In a process of its own, since the libraries read their limits once.
MANY_SIZES = """
import mlm.inference.devices, psutil, torch
from mlm.inference.scheduling import memory
from mlm.inference.network import packing

layer = packing.PackedLinear(torch.ones(768, 768), None) if packing.is_supported() else torch.nn.Linear(768, 768)
for sizes in range(1, 200), range(200, 600):
    for rows in sizes:
        layer(torch.ones(rows, 768))
    memory.release_freed_memory()
    print(psutil.Process().memory_info().rss)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="freed memory is handed back only there")
def test_memory_does_not_grow_with_each_new_size_of_batch():
    before, after = map(int, subprocess.check_output([sys.executable, "-c", MANY_SIZES], timeout=PATIENCE).split())
    assert after - before < 100_000_000  # a kernel for every size would add 230 MB
