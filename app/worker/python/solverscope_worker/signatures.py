"""What a function's signature says about how to call it, and about its settings."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from inspect import Parameter
from typing import Any, Literal, get_args, get_origin

from .model import Message

_CALL_KEYWORDS = ("x0", "rtol", "atol", "maxiter")
_NO_SETTINGS = {*_CALL_KEYWORDS, "tol", "callback", "role"}
_KINDS: dict[type, str] = {bool: "choice", int: "integer", float: "number", str: "text"}


def _parameters(function: Callable[..., Any]) -> dict[str, Parameter]:
    try:
        return dict(inspect.signature(function).parameters)
    except ValueError:  # A function written in C may have no signature.
        return {}


def accepted_keywords(function: Callable[..., Any]) -> set[str]:
    """Of SciPy's keywords, those that the function takes. `tol` is the older name of `rtol`."""
    parameters = _parameters(function)
    named = {name for name, p in parameters.items() if p.kind != Parameter.POSITIONAL_ONLY}
    accepted = named & {*_CALL_KEYWORDS, "callback"}
    if "tol" in named and "rtol" not in named:
        return accepted | {"tol"}
    if any(p.kind == Parameter.VAR_KEYWORD for p in parameters.values()):
        return accepted | set(_CALL_KEYWORDS)
    return accepted


def is_set_up(function: Callable[..., Any]) -> bool:
    """Whether it needs the matrix alone, and so returns a solver instead of an answer."""
    parameters = _parameters(function)
    positional = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    required = [p for p in parameters.values() if p.kind in positional and p.default is p.empty]
    takes_more = any(p.kind == Parameter.VAR_POSITIONAL for p in parameters.values())
    return len(required) == 1 and "b" not in parameters and not takes_more


def _settable(function: Callable[..., Any]) -> list[Parameter]:
    return [
        p
        for name, p in _parameters(function).items()
        if type(p.default) in _KINDS
        and name not in _NO_SETTINGS
        # Every table shows the preconditioner, so it has to be one of a few known words.
        and (name != "preconditioner" or get_origin(p.annotation) is Literal)
        and p.kind != Parameter.POSITIONAL_ONLY
    ]


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def setting_specs(function: Callable[..., Any]) -> list[Message]:
    """Each further keyword whose default is a number, a flag or a string is a setting."""
    specs = []
    for p in _settable(function):
        choices = get_args(p.annotation) if get_origin(p.annotation) is Literal else ()
        choices = (False, True) if isinstance(p.default, bool) else choices
        specs.append(
            {
                "name": p.name,
                "default": _text(p.default),
                "kind": "choice" if choices else _KINDS[type(p.default)],
                "choices": [_text(choice) for choice in choices],
            }
        )
    return specs


def chosen_arguments(function: Callable[..., Any], settings: dict[str, str]) -> dict[str, Any]:
    """The settings that differ from their defaults, with the types of those defaults."""
    return {
        p.name: text == "true" if isinstance(p.default, bool) else type(p.default)(text)
        for p in _settable(function)
        if (text := settings.get(p.name, _text(p.default))) != _text(p.default)
    }
