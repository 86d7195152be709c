"""From pages to puzzles. Proposers may be wrong and know nothing of each other; one score picks.

    Page ─► sheet ─► proposers ─► grids ─► owners ─► lists ─► draft ─► Puzzle

A text that `plain` can parse skips the proposers, since its grids are known.

`book` runs that line. The proposers cut lines into `rows`, gather those in `runs`, clear their `margins` and
fit them to a `lattice`. The other lines are `paragraphs`, which `splitters` cut into entries. `score` holds
the weights, `evidence` asks the engine what a grid spells, and `vocabulary` knows headings and words.
"""
