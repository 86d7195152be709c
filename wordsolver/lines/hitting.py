"""The fewest cells that touch every one of some sets of cells."""

import heapq
from collections.abc import Iterator, Sequence

from wordsolver.model.topology import Cell

# The problem is NP-hard. A puzzle's faults fall into small tangles, which are solved exactly.
_MAX_TANGLE = 300  # sets
_MAX_WORK = 200_000  # sets looked at, for one tangle


def fewest_cells(sets: Sequence[Sequence[Cell]]) -> tuple[list[Cell], bool]:
    """The cells, and whether they are surely the fewest. Of equal cells, a set's earlier one is taken."""
    chosen: list[Cell] = []
    is_sure = True
    for tangle in _tangles(sets):
        search = _Search(tangle)
        is_sure &= len(search.best) == 1 or (len(tangle) <= _MAX_TANGLE and search.improve(tangle, []))
        chosen += search.best
    return sorted(chosen), is_sure


def _sets_by_cell(sets: Sequence[Sequence[Cell]]) -> dict[Cell, set[int]]:
    holders: dict[Cell, set[int]] = {}
    for number, cells in enumerate(sets):
        for cell in cells:
            holders.setdefault(cell, set()).add(number)
    return holders


def _tangles(sets: Sequence[Sequence[Cell]]) -> Iterator[list[Sequence[Cell]]]:
    """The groups of sets that are joined by shared cells."""
    holders, seen = _sets_by_cell(sets), set()
    for first in range(len(sets)):
        if first not in seen:
            seen.add(first)
            tangle = [first]
            for number in tangle:
                for cell in sets[number]:
                    joined = holders.pop(cell, set()) - seen
                    seen |= joined
                    tangle += sorted(joined)
            yield [sets[number] for number in tangle]


def _greedy(sets: Sequence[Sequence[Cell]]) -> list[Cell]:
    """Takes the cell in the most sets, again and again, and then drops those that became needless."""
    holders, touches = _sets_by_cell(sets), [0] * len(sets)
    queue = [(-len(numbers), turn, cell) for turn, (cell, numbers) in enumerate(holders.items())]
    heapq.heapify(queue)
    chosen = []
    while queue:
        promised, turn, cell = heapq.heappop(queue)
        gain = sum(not touches[number] for number in holders[cell])
        if gain == -promised:
            chosen.append(cell)
            for number in holders[cell]:
                touches[number] += 1
        elif gain:
            heapq.heappush(queue, (-gain, turn, cell))
    needed = []
    for cell in chosen:
        if any(touches[number] == 1 for number in holders[cell]):
            needed.append(cell)
        else:
            for number in holders[cell]:
                touches[number] -= 1
    return needed


class _Search:
    """Branch and bound, from the greedy choice."""

    def __init__(self, sets: Sequence[Sequence[Cell]]) -> None:
        self.best = _greedy(sets)
        self._work = 0

    def improve(self, sets: Sequence[Sequence[Cell]], taken: list[Cell]) -> bool:
        """Try every way to touch the sets that are left. False if that took too long."""
        if not sets:
            self.best = min(self.best, taken, key=len)
            return True
        self._work += len(sets)
        if self._work > _MAX_WORK:
            return False
        sets = sorted(sets, key=len)
        if len(taken) + _count_apart(sets) >= len(self.best):
            return True
        holders, tried = _sets_by_cell(sets), list[Cell]()
        for cell in sorted(sets[0], key=lambda cell: -len(holders[cell])):
            # A cell that touches only what an earlier one did can do no better.
            if not any(holders[cell] <= holders[other] for other in tried):
                rest = [[c for c in cells if c not in tried] for cells in sets if cell not in cells]
                if all(rest) and not self.improve(rest, [*taken, cell]):
                    return False
            tried.append(cell)
        return True


def _count_apart(sets: Sequence[Sequence[Cell]]) -> int:
    """Sets that share no cell need a cell each."""
    used: set[Cell] = set()
    count = 0
    for cells in sets:
        if used.isdisjoint(cells):
            used.update(cells)
            count += 1
    return count
