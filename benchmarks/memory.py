"""The peak memory of a study's largest process: `python benchmarks/memory.py [--games 2000 20000]`.

Linux and macOS only. Anything after `--` replaces the study, such as `-- lab prices tora`.
"""

import argparse
import os
import subprocess
import sys
import tempfile

LIMIT = 300  # MB
BYTES = 1 if sys.platform == "darwin" else 1024  # in each unit of ru_maxrss


def peak(study, games, workers):
    """The system keeps the highest figure for a process and all the workers that it has waited for."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--games", str(games), "--workers", str(workers), "--out", folder]
        command = [sys.executable, "-m", "weathergage.cli", *study, *options]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the study failed")
    return usage.ru_maxrss * BYTES / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", nargs="*", default=["simulate", "broken-coast-standard"])
    parser.add_argument("--games", type=int, nargs="+", default=[2000, 20_000])
    parser.add_argument("--workers", type=int, default=2)
    asked = parser.parse_args()
    for games in asked.games:
        most = peak(asked.study, games, asked.workers)
        print(f"{games:7,} games: {most:.0f} MB, {'under' if most < LIMIT else 'over'} {LIMIT}", flush=True)


if __name__ == "__main__":
    main()
