"""Two small models for recaudit."""

from collections import Counter, defaultdict

import pandas as pd


class Sequential:
    """A history's items, the recent ones weighing most, and what tends to follow its last one."""

    def fit(self, history):
        self.follows, self.last = defaultdict(Counter), {}
        self.update(history)

    def update(self, rows):
        for user, item in zip(rows["user_id"], rows["item_id"], strict=True):
            self.follows[self.last.get(user)][item] += 1
            self.last[user] = item

    def recommend(self, cases, k):
        lists = []
        for case in cases.itertuples():
            follows = self.follows[case.history[-1]]
            scores = Counter({item: count / follows.total() for item, count in follows.most_common(5 * k)})
            for item, time in zip(case.history, case.history_at, strict=True):
                scores[item] += 0.5 ** ((case.as_of - time).days / 90)
            lists += [(case.case_id, item, score) for item, score in scores.items()]
        return pd.DataFrame(lists, columns=["case_id", "item_id", "score"])


class Bestsellers:
    def fit(self, history):
        recent = history[history["occurred_at"] > history["occurred_at"].max() - pd.Timedelta(days=90)]
        self.top = recent["item_id"].value_counts().head(100).reset_index(name="score")

    def recommend(self, cases, k):
        return cases[["case_id"]].merge(self.top, how="cross")
