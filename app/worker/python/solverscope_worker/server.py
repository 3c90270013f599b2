from __future__ import annotations

import gc
import hashlib
import importlib
import json
import math
import os
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from . import memory
from .identity import process_identity
from .model import Framework, Message, Offer, Options, Point, Problem, Runner, UnavailableError

PROTOCOL_VERSION = 1
REPETITION_RANGE = "repetition"


def _error_text(error: BaseException) -> str:
    """Names the last line of the user's own code that ran, or else of any code but ours."""
    root = Path(__file__).parent.parent
    ours = (
        f"{root}/solverscope_",
        f"{root}/function_worker",
        f"{root}/worker.py",
        "<frozen",
        str(Path(importlib.__file__).parent),
    )
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
    installed = (sys.prefix + "/lib", sys.base_prefix + "/lib")
    own = [frame for frame in theirs if not frame.filename.startswith(installed)] or theirs
    place = f"{own[-1].filename}:{own[-1].lineno}: " if own else ""
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: SyntaxError: {error.msg}"
    return f"{place}{type(error).__name__}: {error}"


class Server:
    def __init__(
        self, requests: BinaryIO, replies: BinaryIO, offers: Callable[[], Sequence[Offer]]
    ) -> None:
        """`offers` is called in the greeting, so that its errors reach the coordinator."""
        self._requests = requests
        self._replies = replies
        self._offers = offers
        self._described: dict[str, Message] = {}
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
            "tolerance": self._tolerance,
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
            except (Exception, SystemExit) as error:  # It costs this one result.
                reply = {"error": _error_text(error)}
            self._replies.write(json.dumps(reply).encode() + b"\n" + self._outgoing)
            self._replies.flush()

    def _hello(self, request: Message) -> Message:
        candidates = []
        for offer in self._offers():
            if request["candidates"] is None or offer.name in request["candidates"]:
                try:
                    self._frameworks[offer.name] = offer.open(request["threads"], request["device"])
                except UnavailableError as error:
                    self._unavailable[offer.name] = str(error)
                self._described[offer.name] = offer.describe()
                unavailable = self._unavailable.get(offer.name)
                candidates.append({**self._described[offer.name], "unavailable": unavailable})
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
        options = Options.from_request(request)
        described = self._described[name]
        offered = described.get("preconditioners", ["none", "jacobi"])
        if options.preconditioner not in offered:
            raise UnavailableError(f"this solver's preconditioners are {' and '.join(offered)}")
        if described.get("own_process"):
            memory.volunteer_for_oom_kill()
        runner = self._frameworks[name].prepare(self._loaded(), request["scope"], options)
        reply = {}
        if request["scope"] == "prepared":
            nanoseconds = self._time_set_up(name, runner)
            if described.get("setup") == "timed":
                reply["setup_nanoseconds"] = nanoseconds
        self._runners[name] = runner
        return reply | runner.describe()

    def _time_set_up(self, name: str, runner: Runner) -> int:
        framework = self._frameworks[name]
        framework.fence()
        start = time.perf_counter_ns()
        runner.set_up()
        framework.fence()
        return time.perf_counter_ns() - start

    def _tolerance(self, request: Message) -> Message:
        self._runners[request["candidate"]].set_tolerances(request["rtol"], request["atol"])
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
        alone = self._described[request["candidate"]].get("own_process")
        peak = memory.peak_bytes() if alone else None
        return {**work._asdict(), "history": points, "peak_bytes": peak}

    def _time(self, request: Message) -> Message:
        framework = self._frameworks[request["candidate"]]
        runner = self._runners[request["candidate"]]
        if request.get("phase") == "setup":
            times = []
            for _ in range(request["warmups"] + request["repetitions"]):
                runner.tear_down()
                times.append(self._time_set_up(request["candidate"], runner))
            return {"nanoseconds": sum(times[request["warmups"] :]), "status": None}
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


def serve_offers(
    offers: Callable[[], Sequence[Offer]], before: Callable[[], None] | None = None
) -> None:
    """Answers the coordinator on stdin and stdout, which no other code can then read or garble."""
    with (
        os.fdopen(os.dup(0), "rb") as requests,
        os.fdopen(os.dup(1), "wb") as replies,
        Path(os.devnull).open("rb") as nothing,
    ):
        os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        if before:
            before()
        Server(requests, replies, offers).serve()
