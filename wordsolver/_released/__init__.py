"""Modules that have moved, under the names that stored pickles know them by.

The package has this folder on its `__path__`, so `grid.py` here is `wordsolver.grid`.
"""
