"""One page with its mask, its secrets and its screenshots, for whatever reads it."""

import contextlib
import threading
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar, cast

from attrs import Factory, define

from uxgrill.collect.page.elements import ActingPage
from uxgrill.inputs.project import Project
from uxgrill.support import urls
from uxgrill.support.credentials import secrets_in_stored_value
from uxgrill.support.deadline import Deadline
from uxgrill.support.redaction import Redactor
from uxgrill.support.token_text import hide_tokens, tokens_shown_in
from uxgrill_core.driver import Acting, DriverError, Observable, UnsupportedError, probes
from uxgrill_core.schema import Conditions, Gap, Preferences, Screen, Settings
from uxgrill_core.schema.outside_text import map_outside_text
from uxgrill_core.schema.page_texts import PageTexts

T = TypeVar("T")
S = TypeVar("S", bound=Observable, covariant=True)

_MAX_TEXT_LENGTH = 500


@define
class PageContext(Generic[S]):
    """`save_screenshot` stores a view's PNG and gives its path; None takes no pictures."""

    session: S
    project: Project
    settings: Settings
    engine: str
    screen: Screen
    redact: Redactor
    stopped: threading.Event = Factory(threading.Event)
    save_screenshot: Callable[[str, bytes], str] | None = None
    notes: list[str] = Factory(list)
    preferences: Preferences = Factory(Preferences)
    _masked: Redactor = Factory(Redactor)

    @property
    def mask(self) -> tuple[str, ...]:
        return self.project.manifest.mask

    @property
    def origin(self) -> str:
        return urls.origin_of(self.project.manifest.base_url or "")

    @property
    def acting(self) -> ActingPage:
        if not isinstance(self.session, Acting):
            raise UnsupportedError("this driver cannot find elements or act on them")
        return self.session

    def conditions(self, persona: str | None) -> Conditions:
        return Conditions(self.engine, self.screen, persona, preferences=self.preferences)

    def learn_secrets(self, secrets: Iterable[str], *, ordinary: bool = False) -> None:
        self.redact = self.redact.knowing(secrets, ordinary=ordinary)

    def hide(self, record: T) -> T:
        """Without secrets and masked text. This comes before any cut, which could split one."""
        if isinstance(record, str):
            return cast(T, hide_tokens(self._masked.hide_known(self.redact.hide_known(record))))
        return map_outside_text(record, self.hide)

    def learn_private_text(self, deadline: Deadline) -> None:
        """Learns the page's own tokens and its masked text, which may turn up in its title or its errors."""
        with contextlib.suppress(UnsupportedError):
            stored = self.session.eval(probes.STORED_VALUES, timeout=deadline.left)
            self.learn_secrets(
                token for one in stored for token in secrets_in_stored_value(one.name, one.value)
            )
        if self.mask:
            masked = self.session.eval(probes.masked_text(self.mask), timeout=deadline.left)
            self._masked = self._masked.knowing(masked.texts)

    def tidy(self, text: str) -> str:
        """A page's free text, fit to store."""
        clean = self.hide(text)
        return clean if len(clean) <= _MAX_TEXT_LENGTH else clean[:_MAX_TEXT_LENGTH] + "…"

    def transcribe(self, deadline: Deadline) -> PageTexts | Gap | None:
        """The page's words, for `grade`. They tell as much as a screenshot, and are kept only with one."""
        if self.save_screenshot is None:
            return None
        try:
            self.learn_private_text(deadline)
            texts = self.session.eval(probes.page_texts(self.mask), timeout=deadline.left)
        except DriverError as error:
            return Gap(self.tidy(str(error)))
        return self.hide(texts)

    def picture(self, deadline: Deadline, *, full_page: bool = False) -> bytes:
        """Takes a PNG screenshot in which masked elements and visible secrets are blanked."""
        mask = self.mask
        with contextlib.suppress(UnsupportedError):
            mask = (*mask, *self._showing_secrets(deadline))
        return self.session.screenshot(full_page=full_page, mask=mask, timeout=deadline.left)

    def _showing_secrets(self, deadline: Deadline) -> list[str]:
        """Selectors of the fields that hold a secret, and of the texts that hold a credential."""
        shown = self.session.eval(probes.SHOWN_VALUES, timeout=deadline.left)
        fields = [field for field in shown.fields if self.redact(field.value) != field.value]
        # A code may have a box for each of its characters.
        boxes = [field for field in shown.fields if len(field.value) == 1]
        fields += boxes if self.redact.credentials_in("".join(box.value for box in boxes)) else []
        selectors = [field.selector for field in fields]
        if words := self.redact.credentials_in(shown.text) | tokens_shown_in(shown.text):
            selectors += self.session.eval(probes.HOLDERS.given(words=list(words)), timeout=deadline.left)
        return selectors

    def photograph(self, view: str, deadline: Deadline, *, full_page: bool = False) -> str | None:
        """No check depends on a screenshot, so a failed one is noted and fails nothing."""
        if self.save_screenshot is None:
            return None
        try:
            picture = self.picture(deadline, full_page=full_page)
        except DriverError as error:
            self.notes.append(f"no {view} screenshot: {error}")
            return None
        return self.save_screenshot(view, picture)
