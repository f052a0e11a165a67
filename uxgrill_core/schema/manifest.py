"""What to audit. A manifest names variables and never holds their values."""

from enum import StrEnum

from attrs import Factory, frozen

from uxgrill_core.schema.android_app import AndroidApp
from uxgrill_core.schema.choices import Choices
from uxgrill_core.schema.design import DesignCoverage
from uxgrill_core.schema.finding import Build
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.ignore import Ignore
from uxgrill_core.schema.recipe import Recipe
from uxgrill_core.schema.steps import BuiltInStep, Step, Verb
from uxgrill_core.schema.viewport import DEFAULT_VIEWPORTS, Viewport


@frozen
class Route:
    """`name` goes into locators. `location` resolves against the base URL, or is a whole URL.

    An Android screen is a route too: `location` is opened, and then its `recipe`, if any, is replayed.
    One that `is_listed` comes from a sitemap, and may turn out to be no page.
    `listed_by` is for its `PlannedVisit`.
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
    """With nothing to `include`, every path that is not excluded."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


class Source(StrEnum):
    FOLDER = "folder"
    SITEMAP = "sitemap"
    STORYBOOK = "storybook"


@frozen
class RouteList:
    """Routes that are known once the app is up. Each is `like` this one, whose location is the list's."""

    source: Source
    like: Route
    globs: PathGlobs = Factory(PathGlobs)


@frozen
class SiteFolder:
    """A built site, relative to the project. One that is not served only lists the pages."""

    path: str
    base_path: str = "/"
    is_served: bool = True


@frozen
class StartCommand:
    command: str
    timeout: int = 120


@frozen
class AuditPoint:
    """The route checks run after the `after`th step, or with 0 on the start page, as the route `name`.

    One that is not `required` may be left out by a journey that succeeds sooner.
    """

    name: str
    after: int
    required: bool = True


@frozen
class Journey:
    """On Android a `recipe` takes the place of the steps, and `success` may be empty."""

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
    """`headers` and `cookies` map a name to the variable that holds its value.

    `providers` are the origins besides the app's on which its credentials may be typed.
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
class Manifest:
    """`base_url` is None for bare URLs, which may name several hosts, and for an Android app."""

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
