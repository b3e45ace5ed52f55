"""Two workers against one, as the median of five runs: `python benchmarks/workers.py [--games 2000]`.

The times are of the whole `simulate` command, its start included. It needs two idle cores.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time

RUNS = 5
TARGET = 1.5


def simulate(scenario, games, seed, workers):
    """The time taken, and the results."""
    options = ["--games", games, "--seed", seed, "--workers", workers, "--json"]
    began = time.perf_counter()
    answer = subprocess.check_output(
        [sys.executable, "-m", "weathergage.cli", "simulate", scenario, *map(str, options)]
    )
    return time.perf_counter() - began, json.loads(answer) | {"seconds": None}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="broken-coast-standard")
    parser.add_argument("--games", type=int, default=2000)
    asked = parser.parse_args()
    gains = []
    for seed in range(1, RUNS + 1):
        (one, alone), (two, shared) = (
            simulate(asked.scenario, asked.games, seed, workers) for workers in (1, 2)
        )
        if alone != shared:
            sys.exit(f"seed {seed}: two workers gave other results than one")
        gains.append(one / two)
        print(f"seed {seed}: one worker {one:.2f} s, two {two:.2f} s: {one / two:.2f} times", flush=True)
    median = statistics.median(gains)
    print(f"median: {median:.2f} times; the target of {TARGET} is {'met' if median >= TARGET else 'missed'}")


if __name__ == "__main__":
    main()
