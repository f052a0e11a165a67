"""CommCare-like screens, and journeys and run folders made of them."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

from ruamel.yaml import YAML

from tests.support.android import write_recipe
from uxgrill.android.hierarchy import parse_hierarchy
from uxgrill.inputs.recipe import read_recipe
from uxgrill.store import run_folder
from uxgrill_core.grading import grade_journeys
from uxgrill_core.grading.recipes import script_of
from uxgrill_core.grading.screen_text import read_screen, read_transcript
from uxgrill_core.schema import Gap
from uxgrill_core.schema.captures import (
    CapturedJourney,
    Criterion,
    Frame,
    JourneyScript,
    JourneySpec,
    NegativePath,
)
from uxgrill_core.schema.verdict import VerdictHeading

_FLAGS = (
    'package="org.commcare.dalvik" content-desc="" checkable="false" checked="false" clickable="false" '
    'enabled="true" focusable="false" focused="false" scrollable="false" long-clickable="false" '
    'password="false" selected="false" bounds="[0,0][1080,2400]"'
)


def node(name="", text="", *children, kind="TextView", hint=""):
    resource = f"org.commcare.dalvik:id/{name}" if name else ""
    start = f'<node index="0" text={quoteattr(text)} hint={quoteattr(hint)} resource-id="{resource}"'
    return f'{start} class="android.widget.{kind}" {_FLAGS}>{"".join(children)}</node>\n'


def screen(*views):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<hierarchy rotation="0">\n{node("", "", *views)}</hierarchy>\n'


def form(*prompts, answer="", error=None, choices=(), around=()):
    views = [node("text_container", "", node("", prompt)) for prompt in prompts]
    views += [node("warning_root", "", node("message", error))] if error else []
    views += [node("", choice, kind="RadioButton") for choice in choices]
    return screen(*around, node("odkview_layout", "", *views, node("", answer, kind="EditText")))


def page(*questions, error=None, at=0):
    """Each question is a prompt and its answer, which is None for a note. The error is under question `at`."""
    views = [
        node("text_container", "", node("", prompt))
        + ("" if answer is None else node("", answer, kind="EditText"))
        for prompt, answer in questions
    ]
    views[at + 1 : at + 1] = [node("warning_root", "", node("message", error))] if error else []
    return screen(node("odkview_layout", "", *views))


def home(news="You last synced today"):
    return screen(node("home_gridview_buttons", "", node("card_text", "Start"), node("card_subtext", news)))


def dialog(title, message=""):
    return screen(node("dialog_title_text", title), node("dialog_message", message))


def case_list(header, *cells):
    rows = (node("entity_view_text", cell) for cell in cells)
    heading = node("entity_select_header", "", node("entity_view_text", header))
    return screen(heading, node("screen_entity_select_list", "", *rows))


AGE = form("Age in months", answer="18")
BAD_AGE = form("Age in months", answer="400")
REFUSED = form("Age in months", answer="400", error="Enter an age from 0 to 59.")
FEVER = form("Does the child have a fever?", choices=("Yes", "No"))
SENT = home("1 form sent to server!")
FATAL = dialog("Error Occurred", "Sorry, form save failed. Please contact support.")
LEAVING = dialog("Exit Form?")
UNREADABLE = Gap("the file is cut short")

NEXT, FINISH = "tapOn: {id: nav_btn_next}", "tapOn: ${SELECTOR:form-nav-finish}"
QUIT = ("back", "tapOn: EXIT WITHOUT SAVING")
UNMEASURED = "unmeasured"

MUST_FINISH = (Criterion("submission_confirmed"),)
BAD_FIRST_FRAME = NegativePath("out_of_range", "f1")
HEADING = VerdictHeading("clinic", "2026-03-02T11:00:00+00:00", "manifest.yaml", {"deliver_build_id": "d-9"})


def pictured(*paragraphs):
    return read_transcript(paragraphs)


def journey(*screens, name="visit", script=None, broke_at=None, **spec):
    """Its frames are f1, f2 and so on. A screen is XML, or has been read already."""
    frames = (
        Frame(f"f{n}", read_screen(parse_hierarchy(one)) if isinstance(one, str) else one, f"f{n}.png")
        for n, one in enumerate(screens, 1)
    )
    spec = {"app": "deliver", "budget_seconds": 60, "criteria": MUST_FINISH} | spec
    return CapturedJourney(
        JourneySpec(name, name, **spec), script or JourneyScript(12, 12), tuple(frames), broke_at
    )


def sound_negative_path():
    return journey(BAD_AGE, REFUSED, FEVER, SENT, name="bad-age", negative_path=BAD_FIRST_FRAME)


def graded(*journeys, **options):
    """Beside a sound negative path, so that no cap on the whole run applies."""
    return grade_journeys([*journeys, sound_negative_path()], HEADING, **options)


def grade_of(dimension, one, **options):
    return graded(one, **options).per_item[0].dimensions[dimension]


def walked(*walk, **spec):
    """A walk is screens with the recipe's commands between them."""
    screens, commands = [], []
    for item in walk:
        is_command = isinstance(item, str) and not item.startswith("<")
        screens += [] if is_command else [item]
        commands.append(item if is_command else f"takeScreenshot: f{len(screens)}")
    script = script_of(read_recipe(Path(write_recipe("r.yaml", *commands)), root=Path()).recipe)
    return journey(*screens, script=script, **spec)


def levels(*walk, after=(), **spec):
    """The levels of a walk, which is graded after the journeys in `after`."""
    grades = graded(*after, walked(*walk, **spec)).per_item[len(after)].dimensions
    return {name: UNMEASURED if one.level and not one.measured else one.level for name, one in grades.items()}


def messages(verdict, severity="WARN"):
    return [concern.message for concern in verdict.auto_surfaced if concern.severity == severity]


class AppFolder:
    """A run folder. Change `cases` or `manifest`, then `save`."""

    def __init__(self, path="run"):
        self.path = Path(path)
        self.cases = {"opp": "clinic", "journeys": []}
        self.manifest = {"captured_at": "2026-03-02T10:00:00Z", "captures": []}
        self.release("d-9", "2026-03-01T09:00:00Z")

    @classmethod
    def sound(cls, path="run"):
        run = cls(path)
        run.add("visit", AGE, FEVER, SENT, is_smoke=True)
        run.add(
            "bad-age", BAD_AGE, REFUSED, FEVER, SENT, negative_path={"kind": "out_of_range", "at_step": "f1"}
        )
        return run.save()

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        else:
            YAML().dump(content, path)
        return path

    def release(self, build_id, at):
        entry = f"{{build_id: {build_id}, released_at: {at}}}"
        self.write(run_folder.RELEASE_SUMMARY, f"---\napps:\n  deliver_app: {entry}\n---\n# Released\n")

    def frame(self, journey_id, step, ending=".xml"):
        return self.path / f"6-qa-and-training/screenshots/{journey_id}/{step}{ending}"

    def add(self, journey_id, *screens, commands=None, **case):
        """A screen is XML, or the bytes of a PNG."""
        recipe = f"3-commcare/recipes/{journey_id}-recipe.yaml"
        self.write(recipe, "appId: org.commcare.dalvik\n---\n" + (commands or "- tapOn: Next\n" * 12))
        self.cases["journeys"].append(
            {
                "id": journey_id,
                "name": f"Do {journey_id}",
                "app": "deliver",
                "recipe_path": recipe,
                "pdd_time_budget_seconds": 60,
                "structural_pass_criteria": ["app_boots", "submission_confirmed"],
            }
            | case
        )
        for number, content in enumerate(screens, 1):
            stem = f"6-qa-and-training/screenshots/{journey_id}/f{number}"
            self.write(stem + (".xml" if isinstance(content, str) else ".png"), content)
            row = {"journey_id": journey_id, "step": f"f{number}", "file_id": f"{journey_id}-{number}"}
            self.manifest["captures"].append(row | {"drive_path": f"{stem}.png"})
        return self

    def save(self):
        names = [case.get("name") for case in self.cases["journeys"]]
        sections = (f"## Journey {n} — {name}\n\n**Goal:** {name} well.\n" for n, name in enumerate(names, 1))
        self.write(run_folder.JOURNEY_NOTES, "## Persona\n\nA new health worker.\n\n" + "\n".join(sections))
        self.write(run_folder.TEST_CASES, self.cases)
        self.write(run_folder.CAPTURE_MANIFEST, self.manifest)
        return self

    @property
    def verdict(self):
        return self.path / run_folder.VERDICT
