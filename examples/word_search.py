"""Solve a word search with the Python API: python examples/word_search.py GRID WORDS"""

import sys

import wordsolver

if len(sys.argv) != 3:
    sys.exit("usage: python word_search.py GRID WORDS")

grid, words = wordsolver.read_puzzle(sys.argv[1], sys.argv[2])
matches = wordsolver.find_words(grid, words)
for match in matches.answers():
    row, col = match.start
    print(f"{match.word:<15} {row + 1:>9} {col + 1:>9} {match.direction}")
for word in matches.missing():
    print(f"{word:<15} not found")
