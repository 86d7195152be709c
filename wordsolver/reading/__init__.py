"""From files, as people have them, to puzzles and lists of words.

    File ─► sources ─► Page ─► layout ─► Puzzle

A source knows one format, and `vision` turns pixels into a page. The layout knows puzzles and no format.
`puzzles` runs that line, `word_files` adds words from other files, and `dictionaries` streams long lists.
"""
