"""Lists the tests of the Meson build folder that it runs in ("list"), or runs the one with a given number.

It uses Meson's own classes, because "meson introspect" leaves out should_fail, test setups and the wrappers of cross builds,
and because "meson test" cannot select one of two tests that have the same name.
"""

import argparse
import inspect
import json
import os
import sys
from typing import Any, Dict

from mesonbuild import mtest


def direct_command(harness: Any, test: Any) -> Dict[str, Any]:
    """Empty if only Meson can judge the test."""
    iteration = [0] if "iteration" in inspect.signature(harness.get_test_runner).parameters else []
    runner = harness.get_test_runner(test, *iteration)
    judged_by_status = test.protocol.name in ("EXITCODE", "GTEST") and not getattr(test, "expected_exitcode", 0)
    if not runner.cmd or not judged_by_status:
        return {}
    environment = runner.runobj.env
    names = set(environment) | set(os.environ)
    return {
        "command": runner.cmd + test.cmd_args + runner.options.test_args,
        "folder": test.workdir or ".",
        "variables": {name: environment.get(name) for name in sorted(names) if environment.get(name) != os.environ.get(name)},
        "timeout": runner.timeout or 0,
        "shouldFail": bool(test.expected_fail if hasattr(test, "expected_fail") else test.should_fail),
    }


def list_tests(options: argparse.Namespace) -> None:
    with mtest.TestHarness(options) as harness:
        numbers = {id(test): number for number, test in enumerate(harness.tests)}
        for test in harness.get_tests():
            entry = {"number": numbers[id(test)], "name": test.name, "suites": test.suite, "parallel": test.is_parallel}
            try:
                entry.update(direct_command(harness, test))
            except (mtest.TestException, AttributeError, TypeError):
                pass  # Its program has not been built, or this Meson has other classes. Meson will then run it.
            print("damat-answer", json.dumps(entry))


def main(argument: str) -> int:
    parser = argparse.ArgumentParser()
    mtest.add_arguments(parser)
    options = parser.parse_args(["--no-rebuild", "--print-errorlogs", "--logbase", ""])
    if argument == "list":
        list_tests(options)
        return 0
    mtest.TestHarness.get_tests = lambda harness, *_, **__: [harness.tests[int(argument)]]
    return mtest.run(options)


sys.exit(main(sys.argv[1]))
