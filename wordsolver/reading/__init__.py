"""From files and strings, as people have them, to packed cells and clean lists of words.

    sources ─► decoding ─► dressing ─► rows ─► blocks ─► edges ─► labels ─► shapes ─► Cells
                   │                                       └─► prose ─┐
                   └──────────────────────────────────────────────────┴─► wordlists ─► phrases ─► words

`documents` runs these stages on a puzzle file and `dictionary` on a word list. A workbook joins them as
lines of text. `literals` reads what was pasted from code, `large` streams a big plain grid, and `boards`
reads a board on one line. Where the layout leaves a doubt, `evidence` asks what the grid spells.
"""
