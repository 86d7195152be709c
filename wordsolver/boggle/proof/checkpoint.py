"""A proof's ledger as a file. docs/background/proof.md describes the format."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from wordsolver.boggle.proof.boards import Boards
from wordsolver.boggle.proof.classes import Classes
from wordsolver.boggle.proof.ledger import Ledger
from wordsolver.errors import InputError
from wordsolver.model.lexicon import Lexicon, folding_of
from wordsolver.model.rules import length_points
from wordsolver.writing import check_writable, whole_file

FORMAT, VERSION = "wordsolver proof", 1

_NAMES = {"words": "word list", "shape": "shape", "rules": "set of rules", "letters": "choice of letters"}


class Checkpoint:
    def __init__(self, path: str | os.PathLike[str], boards: Boards, lexicon: Lexicon) -> None:
        self._path, self._question = os.fspath(path), _question(boards, lexicon)
        check_writable(self._path)

    def read(self, at_least: int | None) -> Ledger | None:
        """None if the proof has not begun. Without `at_least`, any score will do."""
        if not os.path.isfile(self._path) or not os.path.getsize(self._path):
            return None
        saved = self._checked_content()
        for key, name in _NAMES.items():
            if saved["question"][key] != self._question[key]:
                raise self._refusal(f"is the checkpoint of a proof for another {name}")
        if at_least not in (None, saved["at_least"]):
            raise self._refusal(
                f"is the checkpoint of a proof for a score of {saved['at_least']:,}, not {at_least:,}"
            )
        return Ledger(
            saved["at_least"],
            Classes(saved["groups"], saved["stride"]),
            saved["position"],
            {tuple(board_class): share for board_class, share in saved["unfinished"]},
            saved["scores"],
            saved["searched"],
        )

    def write(self, ledger: Ledger) -> None:
        content = {
            "format": FORMAT,
            "version": VERSION,
            "question": self._question,
            "at_least": ledger.at_least,
            "groups": ledger.classes.groups,
            "stride": ledger.classes.stride,
            "position": ledger.position,
            "unfinished": list(ledger.unfinished.items()),
            "scores": ledger.scores,
            "searched": ledger.searched,
        }
        with whole_file(self._path) as file:
            file.write(json.dumps(content | {"checksum": _digest(content)}).encode() + b"\n")

    def _checked_content(self) -> dict[str, Any]:
        try:
            saved = json.loads(Path(self._path).read_bytes())
        except (ValueError, RecursionError):
            saved = None
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise self._refusal("is not the checkpoint of a proof, or is damaged")
        if saved.get("version") != VERSION:
            raise InputError(
                f"{self._path} is a checkpoint of version {saved.get('version')!r}, and this wordsolver "
                f"reads version {VERSION}; upgrade it"
            )
        if saved.pop("checksum", None) != _digest(saved):
            raise self._refusal("was changed or damaged, so a proof that went on from it could be wrong")
        return saved

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"{self._path} {cause}; choose another file for the checkpoint")


def _question(boards: Boards, lexicon: Lexicon) -> dict[str, Any]:
    """All that decides the answer, but for the score. The order of the list does not, nor a game's name."""
    (rows, cols, cells), rules = boards.shape, boards.rules
    return {
        "words": _digest(sorted(map(folding_of(lexicon).letters, lexicon))),
        "shape": [rows, cols, list(cells)],
        "rules": {
            "min_length": rules.min_length,
            "points": length_points(rules)[1 : 2 * len(cells) + 1],
            "q": rules.q,
            "diagonals": rules.diagonals,
            "wrap": rules.wrap,
        },
        "letters": _digest([[sorted(letters) for letters in boards.letters], len(boards.symmetries)]),
    }


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
