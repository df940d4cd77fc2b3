import os
import tempfile

# These run whole builds, install the package, or drive a browser, a host project, `make` or an earlier release.
END_TO_END = {"install", "python_call", "boards", "documentation", "package", "postgres_host", "recipes"}
END_TO_END |= {"export", "history", "make_build", "old_results", "upgrade"}
END_TO_END |= {"command", "publishing", "recommend", "reading_in_a_host", "extreme_logs", "fair_verdicts"}

# Workers and commands inherit it, so the project is parsed once for each shape of its graph.
_cache = tempfile.TemporaryDirectory(prefix="recaudit-cache-")
os.environ.setdefault("RECAUDIT_CACHE", _cache.name)


def pytest_itemcollected(item):
    if item.path.stem.removeprefix("test_") in END_TO_END:
        item.add_marker("end_to_end")
