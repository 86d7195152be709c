"""From files, as people have them, to puzzles and lists of words.

    File ─► sources ─► Page ─► layout ─► Puzzle

A source knows one format and nothing of puzzles. The layout knows puzzles and nothing of formats. `puzzles`
runs that line, `word_files` adds words from other files, and `dictionaries` streams lists of any size.
"""
