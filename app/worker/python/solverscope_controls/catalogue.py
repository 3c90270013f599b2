"""The candidates of this worker. A framework is imported only when one of them is asked for."""

from __future__ import annotations

import importlib
from dataclasses import dataclass, field
from types import ModuleType

from solverscope_worker.model import Framework, Message, UnavailableError

_OUR_RECURRENCE = {"text": "our own CG recurrence in eager Python, not an official solver."}
_OWN_SOLVER = {
    "text": "the library's own solver and stopping rule. It manages its own workspace in every "
    "scope, and never restarts."
}
_CACHING_ALLOCATOR = {
    "text": "Torch's caching allocator makes no cudaMalloc, even in the api scope.",
    "scope": "api",
}
_PYAMG = {
    "own_process": True,
    "preconditioners": ["smoothed-aggregation", "ruge-stuben", "root-node"],
    "own_preconditioner": "smoothed-aggregation",
    "settings": [
        {
            "name": "threshold",
            "description": "The strength threshold; -1 is the method's own default",
            "default": "-1",
            "kind": "number",
            "min": -1,
            "max": 1,
        },
        {
            "name": "block-size",
            "description": "For aggregation, the unknowns of each node, such as 3 in elasticity",
            "default": "1",
            "kind": "integer",
            "min": 1,
            "max": 1000,
        },
    ],
    "suggestions": [{}, {"preconditioner": "ruge-stuben"}],
}


@dataclass(frozen=True)
class Control:
    name: str
    description: str
    device: str
    module: str
    framework: str
    caveats: list[dict[str, str]]
    algorithms: list[str] = field(default_factory=lambda: ["standard", "explicit"])
    scopes: list[str] = field(default_factory=lambda: ["api", "session", "prepared"])
    more: Message = field(default_factory=dict)  # Further fields of its description.

    def load(self) -> ModuleType:
        """Imports the framework, which touches no GPU."""
        try:
            return importlib.import_module(f".{self.module}", __package__)
        except ModuleNotFoundError as error:
            raise UnavailableError(
                f"this Python has no module '{error.name}'; install it with 'pip install "
                f"{error.name}', or name another interpreter with --python"
            ) from error
        except Exception as error:  # A broken installation raises anything at all.
            raise UnavailableError(f"its framework cannot be imported: {error}") from error

    def open(self, threads: int, device: int) -> Framework:
        framework: Framework = getattr(self.load(), self.framework)(threads, device)
        return framework

    def describe(self) -> Message:
        return {
            "name": self.name,
            "description": self.description,
            "device": self.device,
            "role": "control",
            "setup": "timed",
            "algorithms": self.algorithms,
            "scopes": self.scopes,
            "caveats": self.caveats,
            **self.more,
        }


CONTROLS = [
    Control(
        "numpy",
        "The policy in eager NumPy, with SciPy's product for CSR",
        "cpu",
        "numpy_control",
        "NumpyFramework",
        [_OUR_RECURRENCE],
    ),
    Control(
        "torch",
        "The policy in eager PyTorch on the CPU",
        "cpu",
        "torch_frameworks",
        "TorchCpu",
        [_OUR_RECURRENCE],
    ),
    Control(
        "scipy-cg",
        "SciPy's own CG",
        "cpu",
        "scipy_peer",
        "ScipyFramework",
        [_OWN_SOLVER],
        ["standard"],
    ),
    Control(
        "pyamg",
        "PyAMG's CG, by default with smoothed aggregation",
        "cpu",
        "pyamg_peer",
        "PyamgFramework",
        [
            {
                "text": "it keeps nothing in the session scope, so every call includes the set-up.",
                "scope": "session",
            }
        ],
        ["standard"],
        more=_PYAMG,
    ),
    Control(
        "torch-cuda",
        "The policy in eager PyTorch on the GPU",
        "gpu",
        "torch_frameworks",
        "TorchCuda",
        [_OUR_RECURRENCE, _CACHING_ALLOCATOR],
    ),
    Control(
        "torch-graph",
        "The policy in PyTorch on the GPU, replayed from CUDA graphs",
        "gpu",
        "torch_graph",
        "TorchGraph",
        [{"text": "our own CG recurrence in PyTorch's CUDA graphs, not an official solver."}],
        ["standard"],
        # A graph is bound to the addresses of one matrix, so only a prepared solver can keep one.
        ["prepared"],
    ),
    Control(
        "cupy-cg", "CuPy's own CG", "gpu", "cupy_peer", "CupyFramework", [_OWN_SOLVER], ["standard"]
    ),
    Control(
        "jax-cg",
        "JAX's own CG under jit",
        "gpu",
        "jax_peer",
        "JaxFramework",
        [_OWN_SOLVER],
        ["standard"],
        more={"setup": "untimed"},  # Its set-up is a compilation, which JAX caches.
    ),
]
