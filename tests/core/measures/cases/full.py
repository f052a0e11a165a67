"""The checks of the full profile."""

from attrs import evolve

from tests.core.measures.cases import Case, finding, gap, passing, review
from uxgrill_core.measures.full.autoplaying_sound import AutoplayingSound
from uxgrill_core.measures.full.change_on_input import FieldKeyResult
from uxgrill_core.measures.full.changing_text import ChangingText
from uxgrill_core.measures.full.character_shortcuts import CharacterKeys
from uxgrill_core.measures.full.clipped_text import ClippedPixels, TextClipping, TextClippings
from uxgrill_core.measures.full.dialog_focus import DialogOpening, Overlay
from uxgrill_core.measures.full.effects import InputEffect
from uxgrill_core.measures.full.field_groups import FieldGroup
from uxgrill_core.measures.full.field_labels import LabelledField
from uxgrill_core.measures.full.focus_obscured import FocusCover, FocusCovers
from uxgrill_core.measures.full.focus_visible import FocusIndicator, FocusIndicators
from uxgrill_core.measures.full.hard_text import TextStyle
from uxgrill_core.measures.full.hover_only import Hover, HoverContent
from uxgrill_core.measures.full.ignored_keys import KeyPress, RoleControl
from uxgrill_core.measures.full.indistinct_links import ProseLink
from uxgrill_core.measures.full.keyboard_trap import KeyboardTrap, TabRun, TabRuns
from uxgrill_core.measures.full.language import LanguagePassage
from uxgrill_core.measures.full.motion import MovingPart
from uxgrill_core.measures.full.mouse_only import Click, ClickContext
from uxgrill_core.measures.full.non_text_contrast import Graphic, GraphicKind, Graphics
from uxgrill_core.measures.full.orientation import OrientationChange, OrientationChanges
from uxgrill_core.measures.full.placeholder_names import AccessibleName
from uxgrill_core.measures.full.reflow import NarrowWidths, SideScroller
from uxgrill_core.measures.full.rendered_contrast import RenderedTexts
from uxgrill_core.measures.full.skip_link import SkipLink, SkipLinks
from uxgrill_core.measures.full.surprising_links import LinkFacts
from uxgrill_core.measures.full.tables import TableStructure
from uxgrill_core.measures.full.unmarked_lists import BulletedLines
from uxgrill_core.schema import Box, Element, Gap
from uxgrill_core.schema.readings import PassiveReading, Protrusion, ReadingExtent, UnjudgedText
from uxgrill_core.schema.text_colours import BackgroundLayer, ColourPair, TextPaint, TextPixels

ONE, TWO, THREE = (Element(name, name) for name in ("#one", "#two", "#three"))
STOPPED = "it made the page try to reach the app, which was stopped"
NOTHING, CHANGES, LEAVES, REQUEST_BLOCKED = (
    InputEffect(),
    InputEffect(changed=("#panel",)),
    InputEffect(leaves=True),
    InputEffect(was_fenced=True),
)
TIME_LIMIT = ReadingExtent("the time ran out", ran_out=True)

CASES = {}


def items(*records):
    return PassiveReading(records)


def varied(record):
    """Makes a function that gives a reading of this one record, with some of its fields changed."""
    return lambda **changes: items(evolve(record, **changes))


# The tables read best with one case to a line.
# fmt: off

move = varied(FieldKeyResult(ONE, "ArrowDown", LEAVES))
ON_FOCUS = "this field leaves the page as soon as it gets the focus"
CASES["change-on-input"] = [
    finding("an arrow key navigates", move(), "this field leaves the page as soon as ArrowDown moves its choice", key="ArrowDown"),
    finding("the focus alone navigates", move(key=None), ON_FOCUS, key=None),
    finding("a warning does not excuse navigating on focus", move(key=None, told="Reloads the page"), ON_FOCUS),
    passing("a change within the page", move(effect=CHANGES)),
    review("the label warns", move(told="Language (reloads the page)"), "its label or description may warn of this, which WCAG allows"),
    review("the fence stopped a request", move(effect=REQUEST_BLOCKED, told="Reloads"), STOPPED),
]


def clipped(across=0, down=0, **changes):
    """Text of 20 px in lines of 30 px, so that 4 px may be lost sideways and 6 px in height."""
    facts = {"size": 20, "line_height": 30, "clipper_height": 50, "shows": True, "ellipsis": False, "is_elsewhere": False, "by_design": False}
    return TextClippings((TextClipping(ONE, "Opening hours", loss=ClippedPixels(across, down), **facts | changes),))


AT_200 = "text is cut off at 640x512, which is 200% zoom"
AT_400 = "text is cut off at a width of 320 px, which is 400% zoom"
ON_PURPOSE = "it may be cut on purpose, as in a carousel or a teaser"
CASES["text-clipped-at-zoom"] = [
    finding("over 0.2 em is lost sideways", clipped(4.5), AT_200, text="Opening hours", lostWidth=4.5, lostHeight=0),
    passing("0.2 em is lost sideways", clipped(4)),
    finding("over 0.3 em is lost in height", clipped(down=6.5), AT_200, lostHeight=6.5),
    passing("0.3 em is lost in height", clipped(down=6)),
    passing("a line that ends in an ellipsis", clipped(50, ellipsis=True)),
    passing("a box within 1 px of one line's height", clipped(down=30, clipper_height=31)),
    finding("a box 2 px higher than one line", clipped(down=30, clipper_height=32), AT_200),
    passing("a box that was one line high before its text was doubled", clipped(down=30, clipper_height=15, zoom="text")),
    finding("a box half a line high", clipped(down=30, clipper_height=15), AT_200),
    passing("text that is wholly hidden", clipped(50, shows=False)),
    finding("doubled text", clipped(50, zoom="text", before=ClippedPixels(2)), "text is cut off when the text alone is doubled"),
    passing("text that was cut before it was doubled", clipped(50, zoom="text", before=ClippedPixels(2.5))),
    finding("at 320 px", clipped(50, zoom="narrow"), AT_400),
    review("lines that may not wrap at 320 px", clipped(50, zoom="narrow", never_wraps=True), "its lines are not allowed to wrap, which their meaning may need"),
    finding("lines that may not wrap are also cut in height", clipped(50, 7, zoom="narrow", never_wraps=True), AT_400),
    finding("lines that may not wrap at 200%", clipped(50, never_wraps=True), AT_200),
    review("a carousel or a teaser", clipped(50, by_design=True), ON_PURPOSE),
]

SPACED_OUT = "text is cut off once lines, letters and words are spaced out"
CASES["text-spacing-clipped"] = [
    finding("over 0.2 em is lost sideways", clipped(4.5, before=ClippedPixels(4)), SPACED_OUT, lostWidth=4.5),
    finding("over 0.3 em is lost in height", clipped(down=6.5), SPACED_OUT),
    passing("no more than the slack is lost", clipped(4, 6)),
    passing("text that was cut already", clipped(50, before=ClippedPixels(4.5))),
    finding("an ellipsis with no way to the rest", clipped(50, ellipsis=True), SPACED_OUT),
    review("an ellipsis and a title", clipped(50, ellipsis=True, is_elsewhere=True), "it ends in an ellipsis, and a title or link may give the rest"),
    finding("a title does not excuse lost height", clipped(50, 7, ellipsis=True, is_elsewhere=True), SPACED_OUT),
    review("a carousel or a teaser", clipped(50, by_design=True), ON_PURPOSE),
]

MODAL, POPOVER = Overlay(ONE, is_modal=True), Overlay(ONE, is_tied=True)
dialog = varied(DialogOpening(TWO, MODAL, closed_by="Escape"))
COVERS = "this overlay covers the page, and "
BEHIND, TAB_OUT = "the focus stays behind it", "Tab leads out of it to the page behind"
NOT_MODAL = f"{TAB_OUT}: it may not be meant to be modal"
CASES["dialog-focus"] = [
    passing("a dialog that takes the focus, keeps it and closes", dialog()),
    finding("the focus stays behind", dialog(took_focus=False, next_tab_enters=True), COVERS + BEHIND, opener="#two"),
    finding("Tab leaves a modal dialog", dialog(tab_escapes=True), COVERS + TAB_OUT),
    finding("no key closes it", dialog(closed_by=None), COVERS + "no key closes it"),
    finding("only the sure faults are named", dialog(took_focus=False, tab_escapes=True, closed_by=None, untried_buttons=1), f"{COVERS}{BEHIND} and {TAB_OUT}"),
    finding("Tab leaves what covers 90% of the screen", dialog(overlay=Overlay(ONE, covered_share=0.9), tab_escapes=True), COVERS + TAB_OUT),
    review("Tab leaves what covers less", dialog(overlay=Overlay(ONE, covered_share=0.89), tab_escapes=True), NOT_MODAL),
    passing("a popover that the next Tab enters", dialog(overlay=POPOVER, took_focus=False, next_tab_enters=True, tab_escapes=True, closed_by=None)),
    finding("a popover that the next Tab misses", dialog(overlay=POPOVER, took_focus=False), COVERS + BEHIND),
    review("Tab leaves a popover that veils the page", dialog(overlay=evolve(POPOVER, covered_share=1), tab_escapes=True), NOT_MODAL),
    review("a button was not tried", dialog(closed_by=None, untried_buttons=1), "no key closes it: one of its buttons may close it"),
    review("the fence stopped a request", dialog(took_focus=False, was_fenced=True), STOPPED),
    review("the fence kept it from opening", dialog(overlay=None), STOPPED, at="#two"),
]

fieldset = varied(FieldGroup(ONE, "fieldset", named=False))
radios = varied(FieldGroup(ONE, "radio", named=False, choices=2))
WRAPPER = "it may only wrap or disable fields that have their context"
HAS_CONTEXT = "a table's headers or a description may give the question"
CASES["field-group-unnamed"] = [
    finding("a fieldset with no legend", fieldset(), "this fieldset has no name"),
    finding("a radiogroup with no name", fieldset(kind="radiogroup"), "this radiogroup has no name"),
    passing("a named fieldset", fieldset(named=True)),
    review("a fieldset inside a named one", fieldset(in_named_group=True), WRAPPER),
    review("a disabled fieldset", fieldset(disabled=True), WRAPPER),
    finding("two radios in no group", radios(), "2 radio choices answer one question, and are in no named group", choices=2),
    passing("a single choice", radios(choices=1)),
    passing("choices whose fieldset has the finding", radios(in_fieldset=True)),
    passing("choices down the rows of a table", radios(rows=2)),
    passing("choices without labels", radios(labelled=False)),
    review("choices in one row of a table", radios(rows=1), HAS_CONTEXT),
    review("choices with a description", radios(described=True), HAS_CONTEXT),
]

field = varied(LabelledField(ONE, "Email"))


def same_names(group=1, **second):
    return items(LabelledField(TWO, "Email", group=group), LabelledField(ONE, "EMAIL", **{"group": group} | second))


TOLD_APART = "a heading, a description or their places may tell them apart"
CASES["field-label-weak"] = [
    passing("one label and a placeholder", field(labels=("Email",), placeholder="you@example.org")),
    finding("only a placeholder", field(name="", placeholder="Email"), "only its placeholder names this field, and typing hides that"),
    passing("fields with no name at all are left to axe", items(LabelledField(ONE, "", group=1), LabelledField(TWO, "", group=1))),
    finding("two labels", field(labels=("Email", "Required")), "2 labels name this field, and screen readers differ in which they say", labels=["Email", "Required"]),
    passing("two labels that say the same", field(labels=("Email", "Email"))),
    finding("the same name in one group", same_names(), "an earlier field of its group has the same name", twin="#two"),
    passing("the same name in another group", items(LabelledField(TWO, "Email", group=1), LabelledField(ONE, "Email", group=2))),
    passing("the same choice of another question", same_names(question="contact")),
    review("the same name in no group", same_names(group=0), TOLD_APART),
    review("the same name under another heading", same_names(section=1), TOLD_APART),
    review("the same name with another description", same_names(description="At work"), TOLD_APART),
]


def covered(opacity, backwards=False, **facts):
    return FocusCovers((FocusCover(ONE, TWO, opacity, backwards, **facts),))


SHOWS_THROUGH = "what covers the focused element may let it show through"
CASES["focus-obscured"] = [
    finding("a cover that is 95% opaque", covered(0.95), "after Tab, the focused element is hidden behind #two", cover="#two", coverOpacity=0.95),
    finding("going backwards", covered(1, backwards=True), "after Shift+Tab, the focused element is hidden behind #two"),
    review("a cover that is 94% opaque", covered(0.94), SHOWS_THROUGH),
    review("a cover that is half opaque", covered(0.5), SHOWS_THROUGH),
    passing("a cover that is under half opaque", covered(0.49)),
    passing("Escape removes the cover", covered(1, dismissed_by_escape=True)),
    review("the fence stopped what Escape sent", covered(1, was_fenced=True), STOPPED),
]


def focused(changed_pixels, **facts):
    return FocusIndicators((FocusIndicator(ONE, changed_pixels, **facts),), plain=0)


UNCHANGED = "nothing on the screen changes when this element gets the keyboard focus"
CASES["focus-not-visible"] = [
    finding("no pixel changes", focused(0), UNCHANGED, changedPixels=0),
    finding("it names the stop that was pictured in its place", focused(0, like="#two"), UNCHANGED, styledLike="#two"),
    passing("one pixel changes", focused(1)),
    passing("a caret shows", focused(None, has_caret=True)),
    review("no picture could be taken", focused(None, doubt="it keeps moving"), "it keeps moving"),
    review("stops that were not reached", FocusIndicators((), 3, TIME_LIMIT), "the time ran out", at="document"),
]

text = varied(TextStyle(ONE, length=120, size=20, lines=2, widest_line=100))
CASES["text-hard-to-read"] = [
    passing("text at every limit", text(size=11, capitals=0.89, italics=0.89)),
    finding("under 11 px, however short", text(size=10.5, length=50), "this text is only 10.5 px high", advice=True),
    finding("90% capitals", text(capitals=0.9), "this text is in capitals"),
    finding("90% italics", text(italics=0.9), "this text is in italics"),
    finding("justified lines", text(justified=True), "this text is justified"),
    finding("a line height under 1.1", text(line_height=21.9), "this text is set with too little room between its lines"),
    passing("a line height of 1.1", text(line_height=22)),
    finding("lines of over 100 characters", text(widest_line=101), "this text is about 101 characters wide"),
    finding("several faults are one finding", text(capitals=1, justified=True), "this text is in capitals and justified"),
    passing("under 120 characters", text(length=119, capitals=1, italics=1, justified=True, widest_line=119)),
    passing("a heading", text(is_heading=True, capitals=1)),
    passing("one line is neither justified nor tight", text(lines=1, justified=True, line_height=10)),
    gap("a reading that failed is no pass", Gap("the page did not answer"), "the page did not answer"),
]


def hovered(shown_by=None, stays=False, was_fenced=False, **content):
    return items(Hover(ONE, HoverContent("Prices", **content), shown_by, stays, was_fenced))


HOVER_LINKS = "hovering here shows 2 link(s) or control(s) that no focus or key shows"
CASES["hover-only-content"] = [
    finding("text", hovered(), "hovering here shows text that no focus or key shows", shows="Prices"),
    finding("one of its links is nowhere else", hovered(controls=2, linked_elsewhere=1, is_on_page=True), HOVER_LINKS),
    passing("the focus shows it too", hovered(shown_by="focus")),
    passing("all its links are elsewhere too", hovered(controls=2, linked_elsewhere=2)),
    passing("its text is on the page too", hovered(is_on_page=True)),
    review("the fence stopped a request", hovered(was_fenced=True, stays=True), STOPPED),
    review("it outlasts the pointer", hovered(stays=True), "it stayed when the pointer left, so a key could not be tried"),
    review("a tab stop was not tried", hovered(untried_stops=1), "one of the tab stops that were not tried may show it"),
    review("a heading's anchor sign", hovered(has_words=False), "it is only a sign that links to its own place"),
    review("a tooltip that repeats the name", hovered(is_name=True), "it only repeats the element's name, which a screen reader says"),
    finding("controls that repeat the name", hovered(is_name=True, controls=2), HOVER_LINKS),
]


def pressed(space, enter=CHANGES, click=CHANGES):
    return items(RoleControl(ONE, "button", (KeyPress(("Space",), space), KeyPress(("Enter",), enter)), click))


NOT_SPACE = "this button answers a click, and not Space"
TOOK_KEY = InputEffect(took_key=True)
CASES["control-ignores-key"] = [
    finding("Enter works and Space does not", pressed(NOTHING), NOT_SPACE, keys=["Space"]),
    finding("scrolling the page is no response", pressed(InputEffect(scrolled=True)), NOT_SPACE),
    finding("neither key works, and a script took only one", pressed(TOOK_KEY, NOTHING), f"{NOT_SPACE} or Enter", keys=["Space", "Enter"]),
    finding("no arrow reaches the next tab", items(RoleControl(ONE, "tab", (KeyPress(("ArrowRight", "ArrowDown"), NOTHING),), CHANGES)), "this tab answers a click, and not ArrowRight or ArrowDown"),
    passing("the key changes the page", pressed(CHANGES)),
    passing("the key restyles something", pressed(InputEffect(restyled=("#one",)))),
    passing("the key leaves the page", pressed(LEAVES)),
    passing("the key clicks the control", pressed(InputEffect(clicked=True))),
    passing("the key clicks another tab stop", pressed(InputEffect(forwarded=True))),
    passing("the key moves the focus", pressed(InputEffect(moved_focus=True))),
    passing("the key sends a request", pressed(REQUEST_BLOCKED)),
    passing("a click does nothing either", pressed(NOTHING, click=NOTHING)),
    passing("it could not be clicked", pressed(NOTHING, click=None)),
    review("the fence stopped the click's request", pressed(NOTHING, click=REQUEST_BLOCKED), STOPPED),
    review("a script took the key", pressed(TOOK_KEY), "a script took the key, and may have done something that could not be seen"),
]

prose_link = varied(ProseLink(ONE, marks=(), words_around=3))
LIKE_TEXT = "this link looks just like the text around it"
CASES["link-indistinct"] = [
    finding("among three words of a paragraph", prose_link(), LIKE_TEXT),
    passing("among two words", prose_link(words_around=2)),
    passing("an underlined link", prose_link(marks=("text-decoration-line",))),
    passing("in a navigation", prose_link(in_navigation=True)),
    passing("on a line of its own", prose_link(shares_line=False)),
    finding("among eight words outside a paragraph", prose_link(in_paragraph=False, words_around=8), LIKE_TEXT),
    review("among seven words outside a paragraph", prose_link(in_paragraph=False, words_around=7), "the few words around it may be no prose"),
]


def trapped(**facts):
    return TabRuns(tuple(TabRun(backwards, 5, False, (KeyboardTrap(ONE, 2, **facts),)) for backwards in (False, True)))


def trapped_one_way(got_through):
    return TabRuns((TabRun(False, 5, got_through), TabRun(True, 5, False, (KeyboardTrap(ONE, 2),))))


FOREIGN_FRAME = "the focus stayed in a frame of another origin, where it cannot be followed"
CASES["keyboard-trap"] = [
    finding("stuck both ways", trapped(help_keys=("F6",)), "the keyboard cannot get past 2 tab stop(s), in either direction", direction="Tab", stops=2, helpKeys=["F6"], wayOut=None),
    passing("one direction gets through", trapped_one_way(got_through=True)),
    passing("a key that the page names leads out", trapped(way_out="Control+m")),
    review("the other direction was cut short", trapped_one_way(got_through=False), "the walk in the other direction did not get far enough to tell"),
    review("help that names no key", trapped(unread_help=True), "the page may explain a way out, in words that name no key that could be tried"),
    review("a frame of another origin", trapped(is_unseen=True, was_fenced=True), FOREIGN_FRAME),
    review("the fence stopped what a key sent", trapped(was_fenced=True), STOPPED),
]

STAYS = "Tab stays among 2 tab stop(s), and Escape, the arrows, Enter and Space do not lead on"
CASES["keyboard-trap-standard-keys"] = [
    finding("stuck one way", trapped_one_way(got_through=True), f"Shift+{STAYS}", direction="Shift+Tab", advice=True),
    finding("only a special key leads out", trapped(way_out="Control+m"), STAYS, wayOut="Control+m"),
    passing("Escape leads out", trapped(way_out="Escape")),
    review("an editor that names its key", trapped(way_out="Control+m", is_editor=True), "an editor that Control+m leaves, as it says"),
    finding("an editor with no way out", trapped(is_editor=True), STAYS),
    review("a frame of another origin", trapped(is_unseen=True), FOREIGN_FRAME),
]

FRENCH = LanguagePassage(ONE, "Bonjour", letters=50, declared="en-GB", detected="fr", confidence=0.99)
passage = varied(FRENCH)
direction = varied(LanguagePassage(ONE, "Words", letters=50, declared="ar", block_letters=50))


def french_page(second_letters, english_letters):
    english = evolve(FRENCH, element=THREE, detected="en", letters=english_letters)
    return items(FRENCH, evolve(FRENCH, element=TWO, letters=second_letters), english)


MAYBE_ENGLISH = LanguagePassage(ONE, "View of the harbour", 16, "de", detected="sv", confidence=0.2, is_likelier_english=True)
IS_FRENCH = "this text is declared as en-GB, and is in fr"
MAY_BE_FRENCH = "it reads like fr, but is too short or mixed to be sure"
CASES["language-mismatch"] = [
    finding("50 letters at 99% confidence", passage(), IS_FRENCH, declared="en-GB", detected="fr"),
    review("49 letters", passage(letters=49), MAY_BE_FRENCH),
    review("98% confidence", passage(confidence=0.98), MAY_BE_FRENCH),
    review("90% confidence", passage(confidence=0.9), MAY_BE_FRENCH),
    passing("89% confidence", passage(confidence=0.89)),
    passing("19 letters", passage(letters=19)),
    review("all the text under a lang is likelier English", items(MAYBE_ENGLISH, evolve(MAYBE_ENGLISH, element=TWO)), "it reads like en, but is too short to be sure"),
    passing("a few English words on a German page", items(MAYBE_ENGLISH, LanguagePassage(TWO, "Guten Tag", 50, "de", detected="de"))),
    passing("the declared language, with a region", passage(declared="fr_CA")),
    passing("a closely related language", passage(declared="nb", detected="da")),
    passing("Latin filler", passage(detected="la")),
    passing("a language that the detector does not know", passage(detected="")),
    finding("80% of the page is one finding", french_page(50, 25), "the page declares the language en-GB, and most of its text is in fr", at="document", detected="fr"),
    Case("under 80% of the page is a finding for each passage", french_page(50, 26), {"#one": IS_FRENCH, "#two": IS_FRENCH}),
    Case("under 100 letters do not speak for the page", french_page(49, 1), {"#one": IS_FRENCH}, {"#two": MAY_BE_FRENCH}),
    finding("80% right-to-left letters laid out from the left", direction(right_to_left_letters=40), "this text is written right to left, and laid out the other way"),
    passing("under 80% right-to-left letters", direction(right_to_left_letters=39)),
    passing("under 80% of its block", direction(right_to_left_letters=50, block_letters=63)),
    finding("marked left-to-right prose laid out from the right", direction(direction="rtl", is_inherited=False), "this text is written left to right, and laid out the other way"),
    passing("unmarked left-to-right words in a right-to-left page", direction(direction="rtl")),
    passing("under 50 marked left-to-right letters", direction(direction="rtl", is_inherited=False, letters=49)),
]

sound = varied(AutoplayingSound(ONE, seconds=3.1))
PLAYS = "this sound starts by itself and lasts over 3 s, and no control stops it"
CASES["sound-autoplays"] = [
    finding("over 3 s", sound(), PLAYS),
    passing("3 s", sound(seconds=3)),
    finding("a short sound that repeats", sound(seconds=1, loops=True), PLAYS),
    passing("silence that repeats", sound(seconds=0, loops=True)),
    passing("a control that stops it", sound(has_stop=True)),
    review("some other control", sound(has_control_beside=True), "a control beside it may stop it"),
    review("a file that could not be read", sound(seconds=None), "its file could not be read, to hear whether it has sound"),
]

ticker = varied(ChangingText(ONE))
KEEPS_CHANGING = "text on this page keeps changing by itself, and no control stops it"
CASES["text-keeps-changing"] = [
    finding("nothing stops it", ticker(), KEEPS_CHANGING, at="document", selector="#one"),
    finding("one finding for a page, and the sure one", items(ChangingText(ONE, has_control_beside=True), ChangingText(TWO)), KEEPS_CHANGING, at="document", selector="#two"),
    passing("a control that stops it", ticker(has_stop=True)),
    passing("the page has nothing else", ticker(is_alone=True)),
    review("some other control", ticker(has_control_beside=True), "a control beside it may stop it", at="document"),
    review("a countdown", ticker(shows_time_or_progress=True), "it may be a clock, a countdown or a sign of progress that the task needs", at="document"),
]

keys = varied(CharacterKeys(("j", "k")))
SHORTCUT = "a key with no Ctrl or Alt acts on the whole page, and no control turns that off"
CASES["one-key-shortcut"] = [
    finding("a key acts at once", keys(acted_at_once=True), SHORTCUT, at="document", keys=["j", "k"]),
    finding("a key navigates", keys(keys=(), effect=LEAVES), SHORTCUT, at="document"),
    passing("keys that are cancelled and do nothing", keys()),
    passing("a page that changes by itself", keys(keys=(), effect=CHANGES)),
    review("a later change", keys(effect=CHANGES), "the page changed a moment later, which it may also do with no key", at="document"),
    review("the fence stopped a request", keys(effect=REQUEST_BLOCKED), STOPPED, at="document"),
    review("the page has settings", keys(acted_at_once=True, has_setting=True), "one of the page's settings may turn its shortcuts off", at="document"),
]

moving = varied(MovingPart(ONE, "animation", seconds=None, side=32))
CASES["motion-endless"] = [
    finding("an endless animation of 32 px", moving(), "this animation moves without end, and no control stops it"),
    finding("a video of 6 s", moving(kind="video", seconds=6), "this video moves for 6 s, and no control stops it"),
    passing("5 s", moving(seconds=5)),
    passing("a pause button", moving(has_stop=True)),
    passing("a page with no text", moving(is_alone=True)),
    review("a picture that could not be read", moving(kind="picture", seconds=0, is_unread=True), "its file could not be read, to see whether it is animated"),
    review("a spinner", moving(says_wait=True), "it may show that something is loading, which WCAG allows"),
    review("a button beside it", moving(has_button_beside=True), "a control beside it may stop it"),
    review("a rule for reduced motion", moving(heeds_preference=True), "it may stop for people who ask for reduced motion"),
    review("31 px", moving(side=31), "it may be too small to distract"),
    review("the same pulse of 20 px in each row", items(*(MovingPart(dot, "animation", None, 20) for dot in (ONE, TWO, THREE))), "it may be too small to distract"),
]


def clicked(effect=CHANGES, nearby=(), ticking=(), **facts):
    return items(Click(ONE, effect, ClickContext(**facts), ticking, nearby))


MOUSE_ONLY = "this acts on a click, and the keyboard can neither reach it nor do the same nearby"
MAY_NOT_MATTER = "what the click did may not matter, or could not be seen"
NEARBY = "a control near it may do the same"
TO_CART, SCROLLS = InputEffect(leaves=True, destination="cart"), InputEffect(scrolled=True)
CASES["mouse-only-control"] = [
    finding("a click changes the page", clicked(InputEffect(changed=("#d", "#c", "#b", "#a"))), MOUSE_ONLY, changed=["#a", "#b", "#c"], leavesPage=False),
    finding("a click leaves the page", clicked(TO_CART, has_stop_beside=True), MOUSE_ONLY, leavesPage=True),
    finding("a click restyles the element itself", clicked(InputEffect(restyled=("#one",), is_near=True)), MOUSE_ONLY),
    review("a click restyles something far off", clicked(InputEffect(restyled=("#far",))), MAY_NOT_MATTER),
    review("a click only scrolls", clicked(SCROLLS), MAY_NOT_MATTER),
    passing("a click does nothing", clicked(NOTHING)),
    passing("what changed is a clock", clicked(ticking=("#panel",))),
    review("a handler does nothing that shows", clicked(NOTHING, has_handler=True), MAY_NOT_MATTER),
    passing("a handler only moves the focus", clicked(InputEffect(moved_focus=True), has_handler=True)),
    passing("the click is passed to a tab stop", clicked(evolve(CHANGES, forwarded=True))),
    passing("a link leads to the same place", clicked(evolve(TO_CART, is_linked=True))),
    passing("a nearby control changes the same element", clicked(nearby=(InputEffect(restyled=("#panel",)),))),
    passing("a nearby control scrolls too", clicked(SCROLLS, nearby=(SCROLLS,))),
    passing("a nearby control leads to the same place", clicked(TO_CART, nearby=(TO_CART,))),
    finding("a nearby control leads elsewhere", clicked(TO_CART, nearby=(LEAVES,)), MOUSE_ONLY),
    review("the fence stopped the click's request", clicked(REQUEST_BLOCKED), STOPPED),
    review("the fence stopped a nearby control's request", clicked(nearby=(REQUEST_BLOCKED,)), NEARBY),
    review("an icon beside controls that were not tried", clicked(more_rivals=1, has_words=False), NEARBY),
    finding("words beside controls that were not tried", clicked(more_rivals=1), MOUSE_ONLY),
    review("an unknown destination beside a tab stop", clicked(LEAVES, has_stop_beside=True), NEARBY),
    review("a click moves the focus beside a tab stop", clicked(evolve(CHANGES, moved_focus=True), has_stop_beside=True), NEARBY),
    review("a negative tabindex", clicked(is_focusable=True), "it was taken out of the tab order, so another key may do its work"),
    review("an application with shortcuts", clicked(has_shortcuts=True), "the page's menus or shortcuts may do the same"),
]


def turned(degrees=90, area=1, words=1, when_square=None):
    return OrientationChanges((OrientationChange(ONE, 0, degrees, area, words, when_square),))


LOCKED = "content is turned by a quarter between portrait and landscape, which locks its orientation"
CASES["orientation-locked"] = [
    finding("a quarter turn", turned(-90), LOCKED, portraitDegrees=0, landscapeDegrees=-90),
    finding("5 degrees short of a quarter turn", turned(85), LOCKED),
    passing("6 degrees short of a quarter turn", turned(84)),
    passing("a half turn", turned(180)),
    finding("a quarter of the screen", turned(area=0.25, words=0), LOCKED),
    finding("half of the text", turned(area=0, words=0.5), LOCKED),
    passing("a label that turns with the width", turned(area=0.24, words=0.49, when_square=0)),
    finding("a label that turns with the orientation", turned(area=0.01, words=0.01, when_square=90), LOCKED),
    passing("an icon", turned(area=0.01, words=0, when_square=90)),
    gap("a driver that cannot resize", Gap("it cannot resize", unsupported=True), "it cannot resize", "unsupported"),
]


def named(kind, name, **facts):
    return items(AccessibleName(ONE, kind, name, **facts))


FILE_NAME = "a file name is this picture's text alternative"
CASES["name-is-placeholder"] = [
    passing("a name that says something", named("picture", "Company logo")),
    finding("a file name", named("picture", "Hero.JPG"), FILE_NAME, name="Hero.JPG"),
    finding("a camera's numbering", named("picture", "IMG_2041"), FILE_NAME),
    review("a file name that is also shown", named("picture", "hero.jpg", is_repeated=True), "the page may be about the file itself"),
    passing("a link that is named after its file", named("link", "hero.jpg")),
    finding("a stock word", named("picture", "Image 2"), "a stock word is this picture's whole name"),
    finding("an unfilled template", named("link", "{{ title }}"), "a stock word is this link's whole name"),
    review("a stock word in a button", named("picture", "image", in_button=True), "the word may be what the button inserts"),
    passing("a picture in a control that has its own name", named("picture", "image", is_overruled=True)),
    finding("a template's title", named("title", "React App"), "the page has the title of a template"),
    review("the title Index", named("title", "Index"), "the page may be an index"),
    finding("an empty alt beside a title", named("picture", "", is_silenced=True, description="Map"), "its empty alt hides this picture, though its title has words"),
    passing("an empty alt whose title is shown", named("picture", "", is_silenced=True, description="Map", is_repeated=True)),
    passing("an empty alt alone", named("picture", "", is_silenced=True)),
    finding("bare punctuation", named("button", "...", description="..."), "bare punctuation is this button's whole name"),
    passing("punctuation with a description", named("button", "...", description="More actions")),
    review("a footnote's mark", named("link", "†"), "it may mark a footnote"),
]


def narrow(width, *sticking_out):
    return NarrowWidths(width, 320, width, sticking_out)


def prose_in_box(line_width, width=300, words=8):
    return NarrowWidths(320, 320, 320, scrollers=(SideScroller(ONE, width, line_width, words),))


WIDE_TABLE, WIDE_BOX = Protrusion(TWO, "table", "", 80, True, True), Protrusion(ONE, "div", "", 40, True, False)
CASES["reflow-320"] = [
    passing("1 px too wide", narrow(321)),
    finding("2 px too wide", narrow(322), "at 320 px the page scrolls sideways by 2 px", at="document", scrollWidth=322, innerWidth=320),
    finding("it names the widest element that is not exempt", narrow(400, WIDE_TABLE, WIDE_BOX), "at 320 px the page scrolls sideways by 80 px; the widest element is #one", at="document", selector="#one"),
    review("only a table sticks out", narrow(400, WIDE_TABLE), "only a table, picture or diagram sticks out, and WCAG may exempt it", at="document"),
    finding("eight words scroll in a box", prose_in_box(322), "at 320 px a line of prose of 322 px scrolls sideways in this box", lineWidth=322, boxWidth=300),
    passing("seven words scroll in a box", prose_in_box(900, words=7)),
    passing("a line that would fit the screen", prose_in_box(321)),
    passing("a line that fits its box", prose_in_box(401, width=400)),
]


def on_white(grey):
    return ColourPair((grey,) * 3, (255,) * 3)


def drawn(grey, solid=None, strength=1, size=16, weight=400, **facts):
    """Grey text on a white picture. 118 is the lightest grey with 4.5:1, and 148 the lightest with 3:1."""
    full = on_white(grey if solid is None else solid)
    paint = TextPaint("p", "Sale", 4, size, weight, (0, 0, 0, 1))
    return RenderedTexts((UnjudgedText(ONE, paint, TextPixels(on_white(grey), full, strength, full), **facts),))


def styled(grey):
    paint = TextPaint("p", "Sale", 4, 16, 400, (grey, grey, grey, 1), (BackgroundLayer((255, 255, 255, 1), 1),))
    return RenderedTexts((UnjudgedText(ONE, paint),))


FAINT = "text has a contrast of 4.47:1 as it is drawn, under 4.5:1"
CASES["text-contrast-rendered"] = [
    finding("under 4.5:1", drawn(119), FAINT, ratio=4.47, required=4.5, foreground="#777777", background="#ffffff"),
    passing("4.5:1", drawn(118)),
    finding("large text under 3:1", drawn(149, size=24), "text has a contrast of 2.99:1 as it is drawn, under 3:1"),
    passing("large text at 3:1", drawn(148, size=24)),
    passing("bold text of 19 px is large", drawn(148, size=19, weight=700)),
    passing("a thin font at 60% of its colour's strength", drawn(119, solid=0, strength=0.6)),
    review("text that is drawn weaker than that", drawn(119, solid=0, strength=0.59), "it is drawn fainter than its colour says: a thin font, or an overlay"),
    passing("a symbol", drawn(200, is_symbol=True)),
    review("faint text with an excuse", drawn(200, excuse="it may be a logo"), "it may be a logo"),
    finding("plain colours need no pixels", styled(119), FAINT),
    finding("text in its background's colour", styled(255), "text has a contrast of 1:1 as it is drawn, under 4.5:1"),
    review("text that was not found", RenderedTexts((UnjudgedText(ONE),)), "its text could not be found in the pixels"),
]


def graphic(grey, kind=GraphicKind.ICON, **facts):
    return Graphics((Graphic(ONE, kind, "#one", Box(0, 0, 20, 20), drawn=on_white(grey) if grey else None, **facts),))


def ringed(grey, doubt=""):
    return Graphics((), (FocusIndicator(ONE, 90, doubt, colours=on_white(grey) if grey else None),))


UNDER_3 = "has a contrast of 2.99:1 with what is next to it, under 3:1"
CASES["non-text-contrast"] = [
    finding("an icon under 3:1", graphic(149), f"this control's icon {UNDER_3}", ratio=2.99, foreground="#959595"),
    passing("an icon at 3:1", graphic(148)),
    passing("a thin line whose own colour is dark", graphic(200, colours=((0, 0, 0, 1),))),
    finding("a translucent dark colour", graphic(200, colours=((0, 0, 0, 0.415),)), f"this control's icon {UNDER_3}"),
    finding("an edge", graphic(149, GraphicKind.EDGE), f"all that marks this field's edge {UNDER_3}"),
    passing("a field with no edge at all", graphic(255, GraphicKind.EDGE)),
    review("a thin picture", graphic(149, has_image=True, is_solid=False), "this control's icon is too thin to be measured"),
    review("an icon that no picture shows", graphic(None), "this control's icon could not be seen in a picture"),
    finding("a focus ring", ringed(149), f"this element's focus indicator {UNDER_3}"),
    passing("a focus ring at 3:1", ringed(148)),
    review("a ring that was covered", ringed(None, "it is covered"), "its focus indicator may be faint, but it is covered"),
]

DEAD_LINK = SkipLink(ONE, moved=False, lands=False)
NO_SKIP = "no link among the first 15 tab stops leads past #two to the content"
CASES["no-skip-to-content"] = [
    finding("a header and no link", SkipLinks((), TWO), NO_SKIP, at="document", block="#two", advice=True),
    finding("a link that leads nowhere", SkipLinks((DEAD_LINK,), TWO), NO_SKIP, at="document", linksTried=[{"selector": "#one", "moved": False}]),
    passing("one link lands on the content", SkipLinks((DEAD_LINK, SkipLink(THREE, moved=True, lands=True)), TWO)),
    passing("nothing comes before the content", SkipLinks(())),
    review("a modal dialog is open", SkipLinks((), TWO, modal_dialog=True), "a modal dialog kept the keyboard from the page", at="document"),
    review("the fence stopped a link's request", SkipLinks((evolve(DEAD_LINK, was_fenced=True),), TWO), STOPPED, at="document"),
]

UNMARKED = SkipLinks((), TWO, is_content_marked=False)
CASES["no-way-past-navigation"] = [
    finding("no link, heading or landmark", UNMARKED, "no link, heading or landmark leads past #two to the content", at="document", block="#two"),
    passing("a heading or a landmark", evolve(UNMARKED, is_content_marked=True)),
    passing("a skip link", evolve(UNMARKED, shortcuts=(SkipLink(ONE, moved=True, lands=True),))),
    passing("nothing comes before the content", evolve(UNMARKED, block=None)),
    review("an early button", evolve(UNMARKED, has_early_control=True), "a control before the content may skip the block or fold it away", at="document"),
    gap("an older run", SkipLinks((), TWO), "the release that made this run did not have this check", "unsupported"),
]

link = varied(LinkFacts(ONE, "Annual report", language="en-GB"))
VAGUE = "this link's words do not say where it leads"
CASES["link-surprise"] = [
    passing("an ordinary link", link()),
    finding("an address that leads nowhere", link(stub="#"), "this link's address is #, so it is a button or does nothing", advice=True),
    passing("such an address with a button's role", link(stub="#", role="button")),
    passing("a link back to the top", link(stub="#", name="Back to top")),
    finding("a new window", link(opens_window=True), "this link opens a new window without saying so"),
    passing("a new window that is announced", link(opens_window=True, followed_by="(opens in a new tab)")),
    passing("a download in a new window", link(opens_window=True, downloads=True)),
    review("a new window and an icon", link(opens_window=True, has_icon=True), "its icon may say so"),
    review("a document in another language", link(extension="pdf", language="sw"), "it may say so in a language that this check cannot read"),
    finding("a document", link(extension="pdf"), "this link opens a PDF file without saying so"),
    passing("a document whose extension is named", link(extension="pdf", description="PDF, 2 MB")),
    passing("a document whose kind is named", link(extension="xlsx", name="Excel version")),
    finding("stock words", link(name="Click here!"), VAGUE),
    finding("a sure fault outranks an unsure one", link(name="Read more", opens_window=True, has_icon=True), VAGUE),
    passing("stock words with a description", link(name="Read more", description="About our prices")),
]

SOUND = TableStructure(ONE, rows=3, widths=(3, 3, 3), headers=3, data_cells=6)
BARE = evolve(SOUND, headers=0)
table, bare = varied(SOUND), varied(BARE)


def nested(inner, outer=SOUND):
    return items(evolve(outer, element=TWO), evolve(inner, inside=0))


NO_HEADERS, NO_DATA = "this table of data has no header cells", "this table has header cells and no data cells"
UNEVEN = "the rows of this table fill from 2 to 3 columns"
CASES["table-structure"] = [
    passing("headers and even rows", table()),
    finding("a caption and no headers", bare(says_data=True, rows=2, widths=(2, 2)), NO_HEADERS),
    finding("a bold first row and no headers", bare(bold_first_row=True), NO_HEADERS),
    passing("one row needs no headers", bare(says_data=True, rows=1)),
    passing("one column needs no headers", bare(says_data=True, widths=())),
    review("a bare grid of three by three", bare(), "it may be a layout, or a list whose cells need no headers"),
    passing("a bare grid of two rows", bare(rows=2)),
    passing("a bare grid of two columns", bare(widths=(2, 2, 2))),
    passing("cells that hold a layout", bare(bold_first_row=True, holds_layout=True)),
    review("headers that are hidden", bare(says_data=True, hidden_headers=True), "its headers are hidden at this size, and each cell may repeat its own"),
    finding("only headers", table(data_cells=0), NO_DATA),
    finding("one row of headers and no body", table(data_cells=0, rows=1, has_body=False), NO_DATA),
    passing("headers over an empty body", table(data_cells=0, rows=1)),
    review("headers over a second table", items(evolve(SOUND, data_cells=0), evolve(BARE, element=TWO, rows=2)), "its data may be in a second table that scrolls under it"),
    finding("a header whose cells name another", table(unassigned_headers=1, bypassed_headers=1), "a header of this table has no cells assigned to it"),
    review("a header with nothing under it", table(unassigned_headers=1), "its short rows may be notices, and not data"),
    passing("a grid by role needs no headers", bare(is_native=False, says_data=True)),
    finding("a short row in the middle", table(widths=(3, 2, 3)), UNEVEN),
    finding("the only row of data is short", table(widths=(3, 2)), UNEVEN),
    review("only the last row is short", table(widths=(3, 3, 2)), "only its last row ends early"),
    finding("a table of data in another", nested(SOUND), "this table is nested in another table of data"),
    review("a bare table in a table of data", nested(BARE), "the inner table may only lay out one cell"),
    passing("a table of data in a layout", nested(SOUND, evolve(BARE, holds_layout=True))),
    passing("a nested table of one column", nested(evolve(SOUND, widths=()))),
]

lines = varied(BulletedLines(ONE, "•", lines=3))
DIALOGUE = "the dashes may mark the turns of a dialogue"
CASES["list-not-marked-up"] = [
    finding("three bullets", lines(questions=1), "3 lines start with •, and are no list to a screen reader", lines=3),
    finding("three hyphens", lines(sign="-"), "3 lines start with -, and are no list to a screen reader"),
    passing("two bullets", lines(lines=2)),
    passing("a sign that is no bullet", lines(sign="$")),
    review("hyphens before questions", lines(sign="-", questions=1), DIALOGUE),
    review("em dashes", lines(sign="\N{EM DASH}"), DIALOGUE),
]
