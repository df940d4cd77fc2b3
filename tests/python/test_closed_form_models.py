"""The closed-form models against dense textbook computations."""

import numpy as np
import pytest
from learning_harness import histories_of
from recaudit.learning import row_sums
from recaudit.learning.models import model_class, pure_svd
from scipy import sparse


def random_log(seed, users, items, density):
    rng = np.random.default_rng(seed)
    chance = density * np.outer(rng.lognormal(0, 0.6, users), rng.lognormal(0, 0.8, items))
    return (rng.random((users, items)) < chance).astype(float)


def fitted_scores(model, log, params, lowest=None, highest=None):
    kind, histories = model_class(model), histories_of(log)
    config = kind.config(**params)
    bounds = [kind.config(**(bound or params)) for bound in (lowest, highest)]
    scores = kind(histories, *bounds, 0).fit(config, None).scores(histories, np.arange(len(log)))
    return scores.toarray() if sparse.issparse(scores) else scores


def textbook_knn(log, neighbours, shrink):
    # In single precision, so that the same similarities tie.
    norms = np.sqrt(np.maximum(log.sum(axis=0), 1)).astype(np.float32)
    similarity = (log.T @ log).astype(np.float32) / (np.outer(norms, norms) + np.float32(shrink))
    np.fill_diagonal(similarity, 0)
    for row in similarity:
        row[np.argsort(-row, kind="stable")[neighbours:]] = 0
    return log @ similarity


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("users", "items", "density"), [(80, 60, 0.15), (60, 300, 0.03), (300, 900, 0.002)])
def test_item_knn_alone_and_within_a_search(seed, users, items, density):
    log, rng = random_log(seed, users, items, density), np.random.default_rng(seed)
    bounds = {"neighbours": 1, "shrink": 0.0}, {"neighbours": 12, "shrink": 200.0}
    for params in (*bounds, {"neighbours": int(rng.integers(1, 13)), "shrink": float(rng.uniform(0, 20))}):
        expected = textbook_knn(log, **params)
        np.testing.assert_allclose(fitted_scores("item_knn", log, params), expected, atol=1e-5)
        np.testing.assert_allclose(fitted_scores("item_knn", log, params, *bounds), expected, atol=1e-5)


def test_item_knn_when_every_sum_stays_sparse(monkeypatch):
    monkeypatch.setattr(row_sums, "SPARSE_SHARE", np.inf)
    log, params = random_log(0, 80, 60, 0.1), {"neighbours": 4, "shrink": 3.0}
    scores = fitted_scores("item_knn", log, params, {"neighbours": 1, "shrink": 0.0}, {"neighbours": 9, "shrink": 50.0})
    np.testing.assert_allclose(scores, textbook_knn(log, **params), atol=1e-5)


@pytest.mark.parametrize("users", [2**16 - 1, 2**16])
@pytest.mark.parametrize("sparse_share", [0, np.inf])
def test_counts_on_both_sides_of_sixteen_bits(monkeypatch, users, sparse_share):
    monkeypatch.setattr(row_sums, "SPARSE_SHARE", sparse_share)
    monkeypatch.setattr(row_sums, "DENSE_COST", np.inf)
    by_item, count = row_sums.co_occurrences(sparse.csr_array(np.ones((users, 2), np.float32)))
    assert sparse.csr_array(count(by_item)).toarray().tolist() == [[users, users], [users, users]]


def test_item_knn_on_paper():
    # Item 0 has 4 users; it shares 1 with item 1, which has 1, and 3 with item 2, which has 4.
    log = np.array([[1, 1, 0], [1, 0, 1], [1, 0, 1], [1, 0, 1], [0, 0, 1]])
    scores = fitted_scores("item_knn", log, {"neighbours": 2, "shrink": 2})
    np.testing.assert_allclose(scores[0], [1 / 4, 1 / 4, 3 / 6])


@pytest.mark.parametrize("shape", [(150, 70), (70, 150)])
@pytest.mark.parametrize(
    "limits", [{}, {"DENSE_SIDE": 0}, {"DENSE_SIDE": 0, "BATCH_CELLS": 1}], ids=["dense", "lanczos", "in slabs"]
)
def test_pure_svd(shape, limits, monkeypatch):
    for name, value in limits.items():
        monkeypatch.setattr(pure_svd, name, value)
    log = random_log(1, *shape, 0.15)
    right = np.linalg.svd(log)[2][:5]
    for highest in (5, 8):
        scores = fitted_scores("pure_svd", log, {"factors": 5}, highest={"factors": highest})
        np.testing.assert_allclose(scores, log @ right.T @ right, atol=2e-3)


@pytest.mark.parametrize(("copies", "items", "density"), [(3, 30, 0.3), (250, 900, 0.05), (250, 900, 0)])
def test_pure_svd_with_more_factors_than_the_rank_gives_back_the_log(copies, items, density):
    log = np.repeat(random_log(2, 4, items, density), copies, axis=0)
    np.testing.assert_allclose(fitted_scores("pure_svd", log, {"factors": 50}), log, atol=1e-3)


@pytest.mark.parametrize("sparse_share", [0, np.inf])
@pytest.mark.parametrize("neighbours", [5, 500])
def test_rp3beta(neighbours, sparse_share, monkeypatch):
    monkeypatch.setattr(row_sums, "SPARSE_SHARE", sparse_share)
    log = random_log(4, 200, 50, 0.3)
    users, items = np.maximum(log.sum(axis=1), 1), np.maximum(log.sum(axis=0), 1)
    weights = np.einsum("ui,uj,ui->ij", log, log, np.outer(users, items) ** -0.7) * items**-0.3
    np.fill_diagonal(weights, 0)
    for row in weights:
        row[np.argsort(-row, kind="stable")[neighbours:]] = 0
    scores = fitted_scores("rp3beta", log, {"alpha": 0.7, "beta": 0.3, "neighbours": neighbours})
    np.testing.assert_allclose(scores, log @ weights, atol=1e-5)


def test_ials_reaches_the_optimum_of_the_papers_loss():
    log, weight, penalty = random_log(5, 60, 40, 0.3), 0.3, 1.5

    def solved(had, factors):
        shared = weight * factors.T @ factors + penalty * np.eye(3)
        return np.array([np.linalg.solve(shared + (factors.T * row) @ factors, row @ factors) for row in had])

    items = np.random.default_rng(0).normal(size=(40, 3))
    for _ in range(400):
        items = solved(log.T, solved(log, items))
    params = {"factors": 3, "unobserved_weight": weight, "penalty": penalty, "iterations": 400}
    np.testing.assert_allclose(
        fitted_scores("ials", log, params) / (1 + weight), solved(log, items) @ items.T, atol=5e-3
    )


@pytest.mark.parametrize("shape", [(400, 300), (30, 120)])
@pytest.mark.parametrize("penalty", [5, 300])
def test_ease(shape, penalty):
    log = random_log(3, *shape, 0.1)
    inverse = np.linalg.inv(log.T @ log + penalty * np.eye(shape[1]))
    weights = np.eye(shape[1]) - inverse / np.diag(inverse)
    np.testing.assert_allclose(fitted_scores("ease", log, {"penalty": penalty}), log @ weights, atol=2e-4)


@pytest.mark.parametrize("name", ["item_knn", "rp3beta", "pure_svd", "ials"])
def test_ranges_narrow_to_fifty_at_a_million_items(name):
    ranges = model_class(name).ranges(1_000_000)
    assert (ranges.get("factors") or ranges["neighbours"]).high == 50
