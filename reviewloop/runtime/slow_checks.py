"""Runs the slow checks: programs, endpoints, the entailment model and plug-ins."""

import json
import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import IO, Any

from reviewloop.engine.checks.base import SlowCheck, reports_of
from reviewloop.engine.checks.claims import ClaimsGrounded
from reviewloop.engine.checks.outside import Command, Http, read_answer
from reviewloop.engine.errors import BadInput, CheckError, suggest
from reviewloop.engine.grounding.entailed import entailed
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding, Report, Result
from reviewloop.engine.reviews.review import decide, enough_of
from reviewloop.engine.rubrics.rubric import Criterion
from reviewloop.runtime.config import Program, current_config
from reviewloop.runtime.endpoints import MAX_ANSWER_BYTES, CallFailed, call_endpoint
from reviewloop.runtime.entailment import entailments
from reviewloop.runtime.outbound import AddressPolicy

# A program may run what a model wrote, so it gets none of the server's keys.
_INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "SYSTEMROOT")

SlowChecker = Callable[[Criterion, Facts, str], Result]


def run_slow_check(criterion: Criterion, facts: Facts, draft: str) -> Result:
    def find() -> Sequence[Report]:
        match check := criterion.check:
            case Command():
                return _ask_program(check.name, _question(facts, draft))
            case Http():
                return _ask_endpoint(check.name, _question(facts, draft))
            case ClaimsGrounded():  # no time limit, since it may have to fetch its model, or wait its turn
                seen = Draft(draft, facts).seen
                return list(map(seen.placed, entailed(seen, check.sources, entailments)))
        assert isinstance(check, SlowCheck)
        return _find_in_time(check, Draft(draft, facts))

    return decide(criterion, find)


def _find_in_time(check: SlowCheck, draft: Draft) -> list[Report]:
    """A thread cannot be killed, so one that overruns is left to end by itself."""
    found: Future[list[Report]] = Future()

    def find() -> None:
        try:
            found.set_result(list(enough_of(reports_of(check, draft))))
        except Exception as error:
            found.set_exception(error)

    threading.Thread(target=find, daemon=True).start()
    if not wait([found], check.TIMEOUT_S).done:
        raise CheckError(f"the check took more than {check.TIMEOUT_S:g} seconds")
    return found.result()


def _question(facts: Facts, draft: str) -> dict[str, Any]:
    return {"input": facts.input, "draft": draft} | ({"files": facts.attached} if facts.files else {})


def _ask_endpoint(name: str, question: dict[str, Any]) -> list[Finding]:
    try:
        # Only the configuration file chooses this address, and such services are mostly internal.
        answer = call_endpoint(name, question, AddressPolicy(anywhere=True))
    except (BadInput, CallFailed) as error:
        raise CheckError(str(error)) from None
    return read_answer(answer, question["draft"])


def _ask_program(name: str, question: dict[str, Any]) -> list[Finding]:
    programs = current_config().programs
    if not (program := programs.get(name)):
        raise CheckError(f'REVIEWLOOP_CONFIG names no program "{name}"{suggest(name, programs)}')
    given = question["draft"] if program.plain else json.dumps(question, default=str)
    status, output, errors = _run(program, given.encode())
    said = (output + errors).decode(errors="replace").strip()[-4000:]
    if program.plain and status in (0, 1):
        return [Finding(said or f"{name} failed", "Mend what it reports.")] if status else []
    if status:
        raise CheckError(f"{name} exited with status {status}: {said[-300:]}")
    return read_answer(output, question["draft"])


def _run(program: Program, question: bytes) -> tuple[int, bytes, bytes]:
    # Files, not pipes: a child that outlives the program cannot hold them open, nor fill our memory.
    with (
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        given.write(question)
        given.seek(0)
        env = {name: os.environ[name] for name in _INHERITED if name in os.environ} | program.env
        try:
            process = subprocess.Popen(
                program.command,
                stdin=given,
                stdout=output,
                stderr=errors,
                env=env,
                cwd=current_config().folder,
                start_new_session=True,
            )
        except OSError as error:
            raise CheckError(f"cannot start {program.command[0]}: {error.strerror}") from None
        try:
            return process.wait(program.timeout_s), _written(output), _written(errors)
        except subprocess.TimeoutExpired:
            raise CheckError(f"{program.command[0]} took more than {program.timeout_s:g} seconds") from None
        finally:
            with suppress(OSError, AttributeError):  # Windows has no process groups
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()


def _written(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read(MAX_ANSWER_BYTES)
