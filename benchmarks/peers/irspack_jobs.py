"""The jobs of irspack and implicit."""

import time
from collections.abc import Callable
from typing import Any

import irspack
import numpy as np
import pandas as pd
from common import K, Order, Split, as_lists, leave_last_out, serve
from implicit.nearest_neighbours import CosineRecommender
from irspack.utils.id_mapping import retrieve_recommend_from_score
from scipy import sparse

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
    split, kind = Split(order.split), MODELS[order.options["model"]]
    trials, trials_run, fixed = (order.options[name] for name in ("trials", "trials_run", "fixed"))
    order.start_clock()
    evaluator = irspack.Evaluator(split.validation, cutoff=K)
    best, _ = kind.tune(split.train, evaluator, n_trials=trials_run, tuning_random_seed=0, **fixed)
    order.unrun_seconds = (time.perf_counter() - order.started) * (trials / trials_run - 1)
    return _lists(split, kind(split.known, **(best | fixed)).learn())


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
    serve(most_pop, tuned, fitted, implicit_knn, multi_vae)
