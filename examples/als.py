"""The implicit library's ALS, as a model for recaudit."""

import numpy as np
import pandas as pd
from implicit.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

threadpool_limits(1, "blas")


class Als:
    def fit(self, history):
        users, _ = pd.factorize(history["user_id"])
        columns, self.items = pd.factorize(history["item_id"])
        self.model = AlternatingLeastSquares(factors=64, regularization=0.05, random_state=0)
        self.model.fit(csr_matrix((np.ones(len(users), np.float32), (users, columns))), show_progress=False)

    def recommend(self, cases, k):
        # Each case's own history, less the items that are newer than the fit.
        had = cases["history"].explode()
        had = had[had.isin(self.items)]
        cells = (np.ones(len(had), np.float32), (had.index, self.items.get_indexer(had)))
        rows = csr_matrix(cells, shape=(len(cases), len(self.items)))
        # Seen items stay, and recaudit removes them where it must, so the lists are longer than k.
        n = min(20 * k, len(self.items))
        best, scores = self.model.recommend(
            cases.index, rows, N=n, recalculate_user=True, filter_already_liked_items=False
        )
        lists = {"item_id": self.items[best.ravel()], "score": scores.ravel()}
        return pd.DataFrame({"case_id": cases["case_id"].to_numpy().repeat(n), **lists})
