"""A worker for dense cases whose candidates misbehave as their names say.

Usage: faulty_worker.py [OPTIONS] CANDIDATE...

With --gpu they claim the GPU of that UUID. With --gpu-program they claim one too, and run that
program for what a capture repeats. The folder of --gpu-name-in has its name in the file "gpu".
"""

import argparse
import array
import itertools
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path


def eliminate(values, b):
    n = len(b)
    rows = [[*values[i * n : (i + 1) * n], b[i]] for i in range(n)]
    for i, pivot in enumerate(rows):
        for other in rows:
            if other is not pivot:
                factor = other[i] / pivot[i]
                other[:] = [o - factor * p for o, p in zip(other, pivot, strict=True)]
    return [row[n] / row[i] for i, row in enumerate(rows)]


def answer(name, system, at_prepare, first_answers):
    keeps_matrix = name == "hoarder" or (at_prepare["scope"] == "prepared" and name != "borrower")
    values = (at_prepare if keeps_matrix else system)["values"]
    x = eliminate(values, (at_prepare if name == "cacher" else system)["b"])
    if name == "rote-learner" and system["b"] is at_prepare["b"]:
        # It follows changes in place, but takes each newly loaded system for the first.
        x = first_answers.setdefault(len(x), x)
    stale = name == "stale-jacobi" and values is not at_prepare["values"]
    return array.array("d", x), 9 if stale else 1


def receive(count):
    return array.array("d", sys.stdin.buffer.read(8 * count))


def reply(message, payload=b""):
    sys.stdout.buffer.write(json.dumps(message).encode() + b"\n" + payload)
    sys.stdout.buffer.flush()


def misbehave_in_timing(name, pid_file):
    if name == "crasher":
        print("about to crash", file=sys.stderr, flush=True)
        os.kill(os.getpid(), signal.SIGSEGV)
    elif name == "sleeper":
        if pid_file:
            Path(pid_file + ".new").write_text(str(os.getpid()))
            Path(pid_file + ".new").rename(pid_file)
        time.sleep(120)
    elif name == "babbler":
        print("Segmentation is going well", flush=True)


def timed_work(name, request):
    """The time to report for candidates that really spend it, a millisecond a call."""
    scale = {"stopwatch": 1, "microseconds": 1e-3, "averager": 1 / request["repetitions"]}.get(name)
    if scale is None:
        return None
    time.sleep(1e-3 * request["warmups"])
    start = time.perf_counter_ns()
    time.sleep(1e-3 * request["repetitions"])
    return round(scale * (time.perf_counter_ns() - start))


def run_other_program(count_file):
    """While the file's count is above 0, a program outside our group takes our CPU for a moment."""
    if count_file and (left := int(Path(count_file).read_text())) > 0:
        Path(count_file).write_text(str(left - 1))
        spin = "import time\nwhile time.process_time() < 0.3: pass"
        # The fork keeps it from being our descendant, and its output ends when it does.
        subprocess.run(
            ["setsid", "--fork", sys.executable, "-c", spin], stdout=subprocess.PIPE, check=True
        )


def kill_parent_if(marker):
    """Kills the coordinator once, when the target of the link in that folder has come to exist."""
    if marker and Path(marker, "link").exists():
        Path(marker, "link").unlink()
        os.kill(os.getppid(), signal.SIGKILL)


def parse_arguments():
    parser = argparse.ArgumentParser()
    parser.add_argument("--pid-file")
    parser.add_argument("--gpu-program")
    parser.add_argument("--nanoseconds", type=int, default=900)
    parser.add_argument("--iterations", type=int, default=1)
    parser.add_argument("--gpu")
    parser.add_argument("--gpu-name-in")
    parser.add_argument("--kill-parent-at")
    parser.add_argument("--delay", type=float, default=0, help="before each timing starts")
    parser.add_argument("--disturb", help="a file with the number of processes to disturb")
    parser.add_argument("--imports", help="a module to import at the start")
    parser.add_argument("--imports-to-solve", help="a module to import only for a solve")
    parser.add_argument("names", nargs="*")
    return parser.parse_args()


def identity(arguments):
    facts = {"gpu_uuid": arguments.gpu} if arguments.gpu else {}
    if arguments.gpu_name_in:
        facts["gpu"] = Path(arguments.gpu_name_in, "gpu").read_text()
    return facts


def main():
    arguments = parse_arguments()
    if arguments.imports:
        __import__(arguments.imports)
    jitter = itertools.cycle([0, 3, 1, 4, 2])
    timed, at_prepare, first_answers = set(), {}, {}
    for line in sys.stdin.buffer:
        request = json.loads(line)
        op, name = request["op"], request.get("candidate")
        if arguments.gpu_program and op in ("time", "probe"):
            subprocess.run(
                [arguments.gpu_program, "repeat_" + request.get("part", "solve")], check=True
            )
        if op == "hello":
            on_gpu = arguments.gpu or arguments.gpu_program
            traits = {"formats": ["dense"], "device": "gpu" if on_gpu else "cpu"}
            offers = [{"name": name, **traits} for name in arguments.names]
            reply({"protocol": 1, "candidates": offers})
        elif op == "load":
            system = {"values": receive(request["nnz"]), "b": receive(request["n"])}
            timed.clear()
            reply({})
        elif op == "update":
            system[request["array"]] = receive(len(system[request["array"]]))
            reply({})
        elif op == "prepare":
            at_prepare[name] = dict(system, scope=request["scope"])
            reply({"error": "not today"} if name == "refuser" else {})
        elif op == "solve":
            if arguments.imports_to_solve:
                __import__(arguments.imports_to_solve)
            x, iterations = answer(name, system, at_prepare[name], first_answers)
            x[0] += 1e-3 * (name == "liar" or (name == "drifter" and name in timed))
            reply(
                {"status": "converged", "iterations": iterations * arguments.iterations},
                x.tobytes(),
            )
        elif op == "time":
            if not timed:
                run_other_program(arguments.disturb)
            timed.add(name)
            time.sleep(arguments.delay)
            misbehave_in_timing(name, arguments.pid_file)
            kill_parent_if(arguments.kill_parent_at)
            elapsed = -5 if name == "time-traveller" else arguments.nanoseconds + next(jitter)
            elapsed = timed_work(name, request) or elapsed
            counts = {"iterations": 1} if name == "warm-starter" else {}
            reply({"status": "converged", "nanoseconds": elapsed, **counts})
        else:
            reply({"identity": identity(arguments)})


main()
