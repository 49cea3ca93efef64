"""The CPU of the example invoice's checks, against another checkout's.

python -m benchmarks.invoice_cpu OTHER_CHECKOUT
"""

import subprocess
import sys
from pathlib import Path
from statistics import median

_ON_EACH_LINE = """
import sys, time
from benchmarks.checks import invoice_checks
work = invoice_checks()
for _ in sys.stdin:
    started = time.thread_time()
    [work() for _ in range(5)]
    print(time.thread_time() - started, flush=True)
"""


def one_turn(process: "subprocess.Popen[str]") -> float:
    assert process.stdin and process.stdout
    print(file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main(other: Path) -> None:
    pipe = subprocess.PIPE
    command = [sys.executable, "-c", _ON_EACH_LINE]
    both = [
        subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True)
        for folder in (other, Path(__file__).parents[1])
    ]
    turns = [list(map(one_turn, both)) for _ in range(400)]
    there, here = map(median, zip(*turns, strict=True))
    print(f"{here / there:.2f} times the other's CPU: {200 * here:.2f} ms against {200 * there:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
