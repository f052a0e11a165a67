"""The input of grading: captured journeys with their test cases, and the text read from each frame."""

from enum import StrEnum

from attrs import Factory, frozen

from uxgrill_core.schema.readings import Gap


class Role(StrEnum):
    """What a text on a captured screen is for."""

    PROMPT = "prompt"
    HINT = "hint"  # whatever else the form's author wrote: choices, help, placeholders
    ANSWER = "answer"  # the only role whose text may be empty
    ERROR = "error"
    CASE_DATA = "case-data"
    STATUS = "status"  # the small print on a home tile
    TOAST = "toast"
    OTHER = "other"


class Place(StrEnum):
    """The kind of screen that a frame shows."""

    FORM = "form"
    HOME = "home"  # or a menu
    CASE_LIST = "case-list"
    OTHER = "other"  # dialogs, the camera, the search for a location
    UNKNOWN = "unknown"  # read from a picture, which gives words and no roles


@frozen
class Text:
    """One text of a frame, with its whitespace collapsed and trimmed."""

    role: Role
    text: str


@frozen
class Shown:
    """What a frame shows.

    `stray_spaces`: a case list's label had the spaces around it that the platform adds.
    `succeeded`: whoever captured the frame saw the journey's own sign of success in it.
    `pictured`: what OCR found in a frame that also has a hierarchy, which may lack a toast.
    `choices`: the prompts that are a question's options. `crashed`: it is a crash screen, in any language.
    `is_whole`: it has all of its page, and not only what was scrolled into view.
    `left_out`: the parts of a web page, such as an `iframe`, whose text could not be read.
    `unread_pictures`: its other pictures, whose words were not read either but are unlikely to matter.
    """

    place: Place
    texts: tuple[Text, ...]
    stray_spaces: bool = False
    succeeded: bool = False
    pictured: tuple[str, ...] = ()
    choices: frozenset[str] = frozenset()
    crashed: bool = False
    is_whole: bool = False
    left_out: tuple[str, ...] = ()
    unread_pictures: tuple[str, ...] = ()


@frozen
class Frame:
    """One captured screen of a journey. `picture` is the path of its PNG within the run folder.

    On the web, `action` is the step that led here, and `failure` its error if it failed.
    """

    step: str
    shown: Shown | Gap
    picture: str | None = None
    action: str = ""
    failure: str | None = None


@frozen
class Criterion:
    """A pass criterion of a test case. `multi_day_reason` says why one session cannot show it."""

    name: str
    shows_text: str | None = None
    multi_day_reason: str | None = None


@frozen
class NegativePath:
    """Marks a test case that enters bad input on purpose, in the frame named `at_step`."""

    kind: str | None = None
    at_step: str | None = None


@frozen
class JourneySpec:
    """One test case. `negative_path` is None for a happy path; `not_reached` maps a criterion to why."""

    id: str
    name: str
    app: str
    is_smoke: bool = False
    goal: str = ""
    budget_seconds: float | None = None
    negative_path: NegativePath | None = None
    completion_text: str | None = None
    fields: tuple[str, ...] = ()
    criteria: tuple[Criterion, ...] = ()
    not_reached: dict[str, str] = Factory(dict)
    forms: tuple[str, ...] = ()


class MoveKind(StrEnum):
    FRAME = "frame"
    NEXT = "next"  # on a form's last page, this submits it as well
    FINISH = "finish"
    BACK = "back"
    SCROLL = "scroll"
    TAP = "tap"
    QUIT = "quit"
    RESTART = "restart"
    UNKNOWN = "unknown"  # a tap on a point, or a flow that was not found


@frozen
class Move:
    """One command of a recipe, reduced to its effect on navigation.

    `words` name the frame, or what is tapped. `is_sure`: it always runs, since it has no condition.
    """

    kind: MoveKind
    words: str = ""
    is_sure: bool = True


@frozen
class JourneyScript:
    """What the user of a journey does.

    `fewest_steps` leaves out the steps under a condition; `most_steps` counts them once.
    `routes` maps a frame's step to a digest of the actions before it.
    `uncounted` says why there may be more steps than these, if there may.
    """

    fewest_steps: int
    most_steps: int
    typed: tuple[str, ...] = ()
    goes_back: bool = False
    routes: dict[str, str] = Factory(dict)
    uncounted: tuple[str, ...] = ()
    moves: tuple[Move, ...] = ()


@frozen
class CapturedJourney:
    """A journey's test case, script and frames. `broke_at` is where the app stopped it, if it did."""

    spec: JourneySpec
    script: JourneyScript
    frames: tuple[Frame, ...]
    broke_at: str | None = None


@frozen(order=True)
class Instant:
    """A time in seconds since the epoch. `margin` is how far it may be off, as when it names no zone."""

    seconds: float
    margin: float = 0


@frozen
class Release:
    """The released build of one app."""

    build_id: str
    released_at: Instant | None = None
