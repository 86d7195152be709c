"""A Hunspell `.aff` file: its settings, and which of its affixes fit a word."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from wordsolver.errors import InputError, quoted

Flags: TypeAlias = frozenset[bytes]

_ENCODINGS = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}

# With these, `sheep's`, `l'abri` and the `Arbeits-` of a compound would become words. In Ukrainian
# and Belarusian, an apostrophe is part of the spelling.
_ELISION = re.compile("[^\u0400-\u04ff]*['’][^\u0400-\u04ff]*")
_HYPHEN = re.compile("[-\u2010\u2011]")

_COMPOUND_FLAGS = (b"COMPOUNDFLAG", b"COMPOUNDBEGIN", b"COMPOUNDMIDDLE", b"COMPOUNDEND", b"COMPOUNDLAST")


class Affixes(NamedTuple):
    """Affixes that fit the same word in the same way, and differ only in their text."""

    strip: int  # letters to take off first
    flags: Flags  # for the affixes that may follow
    crosses: bool  # whether it may be used with an affix at the word's other end
    texts: list[str]


class _Rule(NamedTuple):
    condition: list[tuple[str, bool]]  # from the word's edge inwards: some letters, and whether it needs one
    strip: int
    flags: Flags
    crosses: bool
    text: str


class _State(dict[str, "_State"]):
    """What is known of one flag's rules after some letters from a word's edge, keyed by the next letter.

    States are made when first needed. A word then costs a few look-ups, however many rules there are.
    """

    def __init__(self, rules: list[_Rule], depth: int = 0) -> None:
        self._rules, self._depth = rules, depth
        groups: dict[tuple[int, Flags, bool], list[str]] = {}
        for rule in rules:
            if len(rule.condition) <= depth:
                groups.setdefault((rule.strip, rule.flags, rule.crosses), []).append(rule.text)
        self.fitting = [Affixes(*way, texts) for way, texts in groups.items()]
        self.is_final = all(len(rule.condition) <= depth for rule in rules)

    def __missing__(self, letter: str) -> "_State":
        at = self._depth
        alive = [
            rule
            for rule in self._rules
            if len(rule.condition) <= at or (letter in rule.condition[at][0]) == rule.condition[at][1]
        ]
        self[letter] = state = _State(alive, at + 1)
        return state


class AffixTable:
    """All the prefixes, or all the suffixes."""

    def __init__(self, rules: dict[bytes, list[_Rule]]) -> None:
        self._starts = {flag: _State(of_flag) for flag, of_flag in rules.items()}
        self._by_flags: dict[Flags, list[_State]] = {}
        self.reach = max((len(rule.condition) for some in rules.values() for rule in some), default=0)

    def starts(self, flags: Flags) -> list[_State]:
        """Empty if none of these flags is for an affix of this table."""
        if flags not in self._by_flags:
            self._by_flags[flags] = [self._starts[flag] for flag in sorted(flags) if flag in self._starts]
        return self._by_flags[flags]

    def fitting(self, letters: str, flags: Flags) -> list[Affixes]:
        """The affixes of these flags that fit a word, whose letters are given from its edge inwards."""
        found = []
        for state in self.starts(flags):
            for letter in letters:
                if state.is_final:
                    break
                state = state[letter]
            found += state.fitting
        return found


class AffixFile:
    """The file is read as bytes, since a flag may be any byte, even in a file that is otherwise UTF-8."""

    def __init__(self, name: str, data: bytes, default_encoding: str) -> None:
        self._name = name
        self._lines: dict[bytes, list[tuple[int, list[bytes]]]] = {}
        for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
            if fields := line.split():
                self._lines.setdefault(fields[0], []).append((number, fields[1:]))
        self.encoding = self._encoding() or default_encoding
        self._flag_kind = self._setting(b"FLAG").upper()
        self._aliases = [fields[0] for _, fields in self._lines.get(b"AF", [])[1:] if fields]
        self._known_flags: dict[bytes, Flags] = {b"": frozenset()}
        self.ignored = self._text(self._setting(b"IGNORE"))
        self.conversions = [
            (self._text(fields[0]), self._text(fields[1]))
            for _, fields in self._lines.get(b"OCONV", [])
            if len(fields) > 1
        ]
        self.needs_affix = self._setting(b"NEEDAFFIX") or self._setting(b"PSEUDOROOT")
        self.only_in_compounds = self._setting(b"ONLYINCOMPOUND")
        self.forbidden, self.circumfix = self._setting(b"FORBIDDENWORD"), self._setting(b"CIRCUMFIX")
        self.pronouns: set[str] = set()  # each suffix such as `-me`, without its hyphen
        self.prefixes, self.suffixes = AffixTable(self._rules(b"PFX")), AffixTable(self._rules(b"SFX"))

    def has(self, *keywords: bytes) -> bool:
        return any(keyword in self._lines for keyword in keywords)

    def flags(self, field: bytes) -> Flags:
        """The flags that stand after a slash."""
        if field not in self._known_flags:
            is_alias = field.isdigit() and len(field) < 9 and 0 < int(field) <= len(self._aliases)
            self._known_flags[field] = frozenset(
                self._split(self._aliases[int(field) - 1] if is_alias else field)
            )
        return self._known_flags[field]

    def compound_flags(self) -> Flags:
        """The flags that let a stem be part of a compound, as it is or with an affix."""
        direct = {self._setting(keyword) for keyword in _COMPOUND_FLAGS} - {b""}
        for _, fields in self._lines.get(b"COMPOUNDRULE", [])[1:]:
            rule = b"".join(fields[:1])
            direct.update(re.findall(rb"\((.+?)\)", rule) or self._split(rule.translate(None, b"*?")))
        through_affix = (
            flag
            for kind in ((b"PFX", b"SFX") if direct else ())
            for flag, _, (_, affix, _) in self._affix_lines(kind)
            if not direct.isdisjoint(self.flags(affix.partition(b"/")[2]))
        )
        return frozenset([*direct, *through_affix])

    def _split(self, flags: bytes) -> Iterable[bytes]:
        if self._flag_kind == b"NUM":
            return flags.split(b",")
        if self._flag_kind == b"UTF-8":
            return [flag.encode() for flag in flags.decode(errors="replace")]
        width = 2 if self._flag_kind == b"LONG" else 1
        return [flags[at : at + width] for at in range(0, len(flags), width)]

    def _setting(self, keyword: bytes) -> bytes:
        return next((fields[0] for _, fields in self._lines.get(keyword, []) if fields), b"")

    def _encoding(self) -> str | None:
        if not (name := self._setting(b"SET").decode("latin-1").lower()):
            return None
        try:
            b"a".decode(encoding := _ENCODINGS.get(name, name))
        except (LookupError, ValueError):
            line = self._lines[b"SET"][0][0]
            raise InputError(f"{self._name}, line {line}: {quoted(name)} is not a known encoding") from None
        return encoding

    def _text(self, field: bytes) -> str:
        return field.decode(self.encoding, "replace")

    def _rules(self, kind: bytes) -> dict[bytes, list[_Rule]]:
        rules: dict[bytes, list[_Rule]] = {}
        for flag, crosses, (strip, affix, condition) in self._affix_lines(kind):
            added, _, continuation = affix.partition(b"/")
            stripped, text = ("" if field == b"0" else self._text(field) for field in (strip, added))
            flags, inwards = self.flags(continuation), 1 if kind == b"PFX" else -1
            if self.only_in_compounds in flags or _ELISION.fullmatch(text) or text[::inwards][:1] == "-":
                continue
            # A suffix that adds a hyphen adds a second word, as the pronoun in Portuguese `ama-me`.
            if kind == b"SFX" and len(_HYPHEN.findall(text)) > len(_HYPHEN.findall(stripped)):
                if _HYPHEN.match(text):
                    self.pronouns.add(text[1:])
                continue
            needs = _condition(stripped[::inwards], _places(self._text(condition))[::inwards])
            rule = _Rule(needs, len(stripped), flags, crosses, text)
            rules.setdefault(next(iter(self._split(flag))), []).append(rule)
        return rules

    def _affix_lines(self, kind: bytes) -> Iterator[tuple[bytes, bool, list[bytes]]]:
        """A flag has a heading, `SFX flag Y count`, and then rules: `SFX flag strip affix condition`."""
        crosses: dict[bytes, bool] = {}
        for number, fields in self._lines.get(kind, []):
            if len(fields) > 2 and fields[1] in (b"Y", b"N") and fields[2].isdigit() and fields[2] != b"0":
                crosses[fields[0]] = fields[1] == b"Y"
            elif len(fields) > 2:
                yield fields[0], crosses.get(fields[0], False), [*fields, b"."][1:4]
            else:
                raise InputError(f"{self._name}, line {number}: this {kind.decode()} rule is cut short")


def _places(condition: str) -> list[tuple[str, bool]]:
    """`[^aeiou]y` as a list of what each place takes."""
    return [
        ("", False) if letter == "." else (letter or letters, not negated)
        for negated, letters, letter in re.findall(r"\[(\^?)([^]]*)\]|(.)", condition)
    ]


def _condition(stripped: str, places: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """A word must also have the letters that are stripped, whether or not the condition says so."""
    needs = [(letter, True) for letter in stripped]
    for at, (letter, (letters, wanted)) in enumerate(zip(stripped, places, strict=False)):
        if (letter in letters) != wanted:
            needs[at] = ("", True)
    return needs + places[len(stripped) :]
