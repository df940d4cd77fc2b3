"""The job of RecPack."""

import pandas as pd
from common import Order, Split, serve
from recpack.algorithms import SequentialRules
from recpack.matrix import InteractionMatrix


def sequential_rules(order: Order) -> pd.DataFrame:
    split = Split(order.split)
    known = InteractionMatrix(split.rows, "item", "user", "user_position", split.known.shape)
    order.start_clock()
    model = SequentialRules()
    model.fit(known)
    scores = model.predict(known)
    return split.best_of(scores - scores.multiply(split.known))


if __name__ == "__main__":
    serve(sequential_rules)
