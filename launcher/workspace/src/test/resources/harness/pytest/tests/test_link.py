"""Each name ends in the status that damat must get for it."""

import os
import signal

import pytest


@pytest.mark.parametrize("text", ["a::b[ 0", "a 1"])
def test_parse(text: str) -> None:
    assert "::" in text


@pytest.mark.slow
class TestBoard:
    def test_absent_77(self) -> None:
        pytest.skip("no board")


@pytest.mark.xfail
def test_known_fault_0() -> None:
    raise ValueError


def test_crash_139() -> None:
    os.kill(os.getpid(), signal.SIGSEGV)
