"""Every board that reaches a score."""

import time
from collections.abc import Iterator

from wordsolver.boggle.proof.proving import prove
from wordsolver.boggle.proof.result import Proof
from wordsolver.errors import Remedy, TimeLimitError
from wordsolver.feedback import note
from wordsolver.jobs.games import executor_for, rules_for
from wordsolver.jobs.report import Report, Unfinished
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import dictionary
from wordsolver.model.notation import board_string
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.labels import counted
from wordsolver.rendering.records import Fields, Record, Table


def run(request: Request) -> list[Report]:
    lexicon, rules = dictionary(request), rules_for(request)
    with executor_for(request) as executor:
        started = time.monotonic()
        proof = prove(
            request.shape or (4, 4),
            lexicon,
            at_least=request.at_least,
            letters=None if request.letters is None else request.letters.replace("/", " ").split(),
            rules=rules,
            time_limit=request.time_limit,
            threads=request.threads,
            executor=executor,
            checkpoint=request.checkpoint,
        )
    if proof.complete:
        return [ProofReport(proof)]
    if request.checkpoint is None:
        keep = Remedy("checkpoint", None, "to be able to go on from a stop")
        note("The proof is not complete.", "unfinished", remedies=(keep,))
    elif proof.done:
        note("The proof is not complete; the same command goes on from its checkpoint.", "unfinished")
    if request.time_limit is None or time.monotonic() - started < request.time_limit:
        raise Unfinished(ProofReport(proof), KeyboardInterrupt())
    raise Unfinished(
        ProofReport(proof), TimeLimitError(f"the time limit of {request.time_limit:g} s is over")
    )


class ProofReport(Report):
    def __init__(self, proof: Proof) -> None:
        self.proof = proof

    def text(self) -> Iterator[str]:
        for record in self._records():
            yield f"{printable(record['board'])}\t{record['score']}\n"
        yield self._verdict() + "\n"

    def json(self) -> Fields:
        proof = self.proof
        state = [("complete", proof.complete), ("done", proof.done), ("at_least", proof.at_least)]
        return Fields([*state, ("boards", self._records())])

    def table(self) -> Table:
        return Table(("board", "score"), self._records())

    def _records(self) -> Iterator[Record]:
        return ({"board": board_string(each.board), "score": each.score} for each in self.proof.boards)

    def _verdict(self) -> str:
        boards, at_least = self.proof.boards, self.proof.at_least
        if at_least is None:
            return "Not proved: it was stopped before it began."
        found = f"{counted(len(boards), 'board')} with {counted(at_least, 'point')} or more"
        if not self.proof.complete:
            share = "under 0.1%" if self.proof.done < 0.001 else f"{min(self.proof.done, 0.999):.1%}"
            return f"Not proved: {share} of the search is done, and has found {found}."
        if not boards:
            return f"Proved: no board has {counted(at_least, 'point')} or more."
        verb = "is" if len(boards) == 1 else "are"
        return f"Proved: there {verb} exactly {found}. The best has {boards[0].score:,}."
