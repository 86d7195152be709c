import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from wordsolver import Lexicon
from wordsolver._core.cpu import KERNELS, runnable_kernels
from wordsolver.engine import kernels

# For `tools`. The checkout comes last, so that an installed wheel is tested and not the uncompiled source.
sys.path.append(str(Path(__file__).parents[1]))

for name, examples in ("brief", 20), ("quick", 100), ("thorough", 5000):
    settings.register_profile(
        name,
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
settings.load_profile("quick")

# Tests run side by side, and NumPy's spinning threads would then make reading a picture three times as slow.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A shell's background jobs ignore Ctrl-C, and so would the tests that send it, and their children.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=KERNELS)
def kernel(request, monkeypatch):
    """Runs the test once with each kernel."""
    if request.param not in runnable_kernels():
        pytest.skip(f"this processor cannot run the {request.param} kernel")
    monkeypatch.setenv("WORDSOLVER_KERNEL", request.param)
    kernels.current.cache_clear()
    yield request.param
    kernels.current.cache_clear()


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("WORDSOLVER_TEST_DATA")
    if not folder:
        pytest.skip("WORDSOLVER_TEST_DATA does not name a folder of public test data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def enable(public_data):
    return Lexicon.from_file(public_data / "wordlists/enable2k.txt.gz")
