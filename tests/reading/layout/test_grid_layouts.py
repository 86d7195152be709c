"""Every layout of a grid gives the same cells, and every doubt gives a message."""

import json

import pytest
from samples import ROWS, SHAPED, WORDS, joined, lines, notes, table, write

from wordsolver.errors import InputError
from wordsolver.model.grid import Grid
from wordsolver.reading.puzzles import load_puzzles

SPACED = joined(" ")
NUMBERS = [str(number) for number in range(1, 12)]
LETTERS = list("ABCDEFGHIJK")
CELLS = table(ROWS)


def numbered(pattern, rows, start=1):
    return [pattern.format(number, row) for number, row in enumerate(rows, start)]


def between(rule, rows):
    return [rule, *(line for row in rows for line in (row, rule))]


LAYOUTS = {
    "unspaced": lines(ROWS),
    "spaced": lines(SPACED),
    "wide": lines(joined("   ")),
    "no-break spaces": lines(joined("\xa0")),
    "tabs": lines(joined("\t")),
    "tabs and spaces": lines([row.replace(" ", "\t", 3) for row in SPACED]),
    "commas": lines(joined(", ")),
    "semicolons": "\ufeff" + lines("sep=;", joined(";")).replace("\n", "\r\n"),
    "dashes": lines(joined("-")),
    "middle dots": lines(joined(" · ")),
    "cells in brackets": lines([f"[{row}]" for row in joined("][")]),
    "rows in brackets": lines([f"[{row}]" for row in SPACED]),
    "quoted and spaced": lines([f'"{row}"' for row in joined('" "')]),
    "printed by R": lines(
        "    " + " ".join(f"[,{n}]" for n in NUMBERS), numbered('[{},] "{}"', joined('"  "'))
    ),
    "quoted in a mail": lines(["> " + row for row in SPACED]),
    "quoted": lines(['"' + row + '"' for row in joined('","')]),
    "quoted rows": lines(['"' + row + '",' for row in ROWS]),
    "one column of spaced rows": lines([row + ",," for row in SPACED]),
    "trailing commas": lines([row + "," for row in joined(",")]),
    "some trailing commas": lines(joined(",")[:4], [row + "," for row in joined(",")[4:]]),
    "spreadsheet margins": lines("," * 13, ",Animals" + "," * 12, [f",{row},," for row in joined(",")], ",,"),
    "carriage returns": "\r".join(SPACED),
    "double spaced": lines(between("", ROWS)),
    "stray blank line": lines(ROWS[:4], "", ROWS[4:]),
    "stray blank line before the last row": lines(SPACED[:8], "", SPACED[8:]),
    "stray spaces": lines(ROWS[:2], " " + ROWS[2], ROWS[3][:4] + " " + ROWS[3][4:], ROWS[4:]),
    "first row lost its indent": lines(SPACED[0], ["    " + row for row in SPACED[1:]]),
    "groups of five": lines([f"{row[:5]} {row[5:10]} {row[10]}" for row in ROWS]),
    "title": lines("Animals of the river bank", SPACED),
    "title with a comma": lines("Otters, herons, and more", joined(",")),
    "capital title": lines("ANIMALS", ROWS),
    "title as wide as the grid": lines("Riverbanker", ROWS),
    "capital title as wide as the grid": lines("RIVERBANKER", "", ROWS),
    "phrase as wide as the grid": lines("WORD SEARCH", ROWS),
    "phrase with as many letters as a row": lines("RIVER BEASTS", ROWS),
    "centred title": lines("  Animals", ROWS),
    "spaced title": lines("W O R D   S E A R C H", SPACED),
    "spaced title set apart": lines("A N I M A L S", "", SPACED),
    "spaced title on unspaced rows": lines("A N I M A L S", "", ROWS),
    "year": lines("2024", "", SPACED),
    "comment and footer": lines("# made by hand", ROWS, "", "Page 1 of 1"),
    "size": lines("9 11", ROWS),
    "size, width first": lines("11x9", SPACED),
    "size on two lines": lines("9", "11", SPACED),
    "size in words": lines("Animals", "9 rows, 11 columns", "", SPACED),
    "size in a spreadsheet": lines("9,11,,,,,,,,,", joined(",")),
    "numbers": lines("   " + " ".join(f"{n:>2}" for n in NUMBERS), numbered("{:2}  {}", joined("  "))),
    "numbers from 0": lines("  0 1 2 3 4 5 6 7 8 9 0", numbered("{} {}", SPACED, 0)),
    "numbers run together": lines("  1 2 3 4 5 6 7 8 91011", numbered("{} {}", SPACED)),
    "numbers in a CSV": lines("," + ",".join(NUMBERS), numbered("{},{}", joined(","))),
    "numbers with a corner": lines("#," + ",".join(NUMBERS), numbered("{},{}", joined(","))),
    "numbers all round": lines(" ".join(NUMBERS), numbered("{0} {1} {0}", SPACED), " ".join(NUMBERS)),
    "numbers behind a bar": lines("    " + " ".join(NUMBERS), "  +" + "-" * 22, numbered("{} | {}", SPACED)),
    "column numbers only": lines(" ".join(NUMBERS), SPACED),
    "row numbers only": lines(numbered("{}. {}", SPACED)),
    "row numbers on the right": lines(numbered("{1}   {0}", SPACED)),
    "rows named briefly": lines(numbered("R{} {}", SPACED)),
    "lettered rows only": lines([f"{a}: {row}" for a, row in zip(LETTERS, SPACED, strict=False)]),
    "rows named": lines(numbered("Row {}: {}", SPACED)),
    "unspaced with numbers": lines("   12345678901", numbered("{:2} {}", ROWS)),
    "unspaced with row numbers": lines(numbered("{}: {}", ROWS)),
    "lettered columns": lines("  " + " ".join(LETTERS), numbered("{} {}", SPACED)),
    "lettered columns only": lines(",".join(LETTERS), joined(",")),
    "named columns": lines(",".join("Column" + n for n in NUMBERS), joined(",")),
    "lettered rows": lines(
        " ".join(NUMBERS), [f"{a} {row}" for a, row in zip(LETTERS, SPACED, strict=False)]
    ),
    "markdown": lines("| " * 12, "|:-:" * 11 + "|", [f"| {row} |" for row in joined(" | ")]),
    "markdown, first row as header": lines(joined("|")[0], "-|" * 10 + "-", joined("|")[1:]),
    "markdown in bold": lines([f"| **{row}** |" for row in joined("** | **")]),
    "code fence": lines("# Animals", "", "```text", ROWS, "```"),
    "box": lines(between("+---" * 11 + "+", [f"| {row} |" for row in joined(" | ")])),
    "unicode box": lines(between("├" + "─┼" * 10 + "─┤", [f"│{row}│" for row in joined("│")])),
    "frame": lines("╔" + "═" * 23 + "╗", [f"║ {row} ║" for row in SPACED], "╚" + "═" * 23 + "╝"),
    "unspaced frame": lines("+" + "-" * 11 + "+", [f"|{row}|" for row in ROWS], "+" + "-" * 11 + "+"),
    "frame of stars": lines("*" * 25, [f"* {row} *" for row in SPACED], "*" * 25),
    "frame in line with the cells": lines("#" * 13, [f"#{row}#" for row in ROWS], "#" * 13),
    "frame with a title": lines(
        "#" * 15, "#   Animals   #", "#" * 15, "#" + " " * 13 + "#", [f"# {row} #" for row in ROWS], "#" * 15
    ),
    "rows in bold": lines([f"**{row}**" for row in SPACED]),
    "rows as code": lines([f"`{row}`" for row in SPACED]),
    "line breaks": lines([row + "<br>" for row in ROWS]),
    "latex": lines(r"\begin{tabular}{c}", [row + r" \\" for row in joined(" & ")], r"\end{tabular}"),
    "a cell a line": lines(*([*row, ""] for row in ROWS)),
    "a comma struck twice": lines(joined(",")).replace("K,V", "K,,V"),
    "terminal colours": lines([f"\x1b[1m{row[0]}\x1b[0m{row[1:]}" for row in SPACED]),
    "json": json.dumps(CELLS),
    "json, indented": json.dumps({"title": "Animals", "rows": 9, "grid": CELLS, "solution": CELLS}, indent=1),
    "title over json rows": lines("Animals", "", "A puzzle for you", "", "", json.dumps(ROWS)),
    "json words after": lines(ROWS, "", '["OTTER", "HERON"]'),
    "json rows": json.dumps(ROWS),
    "json spaced rows": json.dumps({"size": [9, 11], "board": SPACED}),
    "json text": json.dumps({"grid": "\n".join(ROWS)}),
    "python": lines("grid: list[list[str]] = [  # it's mine", [f"    {row}," for row in CELLS], "]"),
    "python tuples": repr(tuple(map(tuple, CELLS))),
    "python lists": lines("grid = [", [f"    list({row!r})," for row in ROWS], "]"),
    "python text": lines('GRID = """', SPACED, '"""'),
    "printed rows": lines([str(row) for row in CELLS]),
    "numpy": f"np.array({CELLS}, dtype='<U1')",
    "printed numpy": str(CELLS).replace("],", "]\n").replace(",", ""),
    "javascript": lines("// puzzle", "const grid = [", [f"  {json.dumps(row)}," for row in CELLS], "];"),
    "c": "char grid[9][11] = " + str(CELLS).replace("[", "{").replace("]", "}") + ";",
    "java": "char[][] g = new char[][]{" + ",\n".join(f'"{row}".toCharArray()' for row in ROWS) + "};",
    "printed java": str(CELLS).replace("'", ""),
    "rows with another name": lines(numbered("Zeile {}: {}", ROWS)),
    "spaced rows with another name": lines(numbered("Line {}: {}", SPACED)),
    "bulleted rows": lines(["- " + row for row in SPACED]),
    "yaml": lines("grid:", ["  - " + row for row in ROWS]),
    "every second field": lines(joined(",,")),
    "a stop after each row": lines([row + "." for row in SPACED]),
    "a cell in brackets": lines(SPACED).replace("W", "(W)"),
    "one line of rows": " ".join(ROWS),
    "one line of rows with commas": ",".join(ROWS),
    "escaped line ends": "\\n".join(ROWS),
    "joined strings": lines([f'"{row}\\n" +' for row in ROWS]),
    "assigned rows": lines(numbered('grid[{}] = "{}";', ROWS, 0)),
    "split strings": lines("const grid = [", [f'  "{row}".split(""),' for row in ROWS], "];"),
    "a space missing": lines(SPACED[:3], "R A R T B N OR E H F", SPACED[4:]),
    "shown twice": lines(SPACED, "", SPACED),
    "shown twice, with a heading between": lines(ROWS, "PUZZLE 2", ROWS),
    "twice in json": json.dumps([{"grid": ROWS}, {"grid": ROWS}]),
    "twice in an array": json.dumps([CELLS, CELLS]),
    "words after": lines(SPACED, "", WORDS),
    "solution after": lines(SPACED, "", "Solution", SPACED),
    "bare solution after": lines(SPACED, "", [" ".join(row.replace(" ", ".")) for row in SHAPED]),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(name, tmp_path):
    assert Grid.from_file(write(tmp_path, LAYOUTS[name])) == Grid(ROWS)
    assert Grid.parse(LAYOUTS[name]) == Grid(ROWS)


@pytest.mark.parametrize(
    "text",
    [
        lines([row.rstrip() for row in SHAPED]),
        lines("Animals", "", SHAPED),
        lines([row.rstrip() for row in joined(" ", SHAPED)]),
        lines(between("", joined(" ", SHAPED))),
        lines(numbered("{:2}  {}", joined(" ", SHAPED))),
        lines("WORD SEARCH", joined(",", SHAPED)),
        lines([row.rstrip("\t") for row in joined("\t", SHAPED)]),
        lines([f"| {' | '.join(row)} |" for row in SHAPED]),
        lines([f"| {row} |" for row in joined(" ", SHAPED)]),
        json.dumps([[cell or None for cell in row] for row in table(SHAPED)]),
        json.dumps(SHAPED),
        lines(joined(",", SHAPED)[:3], "", joined(",", SHAPED)[3:]),
        lines(joined(",,", SHAPED)),
        lines(["> " + row for row in SHAPED]),
    ],
)
def test_shaped(text):
    assert Grid.parse(text) == Grid(table(SHAPED))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 2 3\n4 5 6\n7 8 9\n", ["123", "456", "789"]),
        ("1 2 3\n2 3 1\n3 1 2\n", ["123", "231", "312"]),
        ("1234\n5678\n", ["1234", "5678"]),
        ("31\n41\n59\n", ["31", "41", "59"]),
        ("3 1\n4 1\n5 9\n", ["31", "41", "59"]),
        ("2 2\n4 1\n5 9\n", ["41", "59"]),
        ("  1 2 3\n1 7 7 0\n2 5 9 4\n", ["770", "594"]),
        ("1. 7 7 0\n2. 5 9 4\n", ["770", "594"]),
        ("1 | 7 7 0\n2 | 5 9 4\n", ["770", "594"]),
        ("1   7 7 0\n2   5 9 4\n3   8 6 2\n", ["770", "594", "862"]),
        ("Row 1: 770\nRow 2: 594\n", ["770", "594"]),
        ("1 770\n2 594\n3 862\n", ["770", "594", "862"]),
        ("#####\n#A#B#\n#CDE#\n#FGH#\n#####\n", ["#####", "#A#B#", "#CDE#", "#FGH#", "#####"]),
        ("1/2/24\nSTONES\nPLANET\nQUARTZ\n", ["STONES", "PLANET", "QUARTZ"]),
        ("***\n*A*\n***\n", ["***", "*A*", "***"]),
        ("a b c d\ne f g h\n", ["abcd", "efgh"]),
        ("abcdefg\nhijklmn\n", ["abcdefg", "hijklmn"]),
        ("s t o p\n", ["stop"]),
        ("stop\n", ["stop"]),
        ("a,b,c\n", ["abc"]),
        ("1 4\ns t o p\n", ["stop"]),
        ("2 2\nstop\n", ["st", "op"]),
        ("st/op\n", ["st", "op"]),
        ("s\nt\no\n", ["s", "t", "o"]),
        ("3 1\nQu\nI\nT\n", [["Qu"], ["I"], ["T"]]),
        ("2 2\nQu Qu\nQu Qu\n", [["Qu", "Qu"], ["Qu", "Qu"]]),
        ("S  N  R\nE  Qu T\n", [list("SNR"), ["E", "Qu", "T"]]),
        ("S N R\nTh Qu T\n", [list("SNR"), ["Th", "Qu", "T"]]),
        ("S N R\nE ING T\n", [list("SNR"), ["E", "ING", "T"]]),
        ("SNR\nEQuT\nABC\n", [list("SNR"), ["E", "Qu", "T"], list("ABC")]),
        ("   Qu A\nB  C  Th\n", [["", "Qu", "A"], ["B", "C", "Th"]]),
        ("  A\nB C D\n\n  E\n", [" A ", "BCD", "   ", " E "]),
        ("A,,\nB,C,\nD,E,F\n", ["A  ", "BC ", "DEF"]),
        ("C-T\n---\nD-G\n", ["C-T", "---", "D-G"]),
        ("#AB\n###\nCD#\n", ["#AB", "###", "CD#"]),
        ("# A B\n. . .\n", ["#AB", "..."]),
        ("xxxx\nxxxx\nxxxx\nxxxx\nxxxx\n", ["xxxx"] * 5),
        ("xCATx\nxxDxx\nbbbbb\n", ["xCATx", "xxDxx", "bbbbb"]),
        ("किताब\nपानीक\n", [["कि", "ता", "ब"], ["पा", "नी", "क"]]),
        ("山\u3000功\n意\u3000火\n", ["山功", "意火"]),
        ('[["\\ud83d\\ude00", "\\u00f1"]]', [["😀", "ñ"]]),
    ],
)
def test_small_grids(text, rows, tmp_path):
    assert Grid.from_file(write(tmp_path, text)) == Grid([[cell.strip() for cell in row] for row in rows])


def test_a_title_on_a_shape_in_lower_case_is_no_row():
    rows = [row.lower() for row in SHAPED]
    assert Grid.parse(lines("My Puzzle", rows)) == Grid(table(rows))


def test_separators_round_a_control_character_are_no_grid(tmp_path):
    with pytest.raises(InputError, match="no grid"):
        Grid.from_file(write(tmp_path, ",\x1f;"))


def test_an_empty_column_gets_a_note():
    with notes() as told:
        assert Grid.parse("A,,B,C\nD,,E,F\n") == Grid(table(["A BC", "D EF"]))
    assert ["read as holes" in note for note in told] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "# board 1\nperslatgsineters",
        '"perslatgsineters"',
        "pers;latg;sine;ters",
        "pers\\nlatg\\nsine\\nters",
        ";".join("perslatgsineters"),
        "\n".join("perslatgsineters"),
    ],
)
def test_a_board_file_is_a_square(text, tmp_path):
    (loaded,) = load_puzzles(write(tmp_path, text), board=True)
    assert loaded.puzzle.grid == Grid(["pers", "latg", "sine", "ters"])


@pytest.mark.parametrize("separator", ["", " ", ",", "\t", " | "])
@pytest.mark.parametrize("row", [0, 1, 4, 7, 8])
@pytest.mark.parametrize("change", [-1, 1])
def test_an_uneven_row_is_named(separator, row, change, tmp_path):
    rows = list(ROWS)
    rows[row] = (rows[row] + "Z")[: 11 + change]
    with pytest.raises(InputError, match=rf"puzzle\.txt, line {row + 1}: .* {11 + change} cells.* 11"):
        Grid.from_file(write(tmp_path, lines(joined(separator, rows))))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "no grid"),
        ("Dear reader, there is nothing here.\nSorry, really.\n", "holds no grid of letters"),
        (lines(ROWS[0] + ROWS[1], ROWS[2:]), "line 1: .*22 cells"),
        (lines([row[: 9 - at] for at, row in enumerate(ROWS)]), "differ in length"),
        (lines("QXZJ", "JZXQVW", ROWS), "line 2: .*differ in length"),
        (lines(ROWS[:8], "TVAN"), "line 9: .*4 cells"),
        (lines(ROWS[:4], "KVU", ROWS[5:]), "line 5: .*3 cells"),
        (lines(ROWS[:7], "MPIYB", "TVA"), "line 8"),
        (lines(between("", [*ROWS[:8], "TVANSESTGO"])), "line 18"),
        (lines(joined(",")[:8], "T,V,A,N,S,E,S,T,G,O"), "line 9: .*10 cells"),
        (lines(SPACED[0], "Page 1", "Animals", SPACED[1:]), "line 4: .*between its rows"),
        (lines(SPACED[0], "", SPACED[1:]), "line 1: .*a title or the first row"),
        (lines(SPACED[:8], "", SPACED[8][:-2]), "line 10"),
        (lines(ROWS[:8], "tvansestgo"), "line 9"),
        (lines(SPACED[:3], ROWS[3], SPACED[4:]), "line 4"),
        (lines(SPACED[:8], ROWS[8]), "line 9"),
        (lines(joined(",")[:8], SPACED[8]), "line 9: .*not separated like"),
        (lines("10 11", SPACED), "line 1: .*10 by 11.* 9 rows and 11 columns"),
        (
            lines(numbered("{} {}", SPACED[:4]), numbered("{} {}", SPACED[5:], 6)),
            "line 5: row 6 follows row 4",
        ),
        (lines(SPACED, "", SPACED[::-1]), "line 11: .*Several puzzles"),
        (lines(ROWS, "", [row[::-1].replace("T", "Z") for row in ROWS]), "line 11: .*Several puzzles"),
        (lines("Puzzle 1", SPACED, WORDS, "", "Puzzle 2", "A B C", "D E F"), "line 20: .*Several puzzles"),
        *(
            (
                lines([row + gap + row[::-1] for row in joined(separator)]),
                "line 1: .*column 11. Several puzzles",
            )
            for separator, gap in [("", "  "), (" ", "    "), (" ", " | "), (" ", "\t"), (",", ",,")]
        ),
        (lines([f"{row}   {row}" for row in SPACED[:6]], SPACED[6:]), "line 1: .*Several puzzles"),
        (lines(ROWS).replace("I", "|"), "line 8: .*letter I"),
        (json.dumps([{"grid": ROWS}, {"grid": ROWS[::-1]}]), "Several puzzles"),
        (json.dumps([CELLS, CELLS[::-1]]), "Several puzzles"),
        ('[["A", "B"],\n ["C"],\n ["D", "E"]]', "line 2: .*1 cell"),
        ('[["A", "B"],\n ["C", "D"]', "line 1: .*never closed"),
        ("[" * 5000, "nested too deeply"),
        ("a" + "\u0301\u0316" * 5000, "combining marks"),
        (lines(WORDS), "list of words"),
    ],
    ids=lambda value: value[-25:],
)
def test_doubt_is_an_error(text, message, tmp_path):
    with pytest.raises(InputError, match=r"puzzle\.txt.*" + message):
        Grid.from_file(write(tmp_path, text))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (LAYOUTS["frame in line with the cells"], "line 1: the # marks are read as a frame"),
        ("1 7 7 0\n2 5 9 4\n", "line 1: the first column is read as cells"),
    ],
)
def test_a_judgement_gets_a_note(text, says):
    with notes() as told:
        Grid.parse(text)
    assert [says in note for note in told] == [True]


def test_skipped_lines_are_named_and_a_clean_file_is_silent(tmp_path):
    with notes() as told:
        for name in ("spaced", "unspaced", "size", "box", "numbers", "json", "python"):
            Grid.from_file(write(tmp_path, LAYOUTS[name]))
        assert told == []
        Grid.from_file(write(tmp_path, lines("Animals", "", SPACED, "", "By me", "Page 1")))
    assert told == [f"{tmp_path / 'puzzle.txt'}: skipped lines 1, 13-14 (the first is 'Animals')"]


@pytest.mark.parametrize(
    ("separator", "letters"),
    [("", "ABCDEFG"), (" ", "ABCDEFG"), ("", "ЖЕБДЗГА"), (",", "ЖЕБДЗГА"), (" ", ["Qu", *"ABCDEF"])],
)
@pytest.mark.parametrize(("head", "tail"), [("", ""), ("Title\n400 700\n", "\n\n"), ("", "\nCAT\n")])
def test_large_grids_read_like_small_ones(separator, letters, head, tail, tmp_path):
    kinds = [(list(letters[shift:]) + list(letters[:shift])) * 100 for shift in range(1, 5)]
    rows = kinds * 100
    path = write(tmp_path, head + lines([separator.join(row) for row in rows]) + tail)
    assert Grid.from_file(path) == Grid(rows)


def test_a_large_file_of_separators_alone(tmp_path):
    with pytest.raises(InputError, match="no grid"):
        Grid.from_file(write(tmp_path, "," * 100 + "\n" + ",\n" * 140_000))


def test_a_short_row_in_a_large_grid(tmp_path):
    rows = ["XYZ" * 300] * 400
    rows[250] = rows[250][1:]
    with pytest.raises(InputError, match="line 251: this row has 899 cells"):
        Grid.from_file(write(tmp_path, lines(rows)))
