"""A passing call's time beside that of an older version.

python -m benchmarks.gateway.against_older BENCH_FOLDER OLDER_CHECKOUT
"""

import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import mean, median

from benchmarks.gateway.calls import RUBRIC, client_of, gateway_of, one_call
from benchmarks.service import cpu_s, served, stub

TURNS = 8
CALLS_EACH = 600  # which take long enough for the sweeper to work beside them
SETTLES_S = 2.5


def main(bench: Path, older: Path) -> None:
    """The two take turns, so that a change in the machine's speed falls on both."""
    taken: dict[str, list[float]] = {"older": [], "this": []}
    with stub(bench, 0) as model_url, ExitStack() as stack:
        sides = {
            name: stack.enter_context(served(model_url, 8, ("import_rubric", RUBRIC), checkout=checkout))
            for name, checkout in (("older", older), ("this", None))
        }
        cpu = dict.fromkeys(sides, 0.0)
        for turn in range(TURNS):
            for name, (api, server) in sorted(sides.items(), reverse=bool(turn % 2)):
                client = client_of(*gateway_of(api))
                one_call(client)
                cpu[name] -= cpu_s(server)
                taken[name] += [one_call(client) for _ in range(CALLS_EACH)]
                time.sleep(SETTLES_S)
                cpu[name] += cpu_s(server)
    for label, measure in (("median", median), ("mean", mean)):
        before, after = (1000 * measure(taken[name]) for name in sides)
        print(f"{label}: {before:.2f} ms, then {after / before:.3f} times that")
    print(f"the server's CPU, with its sweeper: {cpu['this'] / cpu['older']:.3f} times")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
