"""From pages to puzzles. Proposers may be wrong and know nothing of each other; one score picks.

    Page ─► sheet ─► rows ─► runs ─► margins ─► lattice ─► grids ─┐
              └────► splitters ─► lists ◄── evidence ◄────────────┴─► book ─► Puzzle

`score` holds the weights, `evidence` asks the engine what a grid spells, and `wording` knows what headings
say and what words look like.
"""
