"""The jobs of irspack and implicit."""

import time
from collections.abc import Callable
from typing import Any

import irspack
import numpy as np
import pandas as pd
import similaripy
from common import Backtest, K, Order, Split, as_lists, leave_last_out, serve
from implicit.cpu.als import AlternatingLeastSquares
from implicit.nearest_neighbours import CosineRecommender
from irspack.utils.id_mapping import retrieve_recommend_from_score
from scipy import sparse
from threadpoolctl import threadpool_limits

BATCH_USERS = 1024
MODELS = {
    "item_knn": irspack.CosineKNNRecommender,
    "pure_svd": irspack.TruncatedSVDRecommender,
    "ease": irspack.DenseSLIMRecommender,
    "rp3beta": irspack.RP3betaRecommender,
    "ials": irspack.IALSRecommender,
}


def top(scores_of: Callable[[np.ndarray], np.ndarray], users: np.ndarray) -> np.ndarray:
    threads = irspack._threading.get_n_threads(None)
    return np.array(
        [
            [item for item, _ in best]
            for first in range(0, len(users), BATCH_USERS)
            for best in retrieve_recommend_from_score(scores_of(users[first : first + BATCH_USERS]), [], K, threads)
        ]
    )


def most_pop(order: Order) -> pd.DataFrame:
    known, test = leave_last_out(order.log)
    items, item_ids = pd.factorize(known["item_id"], sort=True)
    model = irspack.TopPopRecommender(sparse.csr_matrix((np.ones(len(known)), (known["user_id"], items)))).learn()
    users = test["user_id"].to_numpy()
    return as_lists(users, item_ids.to_numpy()[top(model.get_score_remove_seen, users)])


def tuned(order: Order) -> pd.DataFrame:
    split = Split(order.split)
    order.start_clock()
    best = _tuned_model(order, split.train, irspack.Evaluator(split.validation, cutoff=K))
    return _lists(split, best(split.known).learn())


def backtested(order: Order) -> pd.DataFrame:
    split = Backtest(order)
    order.start_clock()
    (_, validation), *folds = split.cases.groupby("fold_key")
    evaluator = irspack.EvaluatorWithColdUser(split.histories(validation), split.targets(validation), cutoff=K)
    best = _tuned_model(order, split.train, evaluator)

    def lists_of(cases: pd.DataFrame) -> pd.DataFrame:
        model, histories = best(split.before(cases["learns_until_us"].max())).learn(), split.histories(cases)
        items = top(lambda batch: model.get_score_cold_user_remove_seen(histories[batch]), np.arange(len(cases)))
        return as_lists(cases["case_id"].to_numpy(), split.item_ids.to_numpy()[items])

    return pd.concat([lists_of(cases) for _, cases in folds]).rename(columns={"user_id": "case_id"})


def _tuned_model(order: Order, train: sparse.csr_matrix, evaluator: Any) -> Callable[[sparse.csr_matrix], Any]:
    kind, started = MODELS[order.options["model"]], time.perf_counter()
    trials, trials_run, fixed = (order.options[name] for name in ("trials", "trials_run", "fixed"))
    best, _ = kind.tune(train, evaluator, n_trials=trials_run, tuning_random_seed=0, **fixed)
    order.other_seconds = (time.perf_counter() - started) * (trials / trials_run - 1)
    return lambda rows: kind(rows, **(best | fixed))


def fitted(order: Order) -> pd.DataFrame:
    split = Split(order.split)
    order.start_clock()
    return _lists(split, MODELS[order.options["model"]](split.known, **order.options["fixed"]).learn())


def implicit_knn(order: Order) -> pd.DataFrame:
    split = Split(order.split)
    known = split.known.astype(np.float64)
    order.start_clock()
    model = CosineRecommender(K=order.options["neighbours"] + 1)  # It counts an item among its own neighbours.
    model.fit(known, show_progress=False)
    items, _ = model.recommend(np.arange(known.shape[0]), known, N=K)
    return split.lists(items)


def implicit_als(order: Order) -> pd.DataFrame:
    split, options = Split(order.split), order.options
    alpha = 1 + 1 / options["unobserved_weight"]
    order.start_clock()
    with threadpool_limits(1, "blas"):
        model = AlternatingLeastSquares(
            options["factors"], options["penalty"] * alpha, alpha, iterations=options["iterations"], random_state=0
        )
        model.fit(split.known, show_progress=False)
        items, _ = model.recommend(np.arange(split.known.shape[0]), split.known, N=K)
    return split.lists(items)


def similaripy_rp3beta(order: Order) -> pd.DataFrame:
    split, options = Split(order.split), order.options
    order.start_clock()
    # It counts an item among its own neighbours.
    walk = {"alpha": options["alpha"], "beta": options["beta"], "k": options["neighbours"] + 1}
    weights = similaripy.rp3beta(split.known.T, **walk, verbose=False, format_output="csr")
    return split.best_of(similaripy.dot_product(split.known, weights, k=K, filter_cols=split.known, verbose=False))


def multi_vae(order: Order) -> pd.DataFrame:
    from irspack.recommenders.multvae import MultVAERecommender

    split = Split(order.split)
    np.random.seed(0)
    order.start_clock()
    model = MultVAERecommender(split.train, dim_z=200, enc_hidden_dims=600, train_epochs=order.options["epochs"])
    if order.options["stop_early"]:
        model.learn_with_optimizer(irspack.Evaluator(split.validation, cutoff=K), None, order.options["epochs"])
    else:
        model.learn()
    users = np.arange(split.known.shape[0])
    return split.lists(top(lambda batch: model.get_score_cold_user_remove_seen(split.known[batch]), users))


def _lists(split: Split, model: Any) -> pd.DataFrame:
    return split.lists(top(model.get_score_remove_seen, np.arange(split.known.shape[0])))


if __name__ == "__main__":
    serve(most_pop, tuned, backtested, fitted, implicit_knn, implicit_als, similaripy_rp3beta, multi_vae)
