"""Dynamic programming over lines: the best reading, and for each line the best reading that differs there.

Each line is in one state. State 0 means that the line is no part of the list. Any other state is a way to
split the line into entries. A reading's score is the sum of its lines' scores, less the costs of its changes
of state. This is Viterbi's algorithm, run forwards and backwards so that every runner-up is known too.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Step(NamedTuple):
    """A line's score in each state, and the costs of coming to it from the line before."""

    scores: Sequence[float]
    start: float  # from other text to the list
    stop: float  # from the list to other text
    carry: float  # from the list to more of the list
    switch: float  # in addition, if the way of splitting changes
    entry: Sequence[float]  # in addition, for each state, if the line before is in another

    def cost(self, before: int, state: int) -> float:
        if not state:
            return self.stop if before else 0.0
        if not before:
            return self.start + self.entry[state]
        return self.carry if before == state else self.carry + self.switch + self.entry[state]


class Decoded(NamedTuple):
    states: list[int]  # of the best reading
    margins: list[dict[int, float]]  # for each line and state, how much worse the best reading through it is


def decode(steps: Sequence[Step]) -> Decoded:
    """A score of minus infinity rules a state out. Among equals, the lowest state is taken."""
    allowed = [[state for state, score in enumerate(step.scores) if score > -1e9] for step in steps]
    # ahead[n][state] is the best total of the lines after the nth, given that line's state.
    ahead = [dict.fromkeys(states, 0.0) for states in allowed]
    for n in range(len(steps) - 1, 0, -1):
        step = steps[n]
        totals = [(state, step.scores[state] + rest) for state, rest in ahead[n].items()]
        for before in allowed[n - 1]:
            ahead[n - 1][before] = max(total - step.cost(before, state) for state, total in totals)

    behind, states, margins = {0: 0.0}, [0], []
    for step, rest in zip(steps, ahead, strict=True):
        states.append(max(rest, key=lambda s: round(step.scores[s] + rest[s] - step.cost(states[-1], s), 6)))
        behind = {
            state: step.scores[state]
            + max(total - step.cost(before, state) for before, total in behind.items())
            for state in rest
        }
        best = behind[states[-1]] + rest[states[-1]]
        margins.append({state: best - behind[state] - rest[state] for state in rest})
    return Decoded(states[1:], margins)
