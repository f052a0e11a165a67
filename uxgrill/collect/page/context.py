"""`PageContext`, the one class through which uxgrill holds an open web page."""

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, Protocol, TypeVar, cast, overload, runtime_checkable

from attrs import Factory, define, field

from uxgrill.collect.page.elements import ActingPage
from uxgrill.collect.page.traffic import hold_writes
from uxgrill.inputs.project import Project
from uxgrill.support import urls
from uxgrill.support.credentials import hide_tokens, random_words_in, secrets_in_stored_value
from uxgrill.support.deadline import Deadline
from uxgrill.support.redaction import Redactor
from uxgrill.web import Devtools
from uxgrill_core import driver
from uxgrill_core.driver import DriverError, Observable, Probe, RequestKind, Session, UnsupportedError, probes
from uxgrill_core.driver.probes import Scope, untyped_probe
from uxgrill_core.schema import Conditions, Gap, Preferences, Screen, Settings
from uxgrill_core.schema.outside_text import map_outside_text
from uxgrill_core.schema.readings import PageTexts
from uxgrill_core.schema.visit_inputs import OwnAnswer

T = TypeVar("T")
S = TypeVar("S", bound=Observable, covariant=True)

FRAMES_LEFT_OUT = Probe("frames-left-out", list[str])
_NOTE_SIGNATURE = Probe("note-signature", str)
_SIGNATURE_NOW = Probe("signature-now", str)

_MAX_TEXT_LENGTH = 500
_MIN_CLEAN_UP_SECONDS, _MAX_CLEAN_UP_SECONDS = 3.0, 5.0


@runtime_checkable
class _Inspectable(Protocol):
    """A session that may offer Chromium's DevTools protocol."""

    def devtools(self) -> Devtools | None: ...


@define
class PageContext(Generic[S]):
    """An open web page: asks it probes, fences it, sends it input, resizes, reloads and pictures it.

    Every call into the browser ends by `deadline`, and probes look at `scope`. `using` changes either for a
    while. `screen` is the visit's own size, and `size` is the one that the page has now.

    The fence limits what the page may send while uxgrill acts on its own account. A page that is scrolled or
    resized may read and not write. From the first key or pointer move on, it may load only static files.

    `reopen` loads the page again, and is None where that cannot be done. Set `needs_reload` after an action
    that may have changed the page. `save_screenshot` stores a view's PNG and returns its path, and is None
    when no screenshots are kept.
    """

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
    reopen: Callable[[], object] | None = None
    deadline: Deadline = field(init=False)
    scope: Scope = field(init=False)
    size: Screen = field(init=False)
    is_fenced: bool = False
    needs_reload: bool = False
    seconds_reloading: float = 0
    frames_left_out: tuple[str, ...] = ()
    has_masked_text: bool = False
    own_answers: list[OwnAnswer] = Factory(list)
    _signature: str | None = None
    _cannot_write: bool = False
    _masked: Redactor = Factory(Redactor)

    def __attrs_post_init__(self) -> None:
        self.deadline = Deadline(self.settings.timeout)
        self.scope = Scope(self.mask, regions=self.settings.choices.regions)
        self.size = self.screen

    @property
    def mask(self) -> tuple[str, ...]:
        return self.project.manifest.mask

    @property
    def origin(self) -> str:
        return urls.origin_of(self.project.manifest.base_url or "")

    @property
    def acting(self) -> ActingPage:
        """The session, for taking steps. Raises `UnsupportedError` if its driver cannot."""
        if not isinstance(self.session, driver.Acting):
            raise UnsupportedError("this driver cannot find elements or act on them")
        return self.session

    def conditions(self, persona: str | None) -> Conditions:
        return Conditions(self.engine, self.screen, persona, preferences=self.preferences)

    def devtools(self) -> Devtools | None:
        """Chromium's DevTools protocol for this tab, if the driver has it.

        Undo what you switch on through it, since the tab may be reused.
        """
        return self.session.devtools() if isinstance(self.session, _Inspectable) else None

    # Probes

    @overload
    def ask(self, probe: Probe[T], **arguments: Any) -> T: ...
    @overload
    def ask(self, probe: str, **arguments: Any) -> Any: ...
    def ask(self, probe: Probe[Any] | str, **arguments: Any) -> Any:
        """Runs a probe on what lies in `scope`. The answer is not yet redacted; see `hide`.

        A probe that is given by its name answers with plain JSON.
        """
        return self.ask_unscoped(self.scope.of(_as_probe(probe)), **arguments)

    @overload
    def ask_unscoped(self, probe: Probe[T], **arguments: Any) -> T: ...
    @overload
    def ask_unscoped(self, probe: str, **arguments: Any) -> Any: ...
    def ask_unscoped(self, probe: Probe[Any] | str, **arguments: Any) -> Any:
        """Runs a probe on the whole page, with no mask."""
        return self.session.eval(_as_probe(probe).given(**arguments), timeout=self.deadline.left)

    def clean_up(self, probe: Probe[Any] | str, **arguments: Any) -> None:
        """Runs a probe that undoes a change, even after the deadline. A page that is gone needs none."""
        seconds = min(max(self.deadline.left, _MIN_CLEAN_UP_SECONDS), _MAX_CLEAN_UP_SECONDS)
        with self.using(Deadline(seconds)), contextlib.suppress(DriverError):
            self.ask_unscoped(probe, **arguments)

    @contextlib.contextmanager
    def switched_on(self, probe: Probe[Any] | str) -> Iterator[None]:
        """Keeps the change that a probe with an `on` argument makes, until the block ends."""
        self.ask_unscoped(probe, on=True)
        try:
            yield
        finally:
            self.clean_up(probe, on=False)

    @contextlib.contextmanager
    def using(self, deadline: Deadline | None = None, within: Conditions | None = None) -> Iterator[None]:
        """Until the block ends, keeps to another deadline, or to the scope and regions of `within`."""
        earlier = self.deadline, self.scope
        self.deadline = deadline or self.deadline
        self.scope = Scope(self.mask, within.scope, within.regions) if within else self.scope
        try:
            yield
        finally:
            self.deadline, self.scope = earlier

    def budget(self, share: float) -> Deadline:
        """A deadline after this share of the time that is left."""
        return Deadline(self.deadline.left * share)

    # The fence and input

    def prepare_fence(self) -> None:
        """Installs the fence, which stops nothing yet. Call it before the page is opened."""
        if isinstance(self.session, driver.Fencing):
            self.session.prepare_fence(self.deadline.left)

    def hold_writes(self) -> bool:
        """Lets the page's scripts only read until it is left. Returns whether that could be done."""
        return hold_writes(self.session, self.deadline)

    def make_read_only(self) -> None:
        """Stops the page's writes and navigations until it is reloaded, if the driver has a fence."""
        if isinstance(self.session, driver.Fencing):
            self.session.fence(self.deadline.left, let_reads_through=True)
            self._cannot_write = True

    def fence(self) -> None:
        """Stops all but static files until the page is reloaded. Raises if the fence cannot hold it."""
        self.is_fenced = False
        if not isinstance(self.session, driver.Fencing):
            raise UnsupportedError("this driver cannot keep keys and clicks from reaching the app")
        self.session.fence(self.deadline.left)
        self.is_fenced = True

    def blocked(self) -> Sequence[RequestKind]:
        """The kinds of all that the fence has stopped. `PAGE`: an action would have left the page."""
        return self.session.stopped(self.deadline.left) if isinstance(self.session, driver.Fencing) else ()

    def blocked_data(self) -> int:
        """How many data requests and messages the fence has stopped. An action that adds one is undecided."""
        return self.blocked().count(RequestKind.DATA)

    def press(self, *keys: str) -> None:
        """Presses each key or chord, such as `Shift+Tab`, behind the fence."""
        if not isinstance(self.session, driver.Keyboard):
            raise UnsupportedError("this driver cannot press keys")
        if not self.is_fenced:
            self.fence()
        self.session.press([key.split("+") for key in keys], self.deadline.left)

    def point(self, at: tuple[int, int], clicks: int = 0) -> None:
        """Moves the pointer to a place in the viewport and clicks that many times, behind the fence."""
        if not isinstance(self.session, driver.Pointer):
            raise UnsupportedError("this driver has no pointer")
        if not self.is_fenced:
            self.fence()
        self.session.point(at, clicks, self.deadline.left)

    def park_pointer(self) -> None:
        """Moves the pointer to the bottom right corner, where it is least likely to hover over anything."""
        self.point((self.size.width - 1, self.size.height - 1))

    # Resizing and reloading

    def resize(self: "PageContext[Session]", size: Screen, wait: Probe[Any] | None = probes.REST) -> None:
        """Resizes the page with its writes held. `wait` is the probe that waits for it to be redrawn."""
        if not self._cannot_write:
            self.hold_writes()
        self.session.set_viewport(size, timeout=self.deadline.left)
        self.size = size
        if wait:
            self.ask(wait)

    @contextlib.contextmanager
    def resizing(self: "PageContext[Session]") -> Iterator[None]:
        """Gives the page the visit's own size back when the block ends."""
        try:
            yield
        finally:
            self.size = self.screen
            with contextlib.suppress(DriverError):  # `restore` will find that the page is not as it was
                self.session.set_viewport(self.screen, timeout=_MAX_CLEAN_UP_SECONDS)

    def leave(self: "PageContext[Session]") -> None:
        """Discards the page for a blank one, which lowers the fence."""
        self.is_fenced = False
        self.session.open("about:blank", timeout=self.deadline.left)
        self._cannot_write = True

    def reload(self) -> None:
        """Loads the page again, which lowers the fence."""
        if self.reopen is None:
            raise UnsupportedError("the page cannot be opened again")
        clock = Deadline(0)
        self.is_fenced = self._cannot_write = False
        self.reopen()
        self.needs_reload = False
        self.seconds_reloading += clock.elapsed

    def note_original(self) -> None:
        """Remembers a signature of the page for `restore`, and the frames that the probes do not enter."""
        self._signature, self.needs_reload = self.ask(_NOTE_SIGNATURE), False
        self.frames_left_out = tuple(self.ask(FRAMES_LEFT_OUT))

    def restore(self) -> bool:
        """Reloads the page if it has changed since `note_original`. False if it has, and that cannot be done.

        A page that cannot be reloaded counts as unchanged for as long as it keeps its signature.
        """
        if not (self.needs_reload and self.reopen) and self.ask(_SIGNATURE_NOW) == self._signature:
            return True
        if self.reopen:
            self.reload()
            self.note_original()
        return self.reopen is not None

    # Private text and pictures

    def learn_secrets(self, secrets: Iterable[str], *, ordinary: bool = False) -> None:
        """Adds texts that are to be redacted from now on."""
        self.redact = self.redact.with_secrets(secrets, ordinary=ordinary)

    def hide(self, record: T) -> T:
        """Redacts secrets and masked text. Call it before shortening a text, which could split a secret."""
        if isinstance(record, str):
            return cast(T, hide_tokens(self._masked.hide_known(self.redact.hide_known(record))))
        return map_outside_text(record, self.hide)

    def learn_private_text(self) -> None:
        """Learns the page's own tokens and its masked text, which may turn up in its title or its errors."""
        with contextlib.suppress(UnsupportedError):
            stored = self.ask_unscoped(probes.STORED_VALUES)
            tokens = (token for one in stored for token in secrets_in_stored_value(one.name, one.value))
            self.learn_secrets(tokens)
        if self.mask:
            masked = self.ask_unscoped(probes.MASKED_TEXT, mask=list(self.mask))
            self._masked = self._masked.with_secrets(masked)
            self.has_masked_text |= any(masked)

    def tidy(self, text: str) -> str:
        """Redacts a page's free text and shortens it, so that it can be stored."""
        clean = self.hide(text)
        return clean if len(clean) <= _MAX_TEXT_LENGTH else clean[:_MAX_TEXT_LENGTH] + "…"

    def read_texts(self) -> PageTexts | Gap | None:
        """Reads the page's words for `grade`. They reveal as much as a screenshot, so they go with one."""
        if self.save_screenshot is None:
            return None
        try:
            self.learn_private_text()
            return self.hide(self.ask_unscoped(probes.PAGE_TEXTS, mask=list(self.mask)))
        except DriverError as error:
            return Gap(self.tidy(str(error)))

    def picture(self, *, full_page: bool = False) -> bytes:
        """Takes a PNG screenshot in which masked elements and visible secrets are blanked."""
        mask = self.mask
        with contextlib.suppress(UnsupportedError):
            mask = (*mask, *self._selectors_of_secrets())
        return self.session.screenshot(full_page=full_page, mask=mask, timeout=self.deadline.left)

    def _selectors_of_secrets(self) -> list[str]:
        """Selectors of the fields that hold a secret, and of the texts that hold a credential."""
        shown = self.ask_unscoped(probes.SHOWN_VALUES)
        fields = [field for field in shown.fields if self.redact(field.value) != field.value]
        # A code may have a box for each of its characters.
        boxes = [field for field in shown.fields if len(field.value) == 1]
        fields += boxes if self.redact.credentials_in("".join(box.value for box in boxes)) else []
        selectors = [field.selector for field in fields]
        if words := self.redact.credentials_in(shown.text) | random_words_in(shown.text):
            selectors += self.ask_unscoped(probes.HOLDERS, words=list(words))
        return selectors

    def photograph(self, view: str, *, full_page: bool = False) -> str | None:
        """Stores a screenshot and returns its path. No check depends on one, so a failure is only noted."""
        if self.save_screenshot is None:
            return None
        try:
            return self.save_screenshot(view, self.picture(full_page=full_page))
        except DriverError as error:
            self.notes.append(f"no {view} screenshot: {error}")
            return None


def _as_probe(probe: Probe[Any] | str) -> Probe[Any]:
    return untyped_probe(probe) if isinstance(probe, str) else probe
