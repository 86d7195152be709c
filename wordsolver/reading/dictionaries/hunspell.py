"""Every word of a Hunspell dictionary: the stems of a `.dic`, with the affixes of the `.aff` beside it."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from wordsolver.errors import LimitError
from wordsolver.feedback import note
from wordsolver.limits import MAX_WORDS
from wordsolver.reading.decoding import is_utf8
from wordsolver.reading.dictionaries.affixes import Affixes, AffixFile, Flags
from wordsolver.reading.files import File

Stem: TypeAlias = tuple[str, Flags]
Forms: TypeAlias = tuple[str, Sequence[str]]  # the start that some words share, and their endings

# A stem, its flags, and perhaps remarks after a tab or in the form ` po:noun`.
_ENTRY = re.compile(rb"((?>[^/\t\\ ]++|\\/?| (?!..:))++)(?:/(\S*))?")
_SAMPLE_STEMS = 2000
_FORMS_IN_CHUNK = 1 << 12
_BARE = ("",)

# A dictionary relies on compounding if this share of its stems can be joined. English ones join only
# numbers, which are 0.03% of the stems. Norwegian ones join 2% or more, and German ones over 30%.
_JOINING_SHARE = 0.01
_GERMAN_NAME = re.compile(r"(?i)(de|german|deutsch)[-_.]")
_GERMAN_WORDS = {"und", "nicht", "Geburt"}
_GERMAN_COMPOUNDS = ("Bahnhof", "Geburtstag")


def affix_path(file: File) -> str | None:
    """The `.aff` beside a `.dic`, if there is one."""
    named = re.fullmatch(r"(?is)(.*)\.dic(\.gz)?", file.path or "")
    beside = [named[1] + end for end in (".aff", ".AFF", ".aff.gz")] if named else []
    return next(filter(os.path.isfile, beside), None)


def read_stems(file: File) -> Iterator[str]:
    """What can be had of a `.dic` that has no `.aff`."""
    note(
        f"{file.name} is a Hunspell dictionary with no .aff file of the same name beside it, "
        "so only its stems are used, without their plurals and other forms"
    )
    affixes = AffixFile("", b"", "utf-8")
    stems = _stems(file.name, "".join(file.text()).encode(), affixes)
    return _chunks(((stem, _BARE) for stem, _ in stems), affixes, set())


def read_forms(file: File, affix_file: File) -> Iterator[str]:
    """The words of a `.dic`, in pieces with one a line."""
    listed, rules = file.data(), affix_file.data()
    affixes = AffixFile(
        affix_file.name, rules, file.encoding or ("utf-8" if is_utf8(listed + rules) else "latin-1")
    )
    stems = list(_stems(file.name, listed, affixes))
    _check_count(file.name, stems, affixes)
    _note_compounds(file.name, stems, affixes)
    if affixes.has(b"COMPLEXPREFIXES"):
        note(f"{file.name} also allows two prefixes on a word; only forms with one are used")

    if affixes.pronouns:  # some verbs are listed with their pronoun, as `queixar-se`
        stems = [s for s in stems if not (s[0].partition("-")[2] in affixes.pronouns and s[0].islower())]
    allowed = [stem for stem in stems if affixes.forbidden not in stem[1]]
    banned = [stem for stem in stems if affixes.forbidden in stem[1]]
    # A forbidden stem takes its forms with it, but for those that are stems themselves.
    forbidden = {start + end for start, ends in _all_forms(banned, affixes) for end in ends}
    forbidden.difference_update(word for word, _ in allowed)
    forbidden.update(word for word, _ in banned)
    return _chunks(_all_forms(allowed, affixes), affixes, forbidden)


def _stems(name: str, data: bytes, affixes: AffixFile) -> Iterator[Stem]:
    bad_lines = []
    for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
        entry = _ENTRY.match(line)
        if not entry or line[0] in b" #" or (number == 1 and line.split()[0].isdigit()):
            continue
        try:
            word = entry[1].decode(affixes.encoding).rstrip().replace("\\/", "/")
        except UnicodeError:
            bad_lines.append(number)
            continue
        if word and word[0] != "-" != word[-1]:  # not a piece of a compound
            yield word, affixes.flags(entry[2] or b"")
    if bad_lines:
        others = f", and {len(bad_lines) - 1:,} more like it" if bad_lines[1:] else ""
        cause = f"which is not {affixes.encoding} text"
        note(f"{name}: skipped line {bad_lines[0]}, {cause}{others}", "skipped", bad_lines[0])


def _check_count(name: str, stems: Sequence[Stem], affixes: AffixFile) -> None:
    """Refuse at once a dictionary whose sample shows it to be past the limit."""
    step, count = len(stems) // _SAMPLE_STEMS + 1, 0
    for _, ends in _all_forms(stems[::step], affixes):
        count += len(ends) * step
        if count > MAX_WORDS:
            raise LimitError(
                f"{name}: its affixes make more than {MAX_WORDS:,} words. Use a plain list of the "
                "language's words, or copy the .dic away from its .aff to use the stems alone"
            )


def _note_compounds(name: str, stems: Sequence[Stem], affixes: AffixFile) -> None:
    """Warn of a dictionary that leaves compounds to the spelling checker, which joins stems as it goes."""
    joining = affixes.compound_flags()
    if not joining or sum(not joining.isdisjoint(flags) for _, flags in stems) <= _JOINING_SHARE * len(stems):
        return
    words = {word for word, flags in stems if affixes.only_in_compounds not in flags}
    examples, instead = "", "a plain list of the language's words"
    if _GERMAN_NAME.match(os.path.basename(name)) or words >= _GERMAN_WORDS:
        instead = "a plain list, such as /usr/share/dict/ngerman from Debian's package wngerman,"
        if lacking := [word for word in _GERMAN_COMPOUNDS if word not in words]:
            examples = f", such as {' and '.join(lacking)}"
    note(
        f"{name} lacks many compound words{examples}: it lets a spelling checker join words "
        f"freely, and only the compounds that it lists can be found. Use {instead} instead"
    )


def _chunks(forms: Iterable[Forms], affixes: AffixFile, forbidden: set[str]) -> Iterator[str]:
    remaining = iter(forms)
    while groups := [start + f"\n{start}".join(ends) for start, ends in islice(remaining, _FORMS_IN_CHUNK)]:
        text = "\n".join(groups) + "\n"
        if forbidden:
            text = "\n".join([word for word in text.split("\n") if word not in forbidden])
        for written, meant in [*((mark, "") for mark in affixes.ignored), *affixes.conversions]:
            text = text.replace(written, meant)
        yield text


def _all_forms(stems: Iterable[Stem], affixes: AffixFile) -> Iterator[Forms]:
    for stem, flags in stems:
        if affixes.only_in_compounds in flags:
            continue
        if affixes.needs_affix not in flags:
            yield stem, _BARE
        if takes_prefix := affixes.prefixes.starts(flags):
            yield from _with_prefix(stem, flags, affixes)
        for start, suffixes in _suffixed(stem, flags, affixes) if flags else ():
            _, more_flags, crosses, texts = suffixes
            if not more_flags or more_flags.isdisjoint((affixes.needs_affix, affixes.circumfix)):
                yield start, texts
            if crosses and (takes_prefix or more_flags):
                yield from _with_both(start, suffixes, flags | more_flags if more_flags else flags, affixes)


def _suffixed(stem: str, flags: Flags, affixes: AffixFile) -> Iterator[tuple[str, Affixes]]:
    """Each way to end a stem with a suffix, or with two if the first one's flags allow a second."""
    table = affixes.suffixes
    for first in table.fitting(stem[::-1], flags):
        start = stem[: len(stem) - first.strip]
        if not start and not affixes.has(b"FULLSTRIP"):
            continue
        yield start, first
        for word in (
            [start + text for text in first.texts] if first.flags and table.starts(first.flags) else ()
        ):
            for second in table.fitting(word[::-1], first.flags):
                both = (first.flags | second.flags) - {affixes.needs_affix}
                crosses = first.crosses and second.crosses
                yield word[: len(word) - second.strip], Affixes(0, both, crosses, second.texts)


def _with_prefix(stem: str, flags: Flags, affixes: AffixFile) -> Iterator[Forms]:
    """The stem with a prefix, and then with the suffixes that only this prefix allows."""
    for prefixes in affixes.prefixes.fitting(stem, flags):
        if prefixes.strip == len(stem) and not affixes.has(b"FULLSTRIP"):
            continue
        for text in prefixes.texts:
            word = text + stem[prefixes.strip :]
            if affixes.needs_affix not in prefixes.flags:
                yield word, _BARE
            if prefixes.flags and prefixes.crosses:
                for start, suffixes in _suffixed(word, prefixes.flags - flags, affixes):
                    if _go_together(prefixes, suffixes, affixes):
                        yield start, suffixes.texts


def _with_both(start: str, suffixes: Affixes, flags: Flags, affixes: AffixFile) -> Iterator[Forms]:
    # Only a very short start leaves it to the suffix whether a prefix fits.
    is_long = len(start) >= affixes.prefixes.reach
    for word, ends in [(start, suffixes.texts)] if is_long else [(start + t, _BARE) for t in suffixes.texts]:
        for prefixes in affixes.prefixes.fitting(word, flags):
            if _go_together(prefixes, suffixes, affixes):
                for text in prefixes.texts:
                    yield text + word[prefixes.strip :], ends


def _go_together(prefixes: Affixes, suffixes: Affixes, affixes: AffixFile) -> bool:
    """A circumfix needs its other half, and two affixes that each need another do not serve each other."""
    return (
        prefixes.crosses
        and suffixes.crosses
        and (affixes.circumfix in prefixes.flags) == (affixes.circumfix in suffixes.flags)
        and not (affixes.needs_affix in prefixes.flags and affixes.needs_affix in suffixes.flags)
    )
