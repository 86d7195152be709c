"""The plainest possible solvers, which share no code with the package. A grid is a list of rows of cells."""

import functools
import re
import unicodedata

DIRECTIONS = {
    "horizontal_right": (0, 1),
    "horizontal_left": (0, -1),
    "vertical_down": (1, 0),
    "vertical_up": (-1, 0),
    "diagonal_down_right": (1, 1),
    "diagonal_down_left": (1, -1),
    "diagonal_up_right": (-1, 1),
    "diagonal_up_left": (-1, -1),
}


@functools.cache
def fold(text):
    return unicodedata.normalize("NFC", re.sub(r"[ \-'.]", "", text).casefold())


def listed(words):
    """Each word's letters and its spelling, in list order."""
    spellings = {}
    for word in words:
        if fold(word):
            spellings.setdefault(fold(word), []).append(word.strip())
    return {
        letters: next((word for word in found if not re.search(r"[ \-'.]", word)), found[0])
        for letters, found in spellings.items()
    }


def prefixes_of(words):
    return {word[:end] for word in words for end in range(1, len(word) + 1)}


def occurrences(grid, words, directions=DIRECTIONS, wrap=False, min_length=1, both_ends=False):
    """(word, direction, cells) for each occurrence, in the public order."""
    rows, cols, words = len(grid), len(grid[0]), listed(words)
    prefixes, seen, found = prefixes_of(words), set(), []
    for start in ((row, col) for row in range(rows) for col in range(cols)):
        for name, (down, right) in DIRECTIONS.items():
            (row, col), cells, letters = start, (), ""
            while name in directions and 0 <= row < rows and 0 <= col < cols and (row, col) not in cells:
                cells, letters = (*cells, (row, col)), letters + fold(grid[row][col])
                if grid[row][col] in "#_." or letters not in prefixes:
                    break
                key = letters, min(cells, cells[::-1])
                if letters in words and len(letters) >= min_length and (both_ends or key not in seen):
                    seen.add(key)
                    found.append((words[letters], name, cells))
                row, col = row + down, col + right
                if wrap:
                    row, col = row % rows, col % cols
    return found


def answers(found, words):
    def is_inside(cells):
        return any(set(cells) < set(other) for _, _, other in found)

    chosen = []
    for word in listed(words).values():
        own = [occurrence for occurrence in found if occurrence[0] == word]
        chosen += [occurrence for occurrence in own if not is_inside(occurrence[2])][:1] or own[:1]
    return chosen


def neighbours(grid, cell, rules):
    rows, cols = len(grid), len(grid[0])
    steps = [step for step in DIRECTIONS.values() if rules.diagonals or 0 in step]
    near = [(cell[0] + down, cell[1] + right) for down, right in steps]
    return {(r % rows, c % cols) for r, c in near if rules.wrap or (0 <= r < rows and 0 <= c < cols)}


def parts(cell):
    """A printed tile's letters, and its bonuses and value."""
    letters, *extras = cell.split(":")
    return letters, extras


def readings(face, rules, alphabet):
    if face in ("?", "*"):
        return alphabet
    if fold(face) == "q":
        return {"q": ["q"], "qu": ["qu"], "either": ["q", "qu"]}[rules.q]
    return [] if face in "#_." else [fold(face)]


def all_spellings(grid, words, rules):
    """Each word on the board, and every way to spell it, as each cell's letters in order."""
    words = listed(words)
    prefixes, next_letters, found = prefixes_of(words), {}, {}
    for prefix in prefixes:
        next_letters.setdefault(prefix[:-1], []).append(prefix[-1])
    near = {(r, c): neighbours(grid, (r, c), rules) for r in range(len(grid)) for c in range(len(grid[0]))}

    tiles = {(row, col): parts(grid[row][col])[0] for row, col in near}
    faces = {cell: tile.strip("-").split("|") for cell, tile in tiles.items()}
    spelled = {cell: [r for face in faces[cell] for r in readings(face, rules, [None])] for cell in near}
    inner = {cell: {other for other in near[cell] if not tiles[other].endswith("-")} for cell in near}
    onward = {cell: set() if tiles[cell].startswith("-") else inner[cell] for cell in near}

    def extend(letters, steps, cells):
        if letters in words and len(letters) >= rules.min_length:
            found.setdefault(words[letters], []).append(steps)
        for cell in cells.difference(steps) if letters in next_letters else ():
            for reading in next_letters[letters] if spelled[cell] == [None] else spelled[cell]:
                if letters + reading in prefixes:
                    extend(letters + reading, {**steps, cell: reading}, onward[cell])

    extend("", {}, set(near))
    return found


def all_paths(grid, words, rules):
    """Each word on the board, and every path that spells it."""
    return {
        word: {tuple(steps) for steps in ways} for word, ways in all_spellings(grid, words, rules).items()
    }


def points(word, rules):
    """For the word's length."""
    length, table = len(fold(word)), rules.points
    return table[min(length, len(table)) - 1] + rules.extra_per_letter * max(length - len(table), 0)


def merit(grid, word, steps, rules):
    """What orders a word's paths: most points, then fewest wildcards, then most gems."""
    total, times, wildcards, gems = 0, 1, 0, 0
    for (row, col), letters in steps.items():
        tile, extras = parts(grid[row][col])
        own = [int(extra) for extra in extras if extra.isdigit()]
        worth = own[0] if own else sum(dict(rules.values).get(letter, 0) for letter in letters)
        total += worth * (2 if "DL" in extras else 3 if "TL" in extras else 1)
        times *= 2 if "DW" in extras else 3 if "TW" in extras else 1
        wildcards += tile in ("?", "*")
        gems += "GEM" in extras
    percent = round(100 * rules.multipliers[min(len(fold(word)), len(rules.multipliers)) - 1])
    return points(word, rules) + (total * times * percent // 100 if rules.values else 0), -wildcards, gems


def best_paths(grid, words, rules):
    """Each word's points and its best paths, in the public order."""
    best, all_alike = {}, not rules.values and not any(set(cell) & set(":?*") for row in grid for cell in row)
    for word, ways in all_spellings(grid, words, rules).items():
        merits = (
            [(points(word, rules),)] * len(ways) if all_alike else [merit(grid, word, w, rules) for w in ways]
        )
        most = max(merits)
        best[word] = most[0], {tuple(steps) for steps, each in zip(ways, merits, strict=True) if each == most}
    return dict(sorted(best.items(), key=lambda item: (-item[1][0], fold(item[0]))))


def ranked(found, rules):
    return sorted(found, key=lambda word: (-points(word, rules), fold(word)))
