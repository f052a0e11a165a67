"""Lets a public function take the arguments of an options record, so that they are listed only once."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

P = ParamSpec("P")
Options = TypeVar("Options")
Result = TypeVar("Result")
Instance = TypeVar("Instance")


def function_taking(
    make_options: Callable[P, Options],
) -> Callable[[Callable[[Options], Result]], Callable[P, Result]]:
    """Decorates `function(options)`, so that callers pass the arguments of `make_options` in its place.

    Type checkers, `help` and `inspect.signature` all see those arguments.
    """
    return functools.partial(_wrap, make_options)


def method_taking(
    make_options: Callable[P, Options],
) -> Callable[[Callable[[Instance, Options], Result]], Callable[Concatenate[Instance, P], Result]]:
    """Decorates `method(self, options)`, so that callers pass the arguments of `make_options` instead."""
    return functools.partial(_wrap, make_options)


def check_arguments(caller: str, function: Callable[..., object], /, *args: Any, **kwargs: Any) -> None:
    """Raises a `TypeError` that names `caller` if `function` does not take these arguments."""
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except TypeError as error:
        raise TypeError(f"{caller}(): {error}") from None


def _wrap(make_options: Callable[..., object], function: Callable[..., Any]) -> Any:
    signature = inspect.signature(function)
    *kept, _ = signature.parameters.values()  # a method keeps `self`

    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        instance, args = args[: len(kept)], args[len(kept) :]
        check_arguments(function.__qualname__, make_options, *args, **kwargs)
        return function(*instance, make_options(*args, **kwargs))

    parameters = [*kept, *inspect.signature(make_options).parameters.values()]
    vars(wrapper)["__signature__"] = signature.replace(parameters=parameters)
    return wrapper
