"""From pages to puzzles, for every source. docs/background/design.md explains the steps.

    Page ─► sheet ─► grids ─► owners ─► lists ─► draft ─► check ─► Puzzle

`book` runs that line. A text that `plain` can parse comes with its grids and lists already known.

The grids: `proposers` cut lines into `rows`, gather those in `runs`, clear their `margins` and `ends`, and
fit them to a `lattice`. Each result is one of the `candidates`, which `likeness` scores and `grids` chooses
among. `keys` tells a second grid from an answer key, and `shapes` mends one that has lost its line breaks.

The lists: the other text is `paragraphs`, whose printed phrases `boxes` puts in columns. `splitters` cut a
line into entries, `look` finds how the spelled words are set, and `features` score each of a line's
`choices`. `decode` then finds the best reading and its runners-up.

Both use the `weights`, the `vocabulary`, and the `evidence` of what a grid spells.
"""
