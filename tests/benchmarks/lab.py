"""Frame rate, key latency, CPU and memory of `cryptotui lab`, on a pseudo-terminal.

python tests/benchmarks/lab.py [--seconds N] [--size 140x40] [--rounds N] [FILE]

Linux only: CPU time and memory come from /proc.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pexpect

FASTEST = 6
"""Presses of + from the first speed to the last."""
KEY_INTERVAL = 0.31
# This title changes on every frame.
FRAME = re.compile(rb"Proposal ([\d,]+)")


def usage(pid):
    """CPU seconds, and resident megabytes."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def output(lab, seconds, until=None):
    """What the lab writes in so many seconds, or until it has written `until`."""
    end, written = time.perf_counter() + seconds, b""
    while (left := end - time.perf_counter()) > 0 and not (until and until in written):
        try:
            written += lab.read_nonblocking(1 << 16, left)
        except pexpect.TIMEOUT:
            break
    return written


def measure(lab, name, seconds):
    """Turn the temperature up and down, and time each key until its new value is drawn."""
    (cpu, memory), began = usage(lab.pid), time.perf_counter()
    frames, latencies = 0, []
    while time.perf_counter() - began < seconds:
        for key, shown in (("\x1b[A", b"1.25  "), ("\x1b[B", b"m1  ")):
            lab.send(key)
            sent = time.perf_counter()
            written = output(lab, 2, until=shown)
            latencies.append(1000 * (time.perf_counter() - sent))
            frames += len(set(FRAME.findall(written + output(lab, KEY_INTERVAL))))
    elapsed, (cpu_after, memory_after) = time.perf_counter() - began, usage(lab.pid)
    print(
        f"{name:12} {frames / elapsed:5.1f} frames/s   "
        f"key: median {statistics.median(latencies):3.0f} ms, "
        f"95% {statistics.quantiles(latencies, n=20, method='inclusive')[-1]:3.0f} ms, "
        f"worst {max(latencies):3.0f} ms   "
        f"CPU {(cpu_after - cpu) / elapsed:4.0%}   {memory:.0f} -> {memory_after:.0f} MB",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="*")
    parser.add_argument("--size", default="140x40")
    parser.add_argument("--seconds", type=float, default=10, help="for each speed")
    parser.add_argument("--rounds", type=int, default=1, help="at the top speed")
    given = parser.parse_args()
    columns, rows = map(int, given.size.split("x"))
    with tempfile.TemporaryDirectory() as data:
        env = os.environ | {"CRYPTOTUI_DATA": data, "TERM": "xterm", "COLORTERM": "truecolor"}
        began = time.perf_counter()
        arguments = ["-m", "cryptotui", "lab", *given.file]
        lab = pexpect.spawn(sys.executable, arguments, env=env, dimensions=(rows, columns))
        lab.delaybeforesend = None
        try:
            for name, shown in (
                ("first frame", b"Loading"),
                ("chain ready", b"reads it"),
                ("both engines", b"default engine"),
            ):
                output(lab, 120, until=shown)
                print(f"{name:12} {time.perf_counter() - began:5.2f} s")
            cpu = usage(lab.pid)[0]
            output(lab, 2)
            print(f"{'paused':12} CPU {(usage(lab.pid)[0] - cpu) / 2:.0%}")
            lab.send(" ")
            measure(lab, "100/s", given.seconds)
            lab.send("+" * FASTEST)
            for _ in range(given.rounds):
                measure(lab, "100,000/s", given.seconds)
        finally:
            lab.close(force=True)


if __name__ == "__main__":
    main()
