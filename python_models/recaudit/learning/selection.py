"""The best items of each row of scores, equal scores in item order."""

import numpy as np

from recaudit.learning.arrays import Floats, Integers, Sparse, by_rows, ranges
from recaudit.learning.errors import LearningError
from recaudit.learning.row_sums import padded

NO_ITEM = -1
BLOCK = 128


def best_of_dense(scores: Floats, seen: Sparse, k: int) -> Integers:
    """A row of k items, best first, that ends in NO_ITEM if it runs out."""
    blocks, is_scored = _in_blocks(scores), seen.indices < scores.shape[1]
    rows = np.repeat(np.arange(len(scores)), np.diff(seen.indptr))
    blocks.reshape(len(scores), -1)[rows[is_scored], seen.indices[is_scored]] = -np.inf
    return _best_places(blocks, k)


def best_of_sparse(scores: Sparse, seen: Sparse, k: int, n_items: int) -> Integers:
    """The same for positive scores. The first `n_items` items tie at zero where they have none."""
    depths = np.diff(seen.indptr) + k
    if np.diff(scores.indptr).max(initial=0) > 2 * depths.max():
        values, items = largest(*padded(scores, 0), int(depths.max()))
        is_real = values != 0
        scores = by_rows(values[is_real], items[is_real], is_real.sum(axis=1), scores.shape[1])
    counts = np.minimum(depths, n_items)
    first_items = ranges(np.zeros_like(counts), counts)
    almost_zero = np.full(len(first_items), np.finfo(np.float32).tiny)
    scores.sort_indices()
    scores = scores + by_rows(almost_zero, first_items, counts, scores.shape[1])
    values, items = padded(scores - scores.multiply(seen), -np.inf)
    places = _best_places(_in_blocks(values), k)
    return np.where(places == NO_ITEM, NO_ITEM, np.take_along_axis(items, places, axis=1))


def largest(values: Floats, items: Integers, count: int) -> tuple[Floats, Integers]:
    """Each row's largest values and their items, the lower item winning a tie."""
    if values.shape[1] <= count:
        return values, items
    # Floats from 0 up sort as their bits do, so one integer holds both value and item.
    packed = values.view(np.int32).astype(np.int64)
    packed <<= 32
    packed |= (~items).view(np.uint32)
    packed.partition(-count, axis=1)
    best = packed[:, -count:]
    return (best >> 32).astype(np.int32).view(np.float32), ~best.astype(np.int32)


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
