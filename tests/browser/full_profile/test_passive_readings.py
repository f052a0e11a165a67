"""The checks that only read a page. An element's id says what should become of it: bad, unsure or else sound."""

import base64
import io
import wave

import pytest
from PIL import Image

import uxgrill
from uxgrill_core import evaluate

pytestmark = pytest.mark.xdist_group("full-passive")


def gif(**options):
    frames, file = [Image.new("RGB", (40, 40), colour) for colour in ("red", "blue")], io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=200, **options)
    return f"data:image/gif;base64,{base64.b64encode(file.getvalue()).decode()}"


def sound(seconds, loudness=40):
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 1, 8000, 0, "NONE", ""))
        wav.writeframes(bytes([128 + loudness] * 8 + [128 - loudness] * 8) * 500 * seconds)
    return f"data:audio/wav;base64,{base64.b64encode(file.getvalue()).decode()}"


def choices(kind, name, first=""):
    return f'<label><input type={kind} name={name} id="{first}">Yes</label><label><input type={kind} name={name}>No</label>'


DOT = gif()
PROSE = "The gates of the garden open at ten, and there is tea in the shed for all who help with the weeding before the rain comes back in the afternoon."
GERMAN = "Wir konnten Ihre Bestellung leider nicht finden, bitte versuchen Sie es später noch einmal."
ARABIC = "من الأفضل أن تسقي الحديقة في المساء بعد غروب الشمس"
ROW = "<tr><td>1<td>2<td>3"
SWAY = "<style>@keyframes sway { from { translate: 20px } } .box { width: 40px; height: 40px; background: red }</style><p>News</p>"

PAGES = {
    "field-group-unnamed": f"""<form>{choices("radio", "a", "bad-one")}{choices("checkbox", "b", "bad-two")}
<fieldset id=bad-three><legend> </legend>{choices("radio", "c")}</fieldset>
<fieldset><legend>Size</legend>{choices("radio", "d")}</fieldset><div role=group aria-label=Extras>{choices("checkbox", "e")}</div>
<fieldset role=none><label><input type=checkbox name=f>Agree</label></fieldset>
<table><tr><th>Food<td>{choices("radio", "g", "unsure-one")}</table>
<table><tr><td><input type=checkbox name=h aria-label=One><tr><td><input type=checkbox name=h aria-label=Two></table></form>""",
    "field-label-weak": """<form><input id=bad-one placeholder=Search><input placeholder=Town aria-label=Town>
<label for=bad-two>Date</label><label for=bad-two>Day</label><input id=bad-two>
<label>Name <input></label><label>Name <input id=bad-three></label><h2>Partner</h2><label>Name <input id=unsure-one></label>
<fieldset><legend>Child</legend><label>Name <input></label></fieldset>
<label for=switch></label><label for=switch>Remind me</label><input type=checkbox id=switch></form>""",
    "name-is-placeholder": f"""<img id=bad-one src={DOT} alt=IMG_2041.JPG><img id=bad-two src={DOT} alt="Image 3">
<div><div><img id=bad-three src={DOT} alt="" title="Sold out"></div></div><a id=bad-four href=/a>...</a><button id=bad-five>Button</button>
<p><img src={DOT} alt="" title=Ann> Ann</p><img src={DOT} alt="Logo of Sprout.js"><a href=/b>logo.png</a>
<a href=#c title="Link to this heading">¶</a><a href=/d><code>**</code></a><a id=unsure-one href=#e>*</a>""",
    "table-structure": f"""<table id=bad-one><caption>Yields</caption>{ROW * 2}</table><table id=bad-two><tr><th>A<th>B<tr><th>C<th>D</table>
<table id=bad-three><tr><th>A<th>B{ROW * 2}</table><table><tr><th>A<th>B<tr><td>1<td><table id=bad-four><tr><th>C<th>D<tr><td>1<td>2</table></table>
<table id=unsure-one>{ROW * 3}</table><table role=presentation>{ROW * 3}</table><table><thead><tr><th>A<th>B<tbody></table>
<table><tr><th rowspan=2>A<th colspan=2>B<tr><td>1<td>2<tr><td colspan=99>None yet</table>
<table id=bad-five><tr><th id=crop>Crop<th id=kilos>Kilos<tr><td headers=crop>Dill<td headers=crop>2</table>
<table><tr><th id=bed>Bed<th id=size>Size<tr><td headers=size>2<td headers=bed>A</table><table><tr><th>A<td>1<tr><th>B<td>2</table>
<div role=grid id=unsure-two><p role=row><b role=columnheader>A</b> <b role=columnheader>B</b><p role=row><i role=gridcell>1</i></div>
<div role=table><p role=row><b role=columnheader>A</b> <b role=columnheader>B</b><p role=row><i role=cell aria-colspan=2>1</i></div>""",
    "list-not-marked-up": """<p id=bad-one>Bring:<br>* gloves<br>* <b>boots</b><br>* a hat</p><div><p id=bad-two>•Dill<p>•Sage<p>•Mint</div>
<p id=unsure-one>- Is it ripe?<br>- No.<br>- And now?</p><p>* one<br>- two<br>* three</p><pre>- a\n- b\n- c</pre>
<ul><li>- one<li>- two<li>- three</ul><p>-5 degrees<br>-3 degrees<br>-1 degree</p>""",
    "language-mismatch": f"""<p>{PROSE}<p>{PROSE}<p id=bad-one>{GERMAN}<p id=bad-two lang=ar>{ARABIC}<p id=bad-three lang=fr>{PROSE}
<p lang=de-AT>{GERMAN}<p lang=ar dir=auto>{ARABIC}<p>{PROSE} <span lang=ar>{ARABIC}</span><p translate=no>{GERMAN}
<p>Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor.<p lang=tlh>{PROSE}
<p><img id=bad-four src={DOT} alt="{GERMAN}"><img lang=de src={DOT} alt="{GERMAN}"><img id=unsure-one lang=it src={DOT} alt="Boats in the harbour">""",
    "link-indistinct": """<style>a { color: inherit; text-decoration: none }</style><p>Read the new <a id=bad-one href=/a>rota</a> today.
<p>Read the new <a href=/b style="text-decoration: underline">rota</a> and <a href=/c><b>list</b></a> and <a href=/d style="border-bottom: 1px solid">map</a>.
<div>opened today by <a id=unsure-one href=/e>Ann</a></div><nav><p>You are now in <a href=/f>Plots</a></nav><p><a href=/g>A link alone</a>""",
    "motion-endless": f"""{SWAY}<div class=box id=bad-one style="animation: sway 1s infinite"></div><p><img id=bad-two alt=Train src={gif(loop=0)}>
<marquee id=bad-three>Sale</marquee><div class=box style="animation: sway 1s 2"></div><div class=box style="animation: sway 1s infinite paused"></div>
<img alt=Once src={DOT}><div><div class="box spinner" id=unsure-one style="animation: sway 1s infinite"></div></div>""",
    "sound-autoplays": f"""<p>News</p><div><div><audio id=bad-one autoplay src="{sound(5)}"></audio><audio id=bad-two autoplay loop src="{sound(1)}"></audio>
<audio autoplay src="{sound(2)}"></audio><audio autoplay src="{sound(5)}#t=1,3"></audio><audio autoplay src="{sound(5, loudness=0)}"></audio>
<audio autoplay muted src="{sound(5)}"></audio><audio autoplay controls src="{sound(5)}"></audio><audio src="{sound(5)}"></audio></div></div>
<div><div><audio id=unsure-one autoplay src="{sound(5)}"></audio><button>Radio</button></div></div>""",
    "text-hard-to-read": f"""<style>p {{ max-width: 30em }}</style><p id=bad-one style="font-size: 8px">{PROSE}<p id=bad-two>{PROSE.upper()}
<p id=bad-three><em>{PROSE}</em><p id=bad-four style="text-align: justify">{PROSE}<p id=bad-five style="line-height: 1">{PROSE}
<p id=bad-six style="max-width: none">{PROSE}<p>{PROSE}<p><em>Frost</em> {PROSE}<p style="text-transform: uppercase">Spring issue""",
    "link-surprise": """<a id=bad-one href=/a target=_blank>Forecast</a><br><a id=bad-two href=/b.pdf>Minutes</a><br><a id=bad-three href=#>Delete</a><br>
<a id=bad-four href=/c>Read more<span style="visibility: hidden"> on garlic</span></a><br><a id=unsure-one href=/d target=_blank lang=de>Wetter</a><br>
<a href=/e target=_blank>Map (opens in a new tab)</a><br><a href=/f.pdf>Rules</a> (PDF)<br><a href=# role=button>Menu</a><br><a href=#>Back to top</a>""",
}
WHOLE_PAGES = {
    "german": f"<script>document.title = 'Untitled Document'</script><p>{GERMAN}<p>{GERMAN}",
    "pausable": f'{SWAY}<div class=box style="animation: sway 1s infinite"></div><button>Pause</button>',
}


@pytest.fixture(scope="module")
def audited(audit_pages):
    return audit_pages(PAGES | WHOLE_PAGES, list(PAGES))


@pytest.mark.parametrize("check", PAGES)
def test_it_finds_the_bad_and_sends_the_unsure_to_review(audited, check):
    assert audited.sorting(check, check) == audited.expected(PAGES[check])


def test_faults_of_the_whole_page_are_reported_once(audited):
    assert audited.found("german") == [("language-mismatch", "document"), ("name-is-placeholder", "html")]
    assert not audited.found("pausable")


def test_only_advice_is_marked_as_advice(audited):
    advice = {one.check_id for one in audited.result.run.findings if one.evidence.get("advice")}
    assert advice == {"text-hard-to-read", "link-surprise"}


def test_the_full_profile_adds_wcag_21_and_leaves_target_sizes_to_the_rubric(audit_pages):
    small = "<button style='width: 9px; height: 9px; padding: 0' aria-label=Go></button>"
    run = audit_pages(
        {"new": f"<input id=town aria-label=Town autocomplete=nonsense>{small * 2}"},
        ["axe-violations"],
        profile="full",
    )
    assert run.found("new") == [("axe-autocomplete-valid", "#town")]


def test_stored_observations_give_the_same_findings(audited):
    assert evaluate(uxgrill.load_observations(audited.result.folder)).findings == audited.result.run.findings
