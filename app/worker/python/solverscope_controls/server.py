from __future__ import annotations

import gc
import hashlib
import json
import math
import os
import sys
import time
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any, BinaryIO

from .catalogue import CONTROLS
from .identity import process_identity
from .model import Framework, Message, Options, Point, Problem, Runner, UnavailableError

PROTOCOL_VERSION = 1
REPETITION_RANGE = "repetition"


class Server:
    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self._requests = requests
        self._replies = replies
        self._frameworks: dict[str, Framework] = {}
        self._unavailable: dict[str, str] = {}
        self._runners: dict[str, Runner] = {}
        self._problem: Problem | None = None
        self._outgoing = b""

    def serve(self) -> None:
        """Answers requests until the coordinator closes the channel."""
        handlers = {
            "hello": self._hello,
            "load": self._load,
            "prepare": self._prepare,
            "solve": self._solve,
            "time": self._time,
            "probe": self._probe,
            "update": self._update,
            "identify": self._identify,
        }
        for line in self._requests:
            self._outgoing = b""
            try:
                request = json.loads(line)
                if request["op"] not in handlers:
                    raise UnavailableError(f"unknown op '{request['op']}'")
                framework = self._frameworks.get(request.get("candidate"))
                with framework.running() if framework else nullcontext():
                    reply = handlers[request["op"]](request)
            except UnavailableError as error:
                reply = {"error": str(error)}
            except Exception as error:  # It costs this one result; the coordinator goes on.
                reply = {"error": f"{type(error).__name__}: {error}"}
            self._replies.write(json.dumps(reply).encode() + b"\n" + self._outgoing)
            self._replies.flush()

    def _hello(self, request: Message) -> Message:
        candidates = []
        for control in CONTROLS:
            if request["candidates"] is None or control.name in request["candidates"]:
                try:
                    framework = control.open(request["threads"], request["device"])
                    self._frameworks[control.name] = framework
                except UnavailableError as error:
                    self._unavailable[control.name] = str(error)
                candidates.append(control.describe(self._unavailable.get(control.name)))
        # The imports made a great many objects; no collection inside a timing should visit them.
        gc.freeze()
        return {"protocol": PROTOCOL_VERSION, "candidates": candidates}

    def _read_into(self, array: Any) -> memoryview:
        view: memoryview = array.view("u1").data
        if self._requests.readinto(view) != len(view):  # type: ignore[attr-defined]
            raise EOFError("the problem's bytes end early")
        return view

    def _loaded(self) -> Problem:
        if self._problem is None:
            raise UnavailableError("no problem is loaded")
        return self._problem

    def _load(self, request: Message) -> Message:
        import numpy as np

        self._runners.clear()
        self._problem = None
        digest = hashlib.sha256()

        def receive(count: int, dtype: str) -> Any:
            array = np.empty(count, dtype)
            digest.update(self._read_into(array))
            return array

        n, nnz, csr = request["n"], request["nnz"], request["format"] == "csr"
        self._problem = Problem(
            n=n,
            values=receive(nnz, "<f8"),
            b=receive(n, "<f8"),
            x0=receive(n, "<f8") if request["has_x0"] else None,
            row_starts=receive(n + 1, "<i4") if csr else None,
            columns=receive(nnz, "<i4") if csr else None,
        )
        return {"sha256": digest.hexdigest()}

    def _prepare(self, request: Message) -> Message:
        name = request["candidate"]
        if name in self._unavailable:
            raise UnavailableError(self._unavailable[name])
        self._runners.pop(name, None)
        options = Options.from_message(request["options"])
        framework = self._frameworks[name]
        self._runners[name] = framework.prepare(self._loaded(), request["scope"], options)
        return {}

    def _solve(self, request: Message) -> Message:
        history: list[Point] = []
        runner = self._runners[request["candidate"]]
        work, x = runner.solve(history if request.get("history") else None)
        self._outgoing = x.tobytes()
        points = [
            {**point._asdict(), "norm": point.norm if math.isfinite(point.norm) else None}
            for point in history
        ]
        return {**work._asdict(), "history": points}

    def _time(self, request: Message) -> Message:
        framework = self._frameworks[request["candidate"]]
        runner = self._runners[request["candidate"]]
        call = runner.call
        ranges, repetitions = request["ranges"], range(request["repetitions"])
        for _ in range(request["warmups"]):
            call()
        framework.fence()
        start = time.perf_counter_ns()
        for _ in repetitions:
            if ranges:
                with framework.marked(REPETITION_RANGE):
                    work = runner.marked_call(framework.marked)
            else:
                work = call()
        framework.fence()
        return {"nanoseconds": time.perf_counter_ns() - start, **work._asdict()}

    def _probe(self, request: Message) -> Message:
        framework = self._frameworks[request["candidate"]]
        runner = self._runners[request["candidate"]]
        for _ in range(request["warmups"]):
            runner.probe(request["part"])
        framework.fence()
        for _ in range(request["repetitions"]):
            with framework.marked(REPETITION_RANGE):
                runner.probe(request["part"])
        framework.fence()
        return {}

    def _update(self, request: Message) -> Message:
        problem = self._loaded()
        self._read_into(problem.b if request["array"] == "b" else problem.values)
        for runner in self._runners.values():
            runner.overwrite(problem)
        return {}

    def _identify(self, _request: Message) -> Message:
        identity = process_identity()
        for framework in self._frameworks.values():
            identity.update(framework.identity())
        return {"identity": identity}


def preload(cpus: str, *names: str) -> None:
    """Imports the candidates' frameworks on any of the CPUs, then goes back to its own."""
    pinned = os.sched_getaffinity(0)
    os.sched_setaffinity(0, map(int, cpus.split(",")))
    for control in CONTROLS:
        if control.name in names:
            with suppress(UnavailableError):  # The greeting tries again, and reports it.
                control.load()
    for thread in Path("/proc/self/task").iterdir():
        with suppress(ProcessLookupError):
            os.sched_setaffinity(int(thread.name), pinned)


def main() -> None:
    # Replies get a descriptor of their own, so that a library that prints cannot garble them.
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        if len(sys.argv) > 1:
            preload(*sys.argv[1:])
        Server(sys.stdin.buffer, replies).serve()
