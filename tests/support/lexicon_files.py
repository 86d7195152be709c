"""Compiled lexicons as docs/compiled-lexicon.md describes them, without the package's help."""

import itertools
import struct
from pathlib import Path

HEADER = struct.Struct("<8sIIQIIIII4B")

VERSION_1, VERSION_2, VERSION_3 = (
    bytes.fromhex((Path(__file__).parents[1] / f"fixtures/version{number}.lex.hex").read_text())
    for number in (1, 2, 3)
)


def sections(data):
    """Each section's offset, by name, and the size of the file."""
    label, _, options, symbols, nodes, words, text = HEADER.unpack_from(data)[2:9]
    sizes = {
        "symbols": 4 * symbols,
        "nodes": 8 * nodes,
        "word_of": 4 * nodes,
        "starts": 4 * (words + 1),
        "order": 4 * words,
        "lengths": 2 * words,
        "text": text,
        "grades": words if options & 4 else 0,
        "label": label,
        "ranks": 4 * words if options & 8 else 0,
        "uncapitalised": -(-words // 8) if options & 16 else 0,
        "definition_starts": 4 * (words + 1) if options & 32 else 0,
    }
    last = (
        HEADER.size + sum(-(-size // 8) * 8 for size in sizes.values()) - sizes["definition_starts"] % 8 - 4
    )
    sizes["definitions"] = struct.unpack_from("<I", data, last)[0] if options & 32 else 0
    offsets = itertools.accumulate((-(-size // 8) * 8 for size in sizes.values()), initial=HEADER.size)
    return dict(zip([*sizes, "end"], offsets, strict=True))


def sealed(data):
    """The same bytes with a checksum that fits them."""
    values = struct.unpack_from(f"<{len(data) // 4 - 6}I", data, 24)
    totals = list(itertools.accumulate(values, initial=HEADER.unpack_from(data)[2]))[1:]
    checksum = (sum(totals) + (totals[-1] << 32)) % 2**64
    return bytes(data[:16]) + struct.pack("<Q", checksum) + bytes(data[24:])


def source(entries, is_dictionary=False):
    """What `merged` takes, for entries that are each a word, its rank or 0, and its definition."""
    from wordsolver.model.compiling import Source, batch_with

    return Source(None, [batch_with(entries)], is_dictionary)


def use_in_every_way(lexicon):
    """Send each walker and kernel through a lexicon, and return how many words they found."""
    import wordsolver

    letters = [*"otersdfxquizα", "β", "ψ", "山", "羊", "qu", "er"]
    small, large = ([[letters[(r * 7 + c) % 19] for c in range(n)] for r in range(n)] for n in (6, 9))
    small[0][:5] = large[0][:5] = "otter"
    wild = [["?", "t", "?"], ["?", "?", "x"]]
    game = wordsolver.Rules(min_length=1, wrap=True)
    found = [word for word in lexicon if word in lexicon]
    found += [(lexicon.rank(word), lexicon.definition(word)) for word in lexicon]
    shaped = [lexicon - ["otters"], lexicon.where(pattern="*x", names=False), lexicon.where(test=str.islower)]
    shaped += [
        lexicon | ["newt"],
        lexicon & lexicon,
        lexicon.where(commonest=3) if lexicon.rank("quiz") else [],
    ]
    found += [entry for part in shaped for entry in wordsolver.solve_boggle(small, part, rules=game)]
    for board in small, large, wild:
        matches = wordsolver.find_words(board, lexicon, wrap=True)
        found += [*matches, *matches.answers(), *matches.missing(), *matches.leftover()]
        found += wordsolver.solve_boggle(board, lexicon, rules=game)
        found += wordsolver.score_boards([board], lexicon, rules=game)
    return len(found)
