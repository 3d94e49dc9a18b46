"""A priority queue of small whole numbers, in arrays, so that compiled loops can use it."""

from typing import NamedTuple

import numpy as np

from gen.rl.arrays import Floats, Ints
from gen.rl.compiler import helper


class Queue(NamedTuple):
    priority: Floats  # by item; 0 for one that is not waiting
    waiting: Ints  # the items, oldest first
    size: Ints  # One number, in an array so that it can change.


@helper
def new_queue(item_count: int) -> Queue:
    return Queue(np.zeros(item_count), np.zeros(item_count, np.int64), np.zeros(1, np.int64))


@helper
def push(queue: Queue, item: int, priority: float) -> None:
    """`priority` is above 0. An item that is already waiting keeps the higher of its two."""
    if queue.priority[item] == 0:
        queue.waiting[queue.size[0]] = item
        queue.size[0] += 1
    queue.priority[item] = max(queue.priority[item], priority)


@helper
def pop(queue: Queue) -> int:
    """Take the item of highest priority; of several, the one that has waited longest."""
    best = 0
    for place in range(queue.size[0]):
        if queue.priority[queue.waiting[place]] > queue.priority[queue.waiting[best]]:
            best = place
    item: int = queue.waiting[best]
    queue.priority[item] = 0.0
    queue.size[0] -= 1
    for place in range(best, queue.size[0]):
        queue.waiting[place] = queue.waiting[place + 1]
    return item
