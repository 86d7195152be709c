"""Every argument, and the commands that take it. Each has the name of the job's option that it sets."""

from argparse import ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable
from typing import Any, NamedTuple

from wordsolver.rendering.file_types import INKS, MOST_PER_PAGE, PICTURES, PLAIN


def _count(least: int, most: int = 10**18) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not (text.isdecimal() and len(text) < 19 and least <= int(text) <= most):
            upper = "up" if most == 10**18 else f"to {most}"
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} {upper}")
        return int(text)

    return count


def _cell(text: str) -> tuple[int, int]:
    """It is typed from 1, and counted from 0."""
    row, comma, col = text.partition(",")
    if not comma or "," in col:
        raise ArgumentTypeError(f"{text!r} is not two numbers such as 2,3")
    return _count(1)(row.strip()) - 1, _count(1)(col.strip()) - 1


def _points(text: str) -> list[int]:
    return [_count(0)(part) for part in text.replace(",", " ").split()]


def _seed(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:
        return text


def _flag(help: str, **more: Any) -> dict[str, Any]:
    return {"action": "store_true", "help": help, **more}


def _number(help: str, least: int = 1, **more: Any) -> dict[str, Any]:
    return {"type": _count(least), "metavar": "N", "help": help, **more}


def _many(metavar: str, help: str, **more: Any) -> dict[str, Any]:
    return {"action": "append", "metavar": metavar, "help": f"{help} (repeatable)", **more}


# What follows `=` in a key tells apart arguments that share a name.
ARGUMENTS: dict[str, dict[str, Any]] = {
    "source": {"metavar": "GRID", "help": "the puzzle's file, picture or PDF, or - for standard input"},
    "source=any": {"metavar": "FILE", "help": "a puzzle's file, picture or PDF, or - for standard input"},
    "source=boards": {"metavar": "BOARDS", "help": "a file with one board a line, or - for standard input"},
    "listed": {
        "metavar": "WORDS",
        "nargs": "*",
        "help": "its word list, unless the puzzle holds one; or two or more words",
    },
    "board": {"metavar": "BOARD", "nargs": 1, "help": "a file, or a string such as pers/latg/sine/ters"},
    "board=rows": {
        "metavar": "BOARD",
        "nargs": "+",
        "help": "a file, a string such as pers/latg/sine/ters, or rows",
    },
    "lists": {
        "metavar": "LIST",
        "nargs": "*",
        "help": "a word list for each puzzle, or a folder of them; or the words themselves",
    },
    "guesses": {"metavar": "GUESS", "nargs": "+", "help": "the words to check"},
    "shape": {
        "metavar": "ROWSxCOLS",
        "help": "the board's shape: such as 4x4, donut or cross",
    },
    "words": {"metavar": "WORDS", "nargs": "+", "help": "the word lists to merge"},
    "-o,--output": {"metavar": "FILE", "required": True, "help": "the compiled file to write"},
    # The puzzle
    "--puzzle": _number("take only this puzzle of a book"),
    "--layout": {
        "metavar": "NAME",
        "help": "settles a file that could mean two things: rows, shape, titled, boards, lines or words",
    },
    "--strict": _flag("stop with an error if the file may have been misread"),
    "--encoding": {"metavar": "NAME", "help": "of the input, if not UTF-8, UTF-16 or Windows-1252"},
    "--bonus": _many("ROW,COL=TL", "put DL, TL, DW or TW on a cell", dest="bonuses"),
    # The word list
    "--words": _many("FILE", "a word list: text, Hunspell, .gz or compiled"),
    "--word": _many("WORD", "a word to find", dest="typed_words"),
    "--add": _many("FILE", "words to add to the list"),
    "--exclude": _many("FILE", "words to take out of the list"),
    "--common": _flag("keep to everyday English words"),
    "--commonest": _number("keep the N commonest words of a list that has counts"),
    "--no-names": _flag("drop the words that are listed only with a capital"),
    "--max-length": _number("the most letters in a word"),
    "--pattern": {"metavar": "TEXT", "help": "keep the words that fit: ? is one letter, and * any run"},
    "--define": _flag("show the list's definitions"),
    "--language": {"metavar": "CODE", "help": "match letters as this language's puzzles do, such as de"},
    "--ignore-accents": _flag("let e match é"),
    "--case-sensitive": _flag("tell a from A"),
    # Word searches
    "--all": _flag("list every occurrence, not one answer a word"),
    "--count": _flag("print only the number of occurrences", dest="count_only"),
    "--leftover": _flag("also print the letters that are in no answer"),
    "--guess": _number("with no list: the N words most likely to have been hidden", 0, nargs="?", const=0),
    "--snake": _flag("let words bend"),
    "--directions": {"metavar": "E,S,SE", "help": "the directions in which words may run (default: all)"},
    "--forbid": _many("FILE", "words that the grid must not spell"),
    "--rude": _flag("forbid a bundled list of rude words; an AI model chose them, and it may have gaps"),
    "--fix": {"metavar": "FILE", "help": "write the puzzle with its filler mended"},
    # The rules
    "--game": {"metavar": "NAME", "help": "such as classic or word-hunt"},
    "--min-length": _number("the fewest letters in a word"),
    "--q": {"choices": ("qu", "q", "either"), "help": "what a lone Q spells"},
    "--no-diagonals": {"action": "store_false", "dest": "diagonals", "help": "step in four ways only"},
    "--wrap": _flag("go on at the opposite edge"),
    "--points": {
        "metavar": "0,0,1,2",
        "type": _points,
        "help": "the points for a word of 1, 2, 3... letters",
    },
    "--extra-per-letter": _number("more points for each letter past that table (0 after --points)", 0),
    "--values": {"metavar": "aeio=1,q=8", "help": "score a word by its letters' values"},
    # Games
    "--through": _many("ROW,COL", "only words that can use this cell", type=_cell),
    "--from": {
        "metavar": "ROW,COL",
        "type": _cell,
        "dest": "starting_at",
        "help": "only words that can start at this cell",
    },
    "--counts": _flag("count the words of each length, and those that can start at and use each cell"),
    "--top": _number("list only the N best words", 0),
    "--swaps": _number("let a word change up to N letters, as in SpellCast", 0),
    "--count=answers": _number("how many answers there are, with the spangram"),
    "--count=boards": _number("how many boards to roll (default: 1)", 0),
    "--dice": {
        "metavar": "NAME",
        "help": "classic, vintage, big, super-big, letters, or a file with a die a line",
    },
    "--shape": {
        "metavar": "ROWSxCOLS",
        "help": "the board's shape: such as 5x5, donut or cross",
    },
    "--seed": {
        "metavar": "SEED",
        "type": _seed,
        "help": "a number or a text; the same seed gives the same result",
    },
    "--min-words": _number("the fewest words that a board may have", 0),
    "--max-words": _number("the most words that a board may have", 0),
    "--include": _many("WORD", "a word that must be on the board"),
    "--restarts": _number("how many random boards to start from; more take longer and find better ones"),
    "--start": {"metavar": "BOARD", "help": "begin from this board, and give none that is worse"},
    "--at-least": _number("the score that a board must reach (default: what optimize finds)", 0),
    "--letters": {
        "metavar": "TEXT",
        "help": "for each cell, the letters that it may hold, as in 'st aeiou/lnr e'",
    },
    "--checkpoint": {"metavar": "FILE", "help": "keep the progress here, and go on from it"},
    "--survey": _flag("add each board's word count and longest word, and count the boards with each word"),
    "--frequency": {"metavar": "FILE", "help": "survey, and write each word's count: .txt, .json or .csv"},
    # Making puzzles
    "--layout=list": {
        "metavar": "NAME",
        "help": "lines keeps each line of a list whole, and words splits it at spaces",
    },
    "--word=hidden": _many("WORD", "a word to hide", dest="typed_words"),
    "--shape=outline": {
        "metavar": "SHAPE",
        "help": "such as 15x15, heart or 15x15:heart, or a file with a drawing",
    },
    "--level": {"metavar": "NAME", "help": "easy, medium (the default) or hard"},
    "--directions=made": {
        "metavar": "E,S,SE",
        "help": "the directions in which words may run, in place of the level's",
    },
    "--count=words": _number("take N words of each list, at random"),
    "--count=made": _number("how many boards to make (default: 1)"),
    "--message": _many("TEXT", "for the leftover letters to spell: one for all lists, or one each"),
    "--title": _many("TEXT", "the puzzle's title: one for all lists, or one each"),
    "--spangram": _many("WORD", "the word that spans the board: one for all lists, or one each"),
    "--forbid=made": _many("FILE", "words that the grid must not spell, in place of the rude ones"),
    "--rude=made": {
        "action": BooleanOptionalAction,
        "help": "forbid the bundled rude words, or not (default: yes, without --forbid). "
        "They are English, an AI model chose them, and there may be gaps",
    },
    "--allow": _many("WORD", "take this word off the forbidden ones"),
    # The work and the output
    "--time-limit": {"metavar": "SECONDS", "type": float, "help": "stop after this long"},
    "--threads": _number("default: all cores, when the job is large"),
    "--dask": {"metavar": "ADDRESS", "help": "run on the Dask cluster with this scheduler"},
    "--format": {"choices": ("text", "json", "csv"), "help": "of standard output"},
    "--save": _many("FILE", "also write a file: .txt, .json or .csv"),
    "--save=picture": _many("FILE", "also write a file: .txt, .json, .csv, .html, .pdf, .svg, .png or .jpg"),
    # A PDF's pages
    "--paper": {"metavar": "SIZE", "help": "of a PDF: a4 (the default), letter, 6x9, 148x210mm and so on"},
    "--margin": {"metavar": "LENGTH", "help": "of a PDF: inches, or as in 12mm or 36pt (default: 0.5)"},
    "--gutter": {
        "metavar": "LENGTH",
        "help": "more margin on a PDF's bound side (default: 0, or with keys, by the page count)",
    },
    "--large-print": _flag("set all of a PDF's text in 16 pt or more"),
    "--ink": {
        "metavar": "INK",
        "choices": INKS,
        "type": str.lower,
        "help": "of a PDF: colour (the default), or black: no grey and no transparency",
    },
    "--with-puzzles": _flag("put the unsolved puzzles before their keys in a PDF, as make always does"),
    "--per-page": {"type": _count(1, MOST_PER_PAGE), "metavar": "N", "help": "puzzles on each page of a PDF"},
    "--hide-answers": _flag("a saved .html page opens with its answers hidden"),
    # The app
    "--port": {"type": _count(0, 65535), "metavar": "N", "help": "0 takes any free port"},
    "--host": {"metavar": "ADDRESS", "help": "listen here, for a phone on the same network; needs a token"},
    "--no-browser": _flag("do not open the page"),
    "shell": {
        "metavar": "SHELL",
        "choices": ("bash", "zsh", "fish", "tcsh"),
        "help": "bash, zsh, fish or tcsh",
    },
}

_CHANGES = "--add --exclude --common --commonest --no-names --max-length --pattern"
_LIST = f"{_CHANGES} --language --ignore-accents --case-sensitive --encoding"
_BOOK = "--puzzle --layout --strict"
_SOLVING = f"--words {_LIST} --threads --format"
_LINES = f"source listed --word {_BOOK} --directions --wrap --min-length {_SOLVING}"
_GAME = f"--game --min-length --q --no-diagonals --wrap --points --extra-per-letter --values {_SOLVING}"
_PAGES = "--paper --per-page --margin --gutter --large-print --ink --with-puzzles --hide-answers"
_PICTURES = f"--save=picture {_PAGES}"
_FORBIDDING = "--forbid=made --rude=made --allow"
_THEMES = "lists --word=hidden --words --layout=list --title"


class Grammar(NamedTuple):
    summary: str
    example: str
    arguments: str  # keys of `ARGUMENTS`

    @property
    def saved_formats(self) -> tuple[str, ...]:
        return PLAIN + PICTURES * ("--save=picture" in self.arguments)


COMMANDS = {
    "search": Grammar(
        "solve a word search",
        "search page.jpg --leftover --save solved.jpg",
        f"{_LINES} --all --count --leftover --guess --snake --no-diagonals --define {_PICTURES}",
    ),
    "read": Grammar(
        "show what a file or picture was understood to hold",
        "read page.jpg --save puzzle.txt",
        f"source=any listed --words {_BOOK} --game --language --encoding --format {_PICTURES}",
    ),
    "audit": Grammar(
        "find the faults of a word search before it is printed, and mend them",
        "audit book.txt --rude --fix mended.txt",
        f"{_LINES} --forbid --rude --fix --save {_PAGES}",
    ),
    "boggle": Grammar(
        "list every word on a board",
        "boggle pers/latg/sine/ters --top 10",
        "board=rows --through --from --top --counts --define --swaps --bonus --time-limit "
        f"{_BOOK} {_GAME} {_PICTURES}",
    ),
    "check": Grammar(
        "check guesses on a board",
        "check ilaw/bnge/iuao/asrl BINGO SINUS",
        f"board guesses --bonus --time-limit {_BOOK} {_GAME} --save",
    ),
    "strands": Grammar(
        "find the words that use every cell once",
        "strands screenshot.png --count 7",
        f"board=rows --count=answers --word --time-limit {_BOOK} {_SOLVING} {_PICTURES}",
    ),
    "score": Grammar(
        "score many boards, one a line",
        "score boards.txt --game big",
        f"source=boards --survey --frequency {_GAME} --dask --save",
    ),
    "roll": Grammar(
        "throw the dice",
        "roll --dice big --min-words 300 --count 5",
        "--dice --shape --seed --count=boards --min-words --max-words --include --forbid --rude "
        f"--time-limit {_GAME} --save",
    ),
    "make search": Grammar(
        "make a word search, or a book of them",
        "make search lists/ --level hard --save book.pdf --paper 6x9 --ink black",
        f"{_THEMES} --shape=outline --level --directions=made --count=words --message {_FORBIDDING} "
        f"--seed --time-limit --min-length {_LIST} --format {_PICTURES}",
    ),
    "make board": Grammar(
        "make a level for a game like Boggle",
        "make board --include lighthouse --min-words 300 --save level.json",
        f"--shape --include --min-words --max-words {_FORBIDDING} --count=made --seed --time-limit "
        f"{_GAME.replace('--threads', '')} {_PICTURES}",
    ),
    "make strands": Grammar(
        "make a Strands board from its words",
        "make strands pear plum lime --spangram orchards --shape 5x4",
        f"{_THEMES} --spangram --shape --count=made --seed --time-limit --language --ignore-accents "
        f"--encoding --format {_PICTURES}",
    ),
    "optimize": Grammar(
        "search for the highest-scoring board",
        "optimize 3x3 --seed 1 --top 10",
        f"shape --start --seed --restarts --time-limit --top {_GAME} --dask {_PICTURES}",
    ),
    "prove": Grammar(
        "list every board that reaches a score, and so prove the best",
        "prove 3x3 --at-least 500 --checkpoint proof.json",
        f"shape --at-least --letters --checkpoint --time-limit {_GAME} --dask --save",
    ),
    "compile": Grammar(
        "save word lists in a form that opens at once",
        "compile words.txt -o words.lex",
        f"words -o,--output --min-length {_LIST}",
    ),
    "serve": Grammar("open the app in a browser", "serve --port 8000", "--port --host --no-browser"),
    "completion": Grammar(
        "print a script that lets your shell complete options",
        "completion bash",
        "shell",
    ),
}
