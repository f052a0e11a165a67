"""The client for a language model's API. This module has its settings and its error."""

from typing import Literal

from attrs import field, frozen

from uxgrill.errors import InputError
from uxgrill.support import urls


class JudgeError(Exception):
    """The model gave no usable answer. `is_permanent` is true if further requests would fail too."""

    def __init__(self, cause: str, *, is_permanent: bool = False) -> None:
        super().__init__(cause)
        self.is_permanent = is_permanent


@frozen
class Judge:
    """The settings of a language model that judges screens: its API, name and key, and what it may see.

    `url` is the API's base, as its own SDK takes it. `timeout` is in seconds, for each try. Only with
    `share_screens` does the model get the pictures, the typed answers and the case data.
    """

    url: str = field(repr=False)
    model: str
    api: Literal["openai", "anthropic"] = "openai"
    key: str | None = field(default=None, repr=False)
    share_screens: bool = False
    timeout: float = 120.0

    def __attrs_post_init__(self) -> None:
        if (address := urls.web_url_or_none(self.url)) is None:
            raise InputError("the judge's URL must be an http or https address with no password in it")
        if self.api not in ("openai", "anthropic") or not self.model.strip() or not 0 < self.timeout <= 3600:
            raise InputError(
                "the judge needs a model, openai or anthropic as its API, and a timeout up to 3600 s"
            )
        if self.key and not (self.key.isascii() and self.key.isprintable()):
            raise InputError("the judge's key must consist of printable ASCII characters")
        if self.key and address.protocol == "http:" and not urls.is_loopback(self.url):
            raise InputError("the judge's key would cross the network in the clear; use an https URL")
