"""What to audit. A manifest names variables and never holds their values."""

from enum import StrEnum
from typing import Any

from attrs import Factory, field, frozen

from uxgrill_core.schema.choices import Choices
from uxgrill_core.schema.decision import Ignore
from uxgrill_core.schema.finding import Build
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.recipe import Recipe
from uxgrill_core.schema.steps import BuiltInStep, Step, Verb
from uxgrill_core.schema.viewport import DEFAULT_VIEWPORTS, Viewport

DEFAULT_DEVICE = "android"
SELECTOR_KINDS = ("id", "text", "point")


@frozen
class Route:
    """A page to audit.

    `name` goes into locators. `location` resolves against the base URL, or is a whole URL. An Android screen
    is a route too: `location` is opened, and then its `recipe`, if any, is replayed. A route that `is_listed`
    comes from a sitemap, and may turn out to be no page. `listed_by` is passed to its `PlannedVisit`. With
    `first_of`, `location` is a pattern such as `/orders/{id}`, and these are the pages that lead to a record.
    """

    name: str
    location: str
    persona: str | None = None
    title_pattern: str | None = None
    status: int | None = None
    ready: str | None = None
    frame: str | None = None
    recipe: Recipe | None = None
    is_listed: bool = False
    steps: tuple[Step, ...] = ()
    is_story: bool = False
    listed_by: str = ""
    first_of: tuple[str, ...] = ()

    @property
    def is_only_loaded(self) -> bool:
        """Whether its page follows from its address alone, with no steps and no list to read first."""
        return not (self.steps or self.first_of)

    @property
    def acts(self) -> bool:
        """Whether its steps do more than wait and read, and so may change data."""
        kinds = {step.does for step in self.steps} - {Verb.EXPECT}
        return any(isinstance(kind, Verb) or kind is BuiltInStep.OPEN for kind in kinds)

    @property
    def steps_digest(self) -> str | None:
        texts = [" ".join(step.text.split()) for step in self.steps]
        return sha256("\n".join(texts))[:12] if texts else None


@frozen
class PathGlobs:
    """A filter of paths by glob. An empty `include` lets through all that are not excluded."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


class RouteListSource(StrEnum):
    FOLDER = "folder"
    SITEMAP = "sitemap"
    STORYBOOK = "storybook"


@frozen
class RouteList:
    """A folder, sitemap or Storybook that lists routes once the app is up.

    `template` has the location of the list, and the settings that each of its routes gets.
    """

    source: RouteListSource
    template: Route
    globs: PathGlobs = Factory(PathGlobs)


@frozen
class SiteFolder:
    """The folder of a built site, relative to the project. Unless `is_served`, it only lists pages."""

    path: str
    base_path: str = "/"
    is_served: bool = True


@frozen
class StartCommand:
    """The shell command that starts the app, and the seconds to wait for it to answer."""

    command: str
    timeout: int = 120


@frozen
class AuditPoint:
    """A point in a journey at which the route checks run, under the route name `name`.

    It comes after step number `after`, or with 0 on the start page. Unless it is `required`, a journey that
    succeeds sooner may leave it out.
    """

    name: str
    after: int
    required: bool = True


@frozen
class Journey:
    """A user's task: steps from a `start` page, until the pattern `success` matches the URL or the text.

    On Android a `recipe` takes the place of the steps, and `success` matches only text and may be empty.
    """

    name: str
    start: str
    steps: tuple[Step, ...]
    success: str
    persona: str | None = None
    max_steps: int | None = None
    parallel: bool = False
    recipe: Recipe | None = None
    audits: tuple[AuditPoint, ...] = ()


@frozen
class Persona:
    """A kind of user, and how to sign in as them.

    `headers` and `cookies` map a name to the variable that holds its value. `providers` are the origins
    besides the app's on which its credentials may be typed.
    """

    name: str
    goal: str = ""
    email_variable: str | None = None
    password_variable: str | None = None
    headers: dict[str, str] = Factory(dict)
    cookies: dict[str, str] = Factory(dict)
    login: Journey | None = None
    otp_variable: str | None = None
    providers: tuple[str, ...] = ()
    state_file: str | None = None


@frozen
class AndroidDevice:
    """A device to run the app on. `name` is the viewport's name in locators.

    `landscape` is None to leave the device as it is held.
    """

    name: str = DEFAULT_DEVICE
    udid: str | None = None
    expected_width: int | None = None
    landscape: bool | None = None
    capabilities: dict[str, Any] = field(default=Factory(dict), repr=False)


@frozen
class NamedSelector:
    """What `${SELECTOR:name}` stands for. `kind` is its type, such as `id`, or None for bare text."""

    value: str
    kind: str | None = None


@frozen
class AndroidApp:
    """A manifest's `android` block: the app, and the devices that it runs on.

    `package` is empty for saved dumps. `build_ids` has, by app, a pattern that finds the build id on screen.
    """

    package: str = ""
    activity: str | None = None
    devices: tuple[AndroidDevice, ...] = (AndroidDevice(),)
    capabilities: dict[str, Any] = field(default=Factory(dict), repr=False)
    selectors: dict[str, NamedSelector] = Factory(dict)
    build_ids: dict[str, str] = Factory(dict)
    keep_personal_data: bool = False


@frozen
class DesignFrame:
    """A frame of a design file. `width` is None if it takes its size from its content."""

    id: str
    name: str
    width: float | None


@frozen
class DesignCoverage:
    """Which routes have a frame in the design file, as a `route` and a `frame` for each.

    `problem` is why there were no frames to compare with.
    """

    routes: tuple[dict[str, str], ...] = ()
    problem: str | None = None


@frozen
class Manifest:
    """A parsed manifest: the routes, journeys, personas and viewports to audit, and the settings.

    `base_url` is None for bare URLs, which may name several hosts, and for an Android app.
    """

    base_url: str | None
    build: Build
    routes: tuple[Route, ...] = ()
    journeys: tuple[Journey, ...] = ()
    personas: tuple[Persona, ...] = ()
    viewports: tuple[Viewport, ...] = DEFAULT_VIEWPORTS
    mask: tuple[str, ...] = ()
    pencil_file: str | None = None
    android: AndroidApp | None = None
    choices: Choices = Factory(Choices)
    ignores: tuple[Ignore, ...] = ()
    design: DesignCoverage | None = None
    insecure: bool = False
    folder: SiteFolder | None = None
    start: StartCommand | None = None
    route_lists: tuple[RouteList, ...] = ()
