"""Cells that look alike help to name each other."""

import cv2
import numpy as np

from wordsolver.reading.vision.naming import by_looks, clusters_of, unlikeness


def patch(letter, shift=0.0):
    drawn = cv2.putText(
        np.full((32, 32), 255, np.uint8), letter, (8, 22), cv2.FONT_HERSHEY_SIMPLEX, 0.9, 0, 2
    )
    return cv2.warpAffine(drawn, np.array([[1, 0, shift], [0, 1, shift]]), (32, 32), borderValue=255)


def test_a_shift_does_not_change_a_look():
    apart = unlikeness(np.array([patch("e"), patch("e", 1.5), patch("c"), patch("c")]))
    assert apart[0, 1] < 1 < apart[0, 2]


def test_an_odd_letter_does_not_become_one_that_it_is_even_less_like():
    places = np.array([0, 0.1, 3, 3.1, 9, 9.1])  # two of e, two odd ones, and two of c
    apart = abs(places - places[:, None]) + np.diag([np.inf] * 6)
    chances = np.repeat([[0.95, 0.05], [0.6, 0.4], [0, 1]], 2, axis=0)
    assert by_looks(chances, apart, clusters_of(apart)).argmax(axis=1).tolist() == [0, 0, 0, 0, 1, 1]
