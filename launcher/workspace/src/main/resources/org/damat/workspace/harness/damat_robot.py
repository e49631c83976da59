"""Listeners for Robot Framework 4 and later. They list the cases, leave exactly one in the run, and say how it ended.

The option --test cannot select exactly one case, because it ignores letter case, spaces and underscores, and takes patterns.
Types are in comments, since Robot Framework 4 may run on Jython, which is Python 2.
"""

import json
import os
import re
import sys

MYPY = False
if MYPY:
    from typing import Any


def say(line):
    # type: (str) -> None
    sys.__stdout__.write("\n" + line + "\n")
    sys.__stdout__.flush()


def suite_names(suite):
    # type: (Any) -> list[str]
    """From the top, but without the top folder, whose name would be part of every case's."""
    if suite.parent is None:
        return [] if os.path.isdir(suite.source) else [suite.name]
    return suite_names(suite.parent) + [suite.name]


def keys(suite):
    # type: (Any) -> list[str]
    """One for each of its cases. Two cases may have the same name, so each is counted."""
    counts = {}  # type: dict[str, int]
    found = []
    for test in suite.tests:
        counts[test.name] = counts.get(test.name, 0) + 1
        found.append(json.dumps(["%s" % suite.source, test.name, counts[test.name]]))
    return found


def holds(suite, source):
    # type: (Any, str) -> bool
    return "%s" % suite.source == source or any(holds(child, source) for child in suite.suites)


class ListCases:
    ROBOT_LISTENER_API_VERSION = 3

    def end_suite(self, suite, result):
        # type: (Any, Any) -> None
        """Only now has a library that makes cases from data added them."""
        suites = suite_names(suite)
        for test, key in zip(suite.tests, keys(suite)):
            tags = [tag for tag in test.tags if not tag.startswith("robot:")]
            if "robot:exclude" not in test.tags:
                say("damat-answer " + json.dumps({"name": ".".join(suites + [test.name]), "key": key, "tags": tags + suites}))


class KeepOneCase:
    ROBOT_LISTENER_API_VERSION = 3
    # Libraries that make cases from data are listeners too, and must come first.
    ROBOT_LISTENER_PRIORITY = -100

    def start_suite(self, suite, result):
        # type: (Any, Any) -> None
        wanted = os.environ["DAMAT_ROBOT_CASE"]
        suite.suites = [child for child in suite.suites if holds(child, json.loads(wanted)[0])]
        suite.tests = [test for test, key in zip(suite.tests, keys(suite)) if key == wanted]


class SayResult:
    ROBOT_LISTENER_API_VERSION = 2

    def __init__(self):
        # type: () -> None
        self.failed_keywords = []  # type: list[dict[str, Any]]
        self.marks = []  # type: list[int]

    def start_keyword(self, name, keyword):
        # type: (str, dict[str, Any]) -> None
        self.marks.append(len(self.failed_keywords))

    def end_keyword(self, name, keyword):
        # type: (str, dict[str, Any]) -> None
        """The innermost keyword ends first. A failure inside a keyword that passes was expected."""
        mark = self.marks.pop()
        if keyword["status"] == "PASS":
            del self.failed_keywords[mark:]
        elif keyword["status"] == "FAIL" and keyword["source"] and (keyword["lineno"] or 0) > 0:
            self.failed_keywords.append(keyword)

    def end_test(self, name, test):
        # type: (str, dict[str, Any]) -> None
        if test["status"] != "FAIL":
            say(("PASSED " if test["status"] == "PASS" else "SKIPPED ") + name)
            return
        word = "TIMED OUT" if re.search(r"(?m)^(Test|Keyword) timeout .* exceeded", test["message"]) else "FAILED"
        place = (self.failed_keywords + [test])[0]
        say("%s %s\n%s:%s: %s\n" % (word, name, os.path.relpath(place["source"]), place["lineno"], test["message"]))
