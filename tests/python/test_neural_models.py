"""Multi-VAE and SASRec learn what was planted, and their hand-written gradients are autograd's."""

import random

import numpy as np
import pytest
import torch
from learning_harness import histories_of, items_by_user, leave_last_out, run_learning
from recaudit.learning.models import neural
from recaudit.learning.models.multi_vae import _SparseProduct
from recaudit.learning.models.sasrec import SasRec, SasRecConfig, unseen_items

SASREC = {"width": 24, "blocks": 1, "history": 12, "learning_rate": 0.005, "epochs": 10}


def hit_rate(learned, rows, run_key=1):
    targets = items_by_user(rows, "test")
    [lists] = [lists for (key, _), lists in learned.all_lists.items() if key == run_key]
    return np.mean([bool(targets[user] & set(lists[user])) for user in targets])


def walks(users=300, items=40, steps=12):
    """Each user goes round a ring, in their own direction: only order tells which end of the history comes next."""
    rng = random.Random(0)
    starts = {user: (rng.randrange(items), rng.choice([-1, 1])) for user in range(1, users + 1)}
    return {user: [(at + way * step) % items + 1 for step in range(steps)] for user, (at, way) in starts.items()}


@pytest.mark.parametrize("params", [{}, {"softmax_items": 20}, {"loss": "bce", "epochs": 20}])
def test_sasrec_learns_planted_order(params, tmp_path):
    rows = leave_last_out(walks())
    learned = run_learning(tmp_path, "sasrec", rows, model_params={"sasrec": SASREC | params}, ks=[1])
    assert hit_rate(learned, rows) > 0.85


def test_negatives_are_drawn_evenly_from_outside_the_whole_history():
    seen = np.array([[0, 1, 1, 0, 0, 1], [1, 1, 1, 1, 1, 1], [1, 0, 0, 0, 0, 0], [1, 1, 1, 1, 1, 0]])
    users = np.tile([3, 0, 2, 1], 3000)
    drawn = unseen_items(histories_of(seen), users, np.random.default_rng(0))
    assert set(drawn[users == 1]) == {-1}
    for user in (0, 2, 3):
        shares, unseen = np.bincount(drawn[users == user], minlength=6) / 3000, 1 - seen[user]
        assert shares == pytest.approx(unseen / unseen.sum(), rel=0.15)


def test_a_gpu_is_used_only_as_far_as_it_works(monkeypatch):
    def without_kernels(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation=True: including_emulation)
    monkeypatch.setattr(torch, "ones", without_kernels)
    assert neural._usable_device().type == "cpu"
    assert neural._fast_type(torch.device("cuda")) == torch.float32


def test_shuffling_destroys_the_gain_of_order(tmp_path):
    # Each item has one successor, and a history says little else about what comes next.
    rng = random.Random(0)
    sequences = {
        user: [item for first in rng.sample(range(1, 100, 2), 7) for item in (first, first + 1)]
        for user in range(1, 301)
    }
    rows = leave_last_out(sequences)
    shuffled = [(user, item, -rng.getrandbits(40) if part == "train" else at, part) for user, item, at, part in rows]
    learned = run_learning(tmp_path, "sasrec", rows, shuffled, model_params={"sasrec": SASREC}, ks=[1])
    assert hit_rate(learned, rows) > 0.95
    assert hit_rate(learned, rows, run_key=2) < 0.5


def test_multi_vae_learns_planted_tastes(tmp_path):
    rng = random.Random(0)
    rows = leave_last_out({user: [10 * (user % 8) + n for n in rng.sample(range(1, 11), 7)] for user in range(1, 201)})
    params = {"multi_vae": {"hidden": 64, "latent": 16, "learning_rate": 0.005, "epochs": 20}}
    learned = run_learning(tmp_path, "multi_vae", rows, model_params=params, tuning_trials=0)
    assert hit_rate(learned, rows) > 0.95


def test_early_stopping_keeps_the_best_epoch():
    histories = histories_of(np.random.default_rng(0).random((20, 15)) < 0.4)
    config, results, scores = SasRecConfig(width=8, patience=2), iter([0.1, 0.3, 0.2, 0.3, 0.9]), []

    def validate(scorer):
        scores.append(scorer.scores(histories, np.arange(20)))
        return next(results)

    scorer = SasRec(histories, config, config, 0).fit(config, validate)
    assert (scorer.epochs, scorer.validation_ndcg, len(scores)) == (2, 0.3, 4)
    np.testing.assert_array_equal(scorer.scores(histories, np.arange(20)), scores[1])


def test_the_last_epoch_is_validated_whatever_the_interval():
    histories, epochs = histories_of(np.eye(4) + np.eye(4, k=1)), []
    config = SasRecConfig(width=8, epochs=7, validate_every=3)
    SasRec(histories, config, config, 0).fit(config, lambda scorer: epochs.append(scorer.epochs) or 0.5)
    assert epochs == [3, 6, 7]


def test_sasrec_scores_a_user_the_same_in_any_batch():
    histories = histories_of(np.random.default_rng(0).random((12, 30)) < np.linspace(0, 0.9, 12)[:, None])
    config = SasRecConfig(width=8, heads=2, history=10, epochs=1)
    scorer = SasRec(histories, config, config, 0).fit(config, None)
    alone = [scorer.scores(histories, np.array([user]))[0] for user in range(12)]
    np.testing.assert_allclose(scorer.scores(histories, np.arange(12)), alone, atol=1e-5)


@pytest.mark.parametrize(("precision", "tolerance"), [(torch.float32, 1e-5), (torch.bfloat16, 0.02)])
def test_the_softmax_loss_and_its_gradients(precision, tolerance, monkeypatch):
    monkeypatch.setattr(neural, "FAST_TYPE", precision)
    monkeypatch.setattr(neural, "LOGIT_CELLS", 1)
    rng = np.random.default_rng(0)
    is_target = (rng.random((600, 20)) < 0.2) | (np.arange(20) == rng.integers(20, size=(600, 1)))
    inputs = [neural.on_device(rng.normal(0, 0.5, shape)).requires_grad_() for shape in [(600, 8), (20, 8), 20]]
    rows = histories_of(is_target).matrix
    ours = neural.softmax_loss(*inputs, rows.indptr, neural.on_device(rows.indices)) / 7
    plain = -(torch.nn.functional.linear(*inputs).log_softmax(1) * neural.on_device(is_target)).sum() / 7
    assert ours.item() == pytest.approx(plain.item(), rel=tolerance)
    for got, expected in zip(torch.autograd.grad(ours, inputs), torch.autograd.grad(plain, inputs), strict=True):
        assert (got - expected).norm() < tolerance * expected.norm()


def test_the_sparse_product_and_its_gradient():
    rng = np.random.default_rng(0)
    rows = histories_of(rng.random((9, 12)) < 0.2).matrix * np.float32(0.5)
    weights = neural.on_device(rng.normal(size=(12, 4))).requires_grad_()
    ours, plain = _SparseProduct.apply(rows, weights), neural.on_device(rows.toarray()) @ weights
    torch.testing.assert_close(ours, plain)
    torch.testing.assert_close(*(torch.autograd.grad(each.square().sum(), weights) for each in (ours, plain)))
