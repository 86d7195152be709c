"""Where a test cannot run."""

import os
import sys

import pytest

without_sanitizers = pytest.mark.skipif(
    "asan" in os.environ.get("LD_PRELOAD", ""),
    reason="AddressSanitizer distorts the use of memory, and Chromium and qemu do not run under it",
)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="this caps or measures memory as Linux does")
