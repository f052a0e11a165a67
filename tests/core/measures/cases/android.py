"""The checks of an Android screen. The screen is 360 by 640, and one pixel is one dp."""

from attrs import evolve

from tests.core.measures.cases import Case, finding, gap, passing, review
from tests.core.measures.cases.rubric import JOURNEY_CASES
from tests.support.records import axe, rule, target, targets
from uxgrill_core.schema import Conditions, ErrorKind, Gap, PageError, PageErrors, Screen, Title, Widths
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node
from uxgrill_core.schema.native import Crashes, NativePage, ScreenColours, Swatch, Views, WebContent

BIG, LOWER = (20, 100, 100, 50), (20, 200, 100, 50)


def view(kind, box=BIG, *children, name="one", **facts):
    """`box` is left, top, width and height."""
    left, top, width, height = box
    class_name = kind if "." in kind else f"android.widget.{kind}"
    bounds = Bounds(left, top, left + width, top + height)
    return Node(class_name, bounds, f"com.example:id/{name}", "com.example", children=children, **facts)


def button(box=BIG, text="Go", **facts):
    return view("Button", box, text=text, clickable=True, **facts)


def text_field(**facts):
    return view("EditText", clickable=True, **facts)


def scroller(*children):
    """It ends at 500, so that a view which reaches there may be cut off."""
    return view("ScrollView", (0, 50, 360, 450), *children, name="page", scrollable=True)


def screen(*children, **readings):
    window = view("FrameLayout", (0, 0, 360, 640), *children, name="window")
    clean = {
        "views": Views(Hierarchy((window,)), 160),
        "colours": ScreenColours(()),
        "title": Title("Home"),
        "crashes": Crashes(PageErrors(0, ()), from_logcat=True),
    }
    return NativePage(Conditions("android", Screen(360, 0)), **clean | readings)


def tall(height, **facts):
    return screen(button((20, 100, 100, height), **facts))


def web_view(*inside, **readings):
    """A screen whose WebView the web probes have measured."""
    clean = {"targets": targets(), "widths": Widths(360, 360, 360), "axe": axe()}
    host = view("android.webkit.WebView", (0, 0, 360, 640), *inside, name="web")
    return screen(host, web=WebContent(1, **clean | readings))


def painted(node, ink, *others, background=900, ink_pixels=100, position=1):
    """The node has 1,000 pixels, on white. #767676 is the lightest grey with 4.5:1, and #949494 with 3:1."""
    colours = (("#ffffff", background), ("#fefefe", 100), (ink, ink_pixels))
    return screen(node, *others, colours=ScreenColours((Swatch(position, 1000, colours),)))


def words(box=BIG, **facts):
    return view("TextView", box, text="Visits", **facts)


def icon(side=96, kind="ImageView", description="Sync", **facts):
    return view(kind, (20, 100, side, side), description=description, **facts)


LEGIBLE = (("#ffffff", 900), ("#000000", 100))


def misplaced(*swatch, count=2, among=2):
    """The screenshot shows `count` of the texts like this, and the others well."""
    texts = [words((20, 60 * row, 100, 50), name=f"row{row}") for row in range(among)]
    swatches = (Swatch(row + 1, 1000, *(swatch if row < count else [LEGIBLE])) for row in range(among))
    return screen(*texts, colours=ScreenColours(tuple(swatches)))


unread = gap("a hierarchy that failed is no pass", screen(views=Gap("no hierarchy")), "no hierarchy")
CRASH = PageErrors(1, (PageError(ErrorKind.CRASH, "ANR in com.example"),))
SLIVER = (20, 490, 100, 10)
DISABLED = "the control is disabled"
CUT_OFF = "it is partly out of sight, and its label may be in that part"
OBSCURED = "it is cut off, or something is drawn over it"
NO_COLOURS = "the screenshot shows nothing there, or no single background colour"
ANOTHER_SCREEN = "the screenshot does not show the texts where the hierarchy has them"
SMALL_AND_FAINT = "text has an estimated contrast of 4.47:1, under 4.5:1"
FAINT_ICON = "icon has an estimated contrast of 2.32:1, under 3:1"
UNLABELLED = "control has no text or description for a screen reader"

# fmt: off
CASES = JOURNEY_CASES | {
    "axe-violations": [
        finding("a violation inside a WebView", web_view(axe=axe(rule("label", "#age"))), "Help for label", at="#web >>> #age", webView="#web", bounds=[0, 0, 360, 640], owner="app"),
        passing("a WebView with no violation", web_view()),
        review("what axe could not decide", web_view(axe=axe(incomplete=(rule("label", "#age"),))), "axe could not decide", at="#web >>> #age"),
        gap("a screen with no WebView", screen(button()), "", "not-applicable"),
        gap("a WebView that could not be entered", screen(web=Gap("no way in", unsupported=True)), "no way in", "unsupported"),
        gap("a WebView in which axe did not run", web_view(axe=None), "the observations do not hold this reading"),
    ],
    "console-errors": [
        finding("a crash", screen(crashes=Crashes(CRASH, from_logcat=True)), "the app crashed or stopped responding", at="console", errorCount=1),
        passing("no crash", screen()),
        gap("a log that could not be read", screen(crashes=Gap("no logcat")), "no logcat"),
    ],
    "title-mismatch": [
        finding("another title", screen(title=Title("Home", "^Visits", matched=False)), "page title does not match title-pattern ^Visits", at="title"),
        passing("the expected title", screen(title=Title("Home", "^Home"))),
        gap("a screen with no title", screen(title=Gap("no title", unsupported=True)), "no title", "unsupported"),
    ],
    "target-size-floor": [
        finding("23 dp", tall(23), "touch target measures 100x23 dp", width=100, height=23, bounds=[20, 100, 120, 123], density=160),
        passing("24 dp", tall(24)),
        passing("a control that is not displayed", tall(10, displayed=False)),
        review("a disabled control", tall(23, enabled=False), f"{DISABLED}; if it were not: touch target measures 100x23 dp"),
        review("a control at the edge of a scroller", screen(scroller(button(SLIVER))), "only 100x10 dp of it shows, and the rest may be cut off"),
        finding("its other side is too short as well", screen(scroller(button((20, 490, 20, 10)))), "touch target measures 20x10 dp", scrollsIn="#page"),
        finding("the web probes measure a WebView in place of its views", web_view(button(SLIVER), targets=targets(target(20, 20))), "interactive target measures 20x20 CSS px", at="#web >>> #go"),
    ],
    "target-size-target": [
        passing("23 dp is the floor's finding", tall(23)),
        finding("24 dp", tall(24), "touch target measures 100x24 dp"),
        finding("43 dp", tall(43), "touch target measures 100x43 dp"),
        passing("44 dp", tall(44)),
        review("a control at the edge of a scroller", screen(scroller(button((20, 470, 100, 30)))), "only 100x30 dp of it shows, and the rest may be cut off"),
        finding("a target in a WebView", web_view(targets=targets(target(30, 30))), "interactive target measures 30x30 CSS px", at="#web >>> #go"),
    ],
    "android-touch-target": [
        passing("43 dp is the rubric's finding", tall(43)),
        finding("44 dp", tall(44), "touch target measures 100x44 dp"),
        finding("47 dp", tall(47), "touch target measures 100x47 dp"),
        passing("48 dp", tall(48)),
        review("a control at the edge of a scroller", screen(scroller(button((20, 453, 100, 47)))), "only 100x47 dp of it shows, and the rest may be cut off"),
    ],
    "horizontal-overflow": [
        finding("2 dp past the right side", screen(words((0, 0, 362, 50))), "a view reaches 2 dp past the side of its window", at="document", selector="#one"),
        finding("2 dp past the left side", screen(words((-2, 0, 50, 50))), "a view reaches 2 dp past the side of its window", at="document"),
        passing("1 dp past the side", screen(words((0, 0, 361, 50)))),
        passing("a view that is not displayed", screen(words((0, 0, 900, 50), displayed=False))),
        finding("a scroller over 90% of the width and half the height", screen(view("HorizontalScrollView", (0, 0, 324, 320), scrollable=True)), "most of the screen scrolls horizontally", at="document"),
        passing("a narrower scroller", screen(view("HorizontalScrollView", (0, 0, 323, 640), scrollable=True))),
        passing("a lower scroller", screen(view("HorizontalScrollView", (0, 0, 360, 319), scrollable=True))),
        passing("a scroller whose content fits", screen(view("HorizontalScrollView", (0, 0, 360, 640)))),
        finding("a WebView's document is too wide", web_view(widths=Widths(500, 360, 500)), "page scrolls horizontally: scrollWidth 500 > innerWidth 360", at="document", webView="#web"),
        unread,
    ],
    "android-missing-label": [
        finding("a control with only spaces", screen(button(text=" ")), UNLABELLED),
        passing("a label on a child", screen(view("FrameLayout", BIG, words(name="two"), clickable=True))),
        passing("a WebView", screen(view("android.webkit.WebView", clickable=True))),
        finding("an empty field", screen(text_field()), "text field has no hint or description; a hierarchy does not show labelFor, so check that"),
        passing("a field with a hint", screen(text_field(text="typed", hint="Name"))),
        review("a field with only its text", screen(text_field(text="typed")), "the field has text in it, so it is not known whether it has a label"),
        review("under 48 dp of it shows", screen(scroller(button((20, 453, 100, 47), ""))), CUT_OFF),
        finding("48 dp of it shows", screen(scroller(button((20, 452, 100, 48), ""))), UNLABELLED),
        review("a disabled control", screen(button(text="", enabled=False)), f"{DISABLED}; if it were not: {UNLABELLED}"),
    ],
    "android-duplicate-label": [
        finding("the first of two has the finding", screen(button(), button(LOWER, name="two")), '2 controls are all announced as "Go"', others=["#two"]),
        finding("a row is named by its children", screen(button(text="Visits, Visits"), view("LinearLayout", LOWER, words(name="a"), words(name="b"), name="two", clickable=True)), '2 controls are all announced as "Visits, Visits"'),
        passing("different names", screen(button(), button(LOWER, "Stop", name="two"))),
        passing("controls with no name", screen(button(text=""), button(LOWER, "", name="two"))),
        passing("fields with the same hint", screen(text_field(hint="Age"), text_field(hint="Age", name="two"))),
        Case("one of the two is disabled", screen(button(), button(LOWER, name="two", enabled=False)), review={"#one": "a control with the same name is cut off or disabled", "#two": DISABLED}),
        review("a control that is cut off", screen(scroller(button(SLIVER))), CUT_OFF),
    ],
    "android-duplicate-bounds": [
        finding("two clickable views in one place", screen(button(), button(name="two")), "2 clickable views have exactly the same bounds", others=["#two"]),
        passing("bounds that differ by a pixel", screen(button(), button((20, 100, 100, 51), name="two"))),
        passing("a checkbox that is not clickable itself", screen(button(), view("CheckBox", name="two", checkable=True))),
        review("one of the two is disabled", screen(button(), button(name="two", enabled=False)), "it has the same bounds as another clickable view, but one of them is disabled"),
    ],
    "android-editable-description": [
        finding("a described field", screen(text_field(description="Name")), "text field has a description, which a screen reader may say in place of what was typed"),
        passing("a field with a hint", screen(text_field(hint="Name"))),
        passing("a described button", screen(button(description="Go on"))),
        review("a disabled field", screen(text_field(description="Name", enabled=False)), f"{DISABLED}; if it were not: text field has a description, which a screen reader may say in place of what was typed"),
    ],
    "android-redundant-description": [
        finding("a role in a description", screen(icon(description="Agree Check Box")), 'description says "Check Box", which a screen reader adds by itself'),
        passing("such a word within another", screen(icon(description="Buttons and tapes"))),
        passing("a view that is not displayed", screen(icon(description="Sync button", displayed=False))),
        unread,
    ],
    "android-class-name": [
        finding("a class of the app's own", screen(view("com.example.Dial", clickable=True)), "control reports a class that screen readers have no role for", **{"class": "com.example.Dial"}),
        passing("a class of AndroidX", screen(view("androidx.cardview.widget.CardView", clickable=True))),
        passing("a view that is no control", screen(view("com.example.Chart"))),
        review("a disabled control", screen(view("com.example.Dial", clickable=True, enabled=False)), f"{DISABLED}; if it were not: control reports a class that screen readers have no role for"),
    ],
    "android-text-contrast": [
        finding("text of unknown size under 3:1", painted(words(), "#969696"), "text has an estimated contrast of 2.95:1, under 3:1", ratio=2.95, required=3, foreground="#969696", background="#ffffff"),
        passing("within 0.01 of 3:1", painted(words(), "#959595")),
        finding("text of 17 sp under 4.5:1", painted(words(text_size=17, text_unit="sp"), "#777777"), SMALL_AND_FAINT),
        finding("a size in pixels", painted(words(text_size=17, text_unit="px"), "#777777"), SMALL_AND_FAINT),
        passing("text of 17 sp at 4.5:1", painted(words(text_size=17, text_unit="sp"), "#767676")),
        passing("text of 18 sp is large", painted(words(text_size=18, text_unit="sp"), "#777777")),
        passing("a password", painted(words(password=True), "#eeeeee")),
        passing("an emoji", painted(view("TextView", text="\N{GOAT}"), "#eeeeee")),
        passing("a background of 35% of the pixels", painted(words(), "#000000", background=350)),
        review("no colour has 35% of the pixels", painted(words(), "#000000", background=349), NO_COLOURS),
        passing("a colour with 1% of the other pixels is the text's", painted(words(), "#000000", background=800, ink_pixels=2)),
        finding("a stray dark pixel is not the text's colour", painted(words(), "#000000", background=800, ink_pixels=1), "text has an estimated contrast of 1.0:1, under 3:1"),
        review("text outside the screenshot", screen(words()), NO_COLOURS),
        review("a swatch with no colours", screen(words(), colours=ScreenColours((Swatch(1, 0, ()),))), NO_COLOURS),
        review("the text of a disabled control", painted(view("FrameLayout", BIG, words(), name="off", enabled=False), "#eeeeee", position=2), DISABLED),
        review("a later control lies over it", painted(words(), "#eeeeee", button(text="", name="two")), OBSCURED),
        review("11 dp of it show", painted(scroller(words((20, 489, 100, 11))), "#000000", position=2), OBSCURED),
        passing("12 dp of it show", painted(scroller(words((20, 488, 100, 12))), "#000000", position=2)),
        gap("the screenshot is blank at two texts", misplaced((("#ffffff", 1000),)), ANOTHER_SCREEN, "unsupported"),
        gap("the screenshot has words across their edges", misplaced(LEGIBLE, 6), ANOTHER_SCREEN, "unsupported"),
        passing("a border's corners on their edges", misplaced(LEGIBLE, 5)),
        passing("only one text is misplaced", misplaced(LEGIBLE, 6, count=1)),
        gap("a quarter of the texts are misplaced", misplaced(LEGIBLE, 6, among=8), ANOTHER_SCREEN, "unsupported"),
        passing("under a quarter of the texts are misplaced", misplaced(LEGIBLE, 6, among=9)),
        gap("no screenshot", screen(words(), colours=Gap("no PNG", unsupported=True)), "no PNG", "unsupported"),
    ],
    "android-image-contrast": [
        finding("a described icon of 96 dp", painted(icon(), "#aaaaaa"), FAINT_ICON),
        finding("an icon that is a control", painted(icon(kind="ImageButton", description="", clickable=True), "#aaaaaa"), FAINT_ICON),
        finding("a described view as Compose draws it", painted(icon(kind="android.view.View"), "#aaaaaa"), FAINT_ICON),
        passing("3:1", painted(icon(), "#949494")),
        passing("a picture of 97 dp", painted(icon(97), "#aaaaaa")),
        passing("a decoration", painted(icon(description=""), "#aaaaaa")),
        review("a disabled icon", painted(evolve(icon(), enabled=False), "#aaaaaa"), DISABLED),
    ],
    "android-text-size": [
        finding("a size in dp", screen(words(text_unit="dp")), "text is sized in dp, so it ignores the user's font size", unit="dp"),
        passing("a size in sp", screen(words(text_unit="sp"))),
        review("one text has no unit", screen(words(), words(LOWER, name="two", text_unit="sp")), "the hierarchy does not give its unit"),
        gap("no text has a unit", screen(words()), "the hierarchy does not give the unit of any text", "unsupported"),
    ],
}
