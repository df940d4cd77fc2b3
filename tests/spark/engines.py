"""Runs the same build on both engines, and compares their tables."""

import math
import re

import duckdb
import harness
from pyspark.sql import SparkSession
from recaudit.building.spark import Spark
from recaudit.building.variables import prefixed

# How long a fit took, whether it was kept from before, and when the build ran.
RUN_RECORDS = {"seconds", "reused", "build_id", "built_at"}
LAST_BUILD = "build_id = (select max_by(build_id, built_at) from builds)"
FRACTION = re.compile(r"(\d+\.\d+)")


def named(settings):
    """The same vars for both engines. In the shared warehouse, the demo must be named to replace another log."""
    return ({"learned_models": []} if "input" in settings or "relation" in settings else {"preset": "demo"}) | settings


def on_spark(folder, **settings):
    return Spark(prefixed(named(settings)), folder / "spark.duckdb")


def run_on_spark(folder, select, **settings):
    on_spark(folder, **settings).dbt("build", "--exclude-resource-type", "test", "--select", select)


def session():
    return SparkSession.builder.getOrCreate()


def assert_same_build(folder, **settings):
    """Compares the two published copies, and returns Spark's."""
    printed = on_spark(folder, **settings).build()
    assert printed.startswith("Verdict\n")
    assert printed.endswith(str(folder / "spark_published.duckdb"))
    harness.build(folder, **named(settings))
    expected, found = (read_copy(folder / f"{name}_published.duckdb") for name in ("recaudit", "spark"))
    assert found.keys() == expected.keys()
    problems = [f"{name}: {problem}" for name in expected if (problem := difference(found[name], expected[name]))]
    assert not problems, "\n".join(problems)
    return found


def assert_same_models(folder, models, **settings):
    """Builds only these working tables and what they need, and returns Spark's rows of each."""
    select = " ".join(f"+{model}" for model in models)
    run_on_spark(folder, select, **settings)
    expected = harness.build(folder, select, command="run", **settings)
    found = {model: session().table(f"{harness.WORK}.{model}").toArrow().to_pylist() for model in models}
    for model in models:
        assert not (problem := difference(found[model], expected.records(f"from {model}"))), f"{model}: {problem}"
    return found


def read_copy(path):
    with duckdb.connect(path, read_only=True) as copy:
        tables = {}
        for (name,) in copy.sql("show tables").fetchall():
            table = copy.table(name)
            table = table.filter("var not in ('built_at', 'engine')") if name == "run_settings" else table
            table = table.filter(LAST_BUILD) if "build_id" in table.columns else table
            tables[name] = table.select(*(f'"{column}"' for column in table.columns if column not in RUN_RECORDS))
        return {name: table.to_arrow_table().to_pylist() for name, table in tables.items()}


def difference(found, expected):
    """The first way in which two tables differ, whatever the order of their rows; None if they don't."""
    if len(found) != len(expected):
        return f"{len(found)} rows on Spark, {len(expected)} on DuckDB"
    for one, other in zip(sorted(found, key=grain), sorted(expected, key=grain), strict=True):
        if list(one) != list(other) or not all(map(is_same, one.values(), other.values(), strict=True)):
            return f"{one} on Spark, {other} on DuckDB"
    return None


def grain(row):
    return (
        [str(value) for value in row.values() if not isinstance(value, float | None)],
        [round(value, 6) for value in row.values() if isinstance(value, float)],
    )


def is_same(one, other):
    if isinstance(one, float) and isinstance(other, float):
        # Sums of floats depend on the order in which an engine adds them.
        return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-9)
    if isinstance(one, str) and isinstance(other, str) and " " in one and one != other:
        return is_same_sentence(FRACTION.split(one), FRACTION.split(other))
    return type(one) is type(other) and one == other


def is_same_sentence(one, other):
    """Java prints 6.25 to one place as 6.3, and DuckDB as 6.2. The `value` beside a sentence is compared in full."""
    return one[::2] == other[::2] and all(
        len(a) == len(b) and abs(int(a.replace(".", "")) - int(b.replace(".", ""))) <= 1
        for a, b in zip(one[1::2], other[1::2], strict=True)
    )
