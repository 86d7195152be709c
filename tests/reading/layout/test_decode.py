"""The decoder, against a list of every reading."""

import random
from itertools import pairwise, product
from math import inf

import pytest

from wordsolver.reading.layout.decode import Step, decode


def random_step(chance):
    scores = [0.0, *(chance.choice([-inf, chance.uniform(-3, 3), chance.uniform(-3, 3)]) for _ in range(2))]
    start, stop, carry, *entry = (chance.uniform(0, 2) for _ in range(6))
    return Step(scores, start, stop, carry, chance.choice([0, 0.5, inf]), entry)


def total(steps, states):
    changes = zip(steps, pairwise([0, *states]), strict=True)
    return sum(step.scores[state] - step.cost(before, state) for step, (before, state) in changes)


@pytest.mark.parametrize("length", range(6))
def test_the_best_reading_and_every_runner_up(length):
    chance = random.Random(length)
    for _ in range(40):
        steps = [random_step(chance) for _ in range(length)]
        totals = {states: total(steps, states) for states in product(range(3), repeat=length)}
        best = max(totals.values())
        states, margins = decode(steps)
        assert totals[tuple(states)] == pytest.approx(best)
        for line, state in product(range(length), range(3)):
            through = max(score for each, score in totals.items() if each[line] == state)
            assert margins[line].get(state, inf) == pytest.approx(best - through)
