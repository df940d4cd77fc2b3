"""Each case's best items over the whole catalogue, equal scores in item order."""

import numpy as np
from scipy import sparse

from recaudit.learning.arrays import Floats, Integers, Sparse
from recaudit.learning.batches import batches, in_parallel
from recaudit.learning.errors import LearningError
from recaudit.learning.histories import Queries
from recaudit.learning.models.base import Scorer
from recaudit.learning.row_sums import padded

NO_ITEM = -1
BLOCK = 128


def top_items(scorer: Scorer, queries: Queries, k: int) -> Integers:
    """A row of k items for each case, best first. A list that runs out of items ends in NO_ITEM."""
    histories, users = queries.histories, queries.rows
    lists = np.full((len(users), k), NO_ITEM, np.int32)

    def rank(batch: Integers) -> None:
        scores = scorer.scores(histories, users[batch])
        seen = sparse.csr_array(scores.shape, dtype=np.float32) if queries.seen is None else queries.seen[users[batch]]
        lists[batch] = _top_dense(scores, seen, k) if isinstance(scores, np.ndarray) else _top_sparse(scores, seen, k)

    groups = batches(scorer.sizes(histories, users) + k)
    if scorer.uses_every_core:
        for batch in groups:
            rank(batch)
    else:
        in_parallel(rank, groups)
    return lists


def _top_dense(scores: Floats, seen: Sparse, k: int) -> Integers:
    blocks = _in_blocks(scores)
    blocks.reshape(len(scores), -1)[np.repeat(np.arange(len(scores)), np.diff(seen.indptr)), seen.indices] = -np.inf
    return _best_places(blocks, k)


def _top_sparse(scores: Sparse, seen: Sparse, k: int) -> Integers:
    # Items without a score tie at zero, so only the first few unseen ones can make a list.
    counts = np.minimum(np.diff(seen.indptr) + k, scores.shape[1])
    starts = np.concatenate([[0], np.cumsum(counts)])
    first_items = np.arange(starts[-1]) - np.repeat(starts[:-1], counts)
    almost_zero = np.full(len(first_items), np.finfo(np.float32).tiny)
    scores.sort_indices()
    scores = scores + sparse.csr_array((almost_zero, first_items, starts), shape=scores.shape)
    values, items = padded(scores - scores.multiply(seen), -np.inf)
    places = _best_places(_in_blocks(values), k)
    return np.where(places == NO_ITEM, NO_ITEM, np.take_along_axis(items, places, axis=1))


def _in_blocks(scores: Floats) -> Floats:
    rows, width = scores.shape
    blocks = np.empty((rows, -(-width // BLOCK) * BLOCK), np.float32)
    blocks[:, :width], blocks[:, width:] = scores, -np.inf
    return blocks.reshape(rows, -1, BLOCK)


def _best_places(blocks: Floats, k: int) -> Integers:
    """A tournament: one pass finds each block's best, and each round rereads one block. argmax breaks ties by place."""
    winners = blocks.argmax(axis=2)  # Several times faster than max, and a NaN wins.
    block_best = np.take_along_axis(blocks, winners[:, :, None], axis=2)[:, :, 0]
    if not (block_best < np.inf).all():
        raise LearningError("some of its scores are NaN or infinite. Check its recaudit_model_params.")
    rows = np.arange(len(blocks))
    places = np.empty((len(blocks), k), np.int64)
    for rank in range(k):
        block = block_best.argmax(axis=1)
        winner = winners[rows, block]
        places[:, rank] = np.where(block_best[rows, block] > -np.inf, block * BLOCK + winner, NO_ITEM)
        blocks[rows, block, winner] = -np.inf
        winners[rows, block] = runner_up = blocks[rows, block].argmax(axis=1)
        block_best[rows, block] = blocks[rows, block, runner_up]
    return places
