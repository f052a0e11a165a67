"""The options by which `grade` and `review` are given a model."""

import os
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from typer import Option

from uxgrill.errors import InputError

if TYPE_CHECKING:
    from uxgrill.commands.grade.judge import Judge

_KEY_VARIABLE = "UXGRILL_JUDGE_KEY"


class JudgeApi(StrEnum):
    OPENAI = "openai"
    ANTHROPIC = "anthropic"


Url = Annotated[
    str | None, Option(metavar="URL", help=f"Also ask a model here. Its key is ${_KEY_VARIABLE}.")
]
Model = Annotated[str | None, Option(metavar="NAME", help="The model to ask.")]
Api = Annotated[JudgeApi, Option(case_sensitive=False, help="The API that the URL speaks.")]
ShareScreens = Annotated[
    bool, Option("--judge-share-screens", help="Send pictures, answers and case data as well.")
]
Timeout = Annotated[float, Option(metavar="SECONDS", help="For each of three tries.")]


def chosen_judge(
    url: str | None, model: str | None, api: JudgeApi, share_screens: bool, timeout: float
) -> "Judge | None":
    from uxgrill.commands.grade.judge import Judge

    if bool(url) != bool(model) or (share_screens and not url):
        raise InputError("the judge needs both --judge-url and --judge-model")
    key = os.environ.get(_KEY_VARIABLE, "").strip() or None
    return Judge(url, model, api.value, key, share_screens, timeout) if url and model else None
