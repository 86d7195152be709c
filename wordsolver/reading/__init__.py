"""From files and strings, as people have them, to packed cells and clean lists of words.

    sources ─► decoding ─► rows ─► blocks ─► shapes ─► Cells
                                      └────► wordlists ─► words

`documents` runs these stages on a puzzle file and `dictionary` on a word list. A workbook joins as
lines of text, and `literals` reads what was pasted from code. `boards` reads one-line boards.
"""
