"""Classes as users would write them, well and badly."""

import os
import signal
from collections import Counter

import pandas as pd


class Counting:
    """`most_pop` as a class. recaudit orders equal scores and removes seen items."""

    def fit(self, history):
        self.counts = history["item_id"].value_counts().reset_index(name="score")

    def recommend(self, cases, k):
        return cases[["case_id"]].merge(self.counts, how="cross")


class Again:
    """A user's own items, the most frequent first."""

    def fit(self, history):
        pass

    def recommend(self, cases, k):
        lists = [(case.case_id, *entry) for case in cases.itertuples() for entry in Counter(case.history).items()]
        return pd.DataFrame(lists, columns=["case_id", "item_id", "score"])


class Spy(Counting):
    def __init__(self):
        self.calls = []

    def fit(self, history):
        self.calls.append(("fit", history))
        super().fit(history)

    def recommend(self, cases, k):
        self.calls.append(("recommend", cases))
        return super().recommend(cases, k)

    def update(self, rows):
        self.calls.append(("update", rows))


class Raises(Counting):
    def fit(self, history):
        return {}["no such key"]


class WrongColumns(Counting):
    def recommend(self, cases, k):
        return super().recommend(cases, k).rename(columns={"item_id": "sku"})


class Greedy(Counting):
    def fit(self, history):
        return bytearray(2**60)


class Killed(Counting):
    """What the kernel does to a process that takes all the memory."""

    def recommend(self, cases, k):
        os.kill(os.getpid(), signal.SIGKILL)
