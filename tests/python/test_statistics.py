"""The statistics macros against SciPy. Their use in the result tables is in test_metrics.py."""

import duckdb
import jinja2
import numpy as np
import pyarrow as pa
import pytest
from harness import ROOT
from scipy import stats


def macros(file, **context):
    return jinja2.Template((ROOT / "macros" / "statistics" / file).read_text()).make_module(context)


def evaluate(expression, **columns):
    return [value for (value,) in duckdb.from_arrow(pa.table(columns)).select(expression).fetchall()]


def test_normal_p_value_equals_scipy_far_into_the_tail():
    draws = np.random.default_rng(0)
    z = np.concatenate([[0, 1e-300, 1e-9, 2 * np.pi * 2**0.5], draws.normal(0, 3, 2000), draws.uniform(0, 37, 2000)])
    p_values = evaluate(macros("normal.sql").normal_p_value("z"), z=z)
    assert p_values == pytest.approx(2 * stats.norm.sf(abs(z)), rel=1e-12, abs=0)


def test_normal_p_value_of_a_huge_z_is_zero():
    assert evaluate(macros("normal.sql").normal_p_value("z"), z=[40.0, -1e3, 1e12]) == [0, 0, 0]


def test_wilson_interval_equals_scipy():
    draws = np.random.default_rng(0)
    sizes = [int(size) for size in 10 ** draws.uniform(0, 7, 60)]
    samples = [(hits, size) for size in [1, *sizes] for hits in (0, int(draws.integers(size + 1)), size)]
    columns = {"share": [hits / size for hits, size in samples], "size": [size for _, size in samples]}
    wilson_bound = macros("wilson.sql", recaudit=macros("normal.sql")).wilson_bound
    lows, highs = (evaluate(wilson_bound("share", "size", side), **columns) for side in "-+")
    for (hits, size), low, high in zip(samples, lows, highs, strict=True):
        assert (low, high) == pytest.approx(stats.binomtest(hits, size).proportion_ci(method="wilson"), abs=1e-12)
        assert 0 <= low <= hits / size <= high <= 1
