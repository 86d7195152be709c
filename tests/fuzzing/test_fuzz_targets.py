"""The fuzzer's targets still run, without atheris."""

import pytest
from fuzz_targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_every_seed_is_accepted(name, tmp_path):
    target = TARGETS[name]
    assert [seed for seed in target.seeds() if not target.accepts(seed, tmp_path)] == []


@pytest.mark.parametrize("name", TARGETS)
def test_a_picture_is_refused(name, tmp_path):
    assert not TARGETS[name].accepts(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", tmp_path)
