"""Runs `command` and `http` checks."""

import json
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO, Any, TypeVar

from reviewloop.engine.checks.base import OutsideCheck
from reviewloop.engine.checks.outside import Command, read_answer
from reviewloop.engine.errors import CheckError, suggest
from reviewloop.engine.results import Finding, Result
from reviewloop.engine.review import decide
from reviewloop.engine.rubric import Criterion
from reviewloop.runtime.config import Endpoint, Program, current_config
from reviewloop.runtime.llm.account import shared_tls

MAX_ANSWER_BYTES = 1024 * 1024
# A program may run what a model wrote, so it gets none of the server's keys.
_INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "SYSTEMROOT")

Named = TypeVar("Named")


# Takes a criterion, the input and the draft.
OutsideChecker = Callable[[Criterion, dict[str, Any], str], Result]


def check_outside(criterion: Criterion, input: dict[str, Any], draft: str) -> Result:
    assert isinstance(criterion.check, OutsideCheck)
    return decide(criterion, partial(outside_findings, criterion.check, input, draft))


def outside_findings(check: OutsideCheck, input: dict[str, Any], draft: str) -> list[Finding]:
    config, question = current_config(), json.dumps({"input": input, "draft": draft}, default=str).encode()
    if not isinstance(check, Command):
        return read_answer(_post(_named("endpoint", check.name, config.endpoints), question), draft)
    program = _named("program", check.name, config.programs)
    status, output, errors = _run(program, draft.encode() if program.plain else question)
    said = (output + errors).decode(errors="replace").strip()[-4000:]
    if program.plain and status in (0, 1):
        return [Finding(said or f"{check.name} failed", "Mend what it reports.")] if status else []
    if status:
        raise CheckError(f"{check.name} exited with status {status}: {said[-300:]}")
    return read_answer(output, draft)


def _named(kind: str, name: str, configured: dict[str, Named]) -> Named:
    if name not in configured:
        raise CheckError(f'REVIEWLOOP_CONFIG names no {kind} "{name}"{suggest(name, configured)}')
    return configured[name]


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


def _post(endpoint: Endpoint, question: bytes) -> bytes:
    import httpx2

    deadline, answer = time.monotonic() + endpoint.timeout_s, bytearray()
    headers = {"content-type": "application/json", **endpoint.headers}
    try:
        with httpx2.stream(
            "POST",
            str(endpoint.url),
            content=question,
            headers=headers,
            timeout=endpoint.timeout_s,
            verify=shared_tls(),
        ) as response:
            if not response.is_success:
                raise CheckError(f"the endpoint answered {response.status_code}")
            for chunk in response.iter_bytes():
                answer += chunk
                if len(answer) > MAX_ANSWER_BYTES:
                    raise CheckError("the endpoint's answer is larger than 1 MB")
                if time.monotonic() > deadline:
                    raise httpx2.ReadTimeout("")
    except httpx2.TimeoutException:
        raise CheckError(f"the endpoint took more than {endpoint.timeout_s:g} seconds") from None
    except httpx2.HTTPError as error:
        raise CheckError(f"the endpoint cannot be reached: {error}") from None
    return bytes(answer)
