"""Each case's list, over the whole catalogue."""

import numpy as np
from scipy import sparse

from recaudit.learning.arrays import Integers
from recaudit.learning.batches import in_parallel
from recaudit.learning.histories import Queries
from recaudit.learning.models.base import Scorer
from recaudit.learning.selection import NO_ITEM


def top_items(scorer: Scorer, queries: Queries, k: int) -> Integers:
    """A row of k items for each case, best first. A list that runs out of items ends in NO_ITEM."""
    histories, users = queries.histories, queries.rows
    lists = np.full((len(users), k), NO_ITEM, np.int32)

    def rank(batch: Integers) -> None:
        nothing = sparse.csr_array((len(batch), histories.n_items), dtype=np.float32)
        seen = nothing if queries.seen is None else queries.seen[users[batch]]
        lists[batch] = scorer.best(histories, users[batch], seen, k)

    groups = scorer.batches(histories, users, k)
    if scorer.uses_every_core:
        for batch in groups:
            rank(batch)
    else:
        in_parallel(rank, groups)
    return lists
