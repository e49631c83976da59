"""A plug-in for pytest. It lists the cases or, if DAMAT_PYTEST_CASE names one, runs exactly that and gives damat's exit status.

A name on pytest's command line cannot select every case: "::" and "[" in a parameter are misread.
"""

import json
import os
from typing import Any, List

import pytest

WANTED = os.environ.get("DAMAT_PYTEST_CASE")
NOT_TAGS = {"parametrize", "usefixtures", "filterwarnings", "skipif"}
reports: List[Any] = []


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: Any) -> None:
    """Nothing is to be written into the project, and one case needs no parallel workers."""
    if getattr(config, "cache", None) is not None or config.pluginmanager.has_plugin("cacheprovider"):
        pytest.Cache.set = lambda *_: None
    if hasattr(config.option, "numprocesses"):
        config.option.dist = "no"


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: List[Any]) -> None:
    if WANTED is not None:
        items[:] = [item for item in items if item.nodeid == WANTED]


def pytest_collection_finish(session: Any) -> None:
    for item in session.items if WANTED is None else []:
        tags = [marker.name for marker in item.iter_markers() if marker.name not in NOT_TAGS]
        tags += [item.path.stem] + ([item.cls.__name__] if getattr(item, "cls", None) else [])
        entry = {"id": item.nodeid, "file": str(item.path), "root": str(session.config.rootpath), "tags": tags}
        print("\ndamat-answer", json.dumps(entry))


def pytest_runtest_logreport(report: Any) -> None:
    reports.append(report)


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session: Any) -> None:
    failures = [report.longreprtext for report in reports if report.failed]
    if WANTED is None:
        if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = 0
    elif failures:
        session.exitstatus = 124 if any("Failed: Timeout" in text for text in failures) else 1
    elif any(report.skipped and not hasattr(report, "wasxfail") for report in reports):
        session.exitstatus = 77
    elif any(report.when == "teardown" for report in reports):
        # A limit on coverage, which one case cannot reach, is no failure of that case.
        session.exitstatus = 0
