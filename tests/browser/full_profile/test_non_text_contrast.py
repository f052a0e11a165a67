"""An id that starts with `bad-` must be a finding of `non-text-contrast`, and nothing else may be."""

import pytest

from tests.support.audits import DRIVERS, driver_options, skips

pytestmark = pytest.mark.xdist_group("full-non-text")

CHECK = "non-text-contrast"
STYLE = """<style>:focus-visible { outline: 3px solid #03a; outline-offset: 2px }
    button, a { display: inline-block; margin: 9px; padding: 9px; border: 0; background: none; color: #111 }
    input, select { margin: 9px; height: 30px }</style>"""
SHAPE = '<svg width=24 height=24 style="color: {}"><path d="M4 4h16l-2 18H6z" fill="currentColor"/></svg>'
TICK = (
    '<svg width=24 height=24 style="border: 2px solid #555">'
    '<path d="M4 12l6 6 10-12" fill=none stroke={} stroke-width=3 /></svg>'
)
FILE = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='20' height='20'%3E%3Crect x='4' y='4' width='12' height='12' fill='%23{}'/%3E%3C/svg%3E"

PAGES = {
    "edges": """<input id=bad-pale style="border: 1px solid #ddd"><input style="border: 1px solid #666"><input>
        <input id=bad-tint style="border: 0; background: #f4f4f4"><input style="border: 0" placeholder="No edge">
        <input style="border: 0; border-bottom: 1px solid #555; background: #eee"><select><option>Own</select>
        <input disabled style="border: 1px solid #ddd"><button style="border: 1px solid #ddd">Words</button>
        <select id=bad-list style="border: 1px solid #ddd; background: #fff"><option>Tea</select>
        <p><span style="display: inline-flex; border: 1px solid #555"><input style="border: 0; background: #eee"></span>
        <span style="display: inline-flex; border: 1px solid #ddd"><input id=bad-wrapped style="border: 0"></span>
        <span style="display: inline-flex; position: relative"><input style="margin: 0; border: 0; background: #eee">
        <i style="position: absolute; inset: 0; border: 1px solid #555; pointer-events: none"></i></span>
        <p style="padding: 40px; background: linear-gradient(#111, #222)"><input style="border: 1px solid #ddd">
        <div style="display: grid"><input style="margin: 0; border: 0"><div style="background: #eee">Next</div></div>
        <p style="margin-top: 2000px"><textarea id=bad-far style="border: 1px solid #ccc"></textarea>""",
    "icons": f"""<style>.font::before {{ content: "\\25A0" }} .mask {{ display: block; width: 20px; height: 20px;
        mask: url("{FILE.format("000")}") }}</style>
        <button id=bad-svg aria-label=A>{SHAPE.format("#ccc")}</button><button aria-label=B>{SHAPE.format("#555")}</button>
        <button>{SHAPE.format("#ccc")}Words</button><button disabled aria-label=C>{SHAPE.format("#ccc")}</button>
        <a href=/ class=logo aria-label=Home>{SHAPE.format("#ccc")}</a>
        <button id=bad-font aria-label=D><i class=font style="color: #ccc"></i></button>
        <button id=bad-cross aria-label=Close style="color: #ccc">&times;</button>
        <button id=bad-mask aria-label=E><i class=mask style="background: #ccc"></i></button>
        <button id=bad-file><img alt=F src="{FILE.format("ccc")}"></button><button><img alt=G src="{FILE.format("555")}"></button>
        <button aria-label=H style="background: #03a">{SHAPE.format("#fff")}</button>
        <button id=bad-filled aria-label=I style="background: #fc0">{SHAPE.format("#fff")}</button>
        <button aria-label=J><svg width=24 height=24><path d="M2 2l20 9" stroke=#888 stroke-width=.5 /></svg></button>""",
    "marks": f"""<style>.own {{ appearance: none; width: 30px; border: 2px solid #555 }} .hid {{ position: absolute; opacity: 0 }}
        .hid + label {{ position: relative; padding-left: 30px }} .hid + label::before {{ content: ""; position: absolute;
        left: 0; top: 0; width: 20px; height: 20px; background: var(--fill) }}</style>
        <button id=bad-tick role=checkbox aria-checked=true>{TICK.format("#ccc")}Sow</button>
        <button role=checkbox aria-checked=true>{TICK.format("#111")}Water</button>
        <input type=checkbox checked><input type=checkbox class=own checked style="background: #03a">
        <input id=bad-fill type=checkbox class=own checked style="background: #cde"><input type=checkbox class=own>
        <p><input id=bad-label type=checkbox class=hid checked><label for=bad-label style="--fill: #cde">Pale</label>
        <p><input id=dark type=checkbox class=hid checked><label for=dark style="--fill: #03a">Dark</label>""",
    "focus": """<style>#bad-ring:focus { outline-color: #cde } .auto:focus { outline: auto } .off:focus { outline: 0 }
        .glow:focus { box-shadow: 0 0 0 4px #007bff40 } #bad-tint:focus { background: #eee }
        .two:focus { outline-color: #fd0; box-shadow: inset 0 0 0 2px #000 } .blue:focus { border-color: #06c !important }
        .inner:focus b { outline: 2px solid var(--ring) }</style>
        <button id=bad-ring>Ring</button><button>Dark</button><button class=auto>Own</button><button class=off>None</button>
        <button id=bad-glow class="off glow">Glow</button><button id=bad-tint class=off>Tint</button>
        <button class=two>Two lines</button><button class="off blue" style="border: 2px solid #999">Border</button>
        <input class="off glow" aria-label=Caret><a href=/ id=bad-inner class="off inner pale" style="--ring: #cde"><b>Pale</b></a>
        <a href=/ class="off inner" style="--ring: #03a"><b>Dark</b></a>
        <p style="padding: 9px; background: #026"><a href=/ id=bad-dark style="color: #fff">On blue</a>""",
}


@pytest.fixture(scope="module", params=DRIVERS)
def run(request, audit_pages):
    pages = {name: STYLE + body for name, body in PAGES.items()}
    return audit_pages(pages, [CHECK], **driver_options(request.param))


@pytest.mark.parametrize("name", PAGES)
def test_each_page_gives_its_findings(run, name):
    assert run.sorting(name, CHECK) == run.expected(PAGES[name])
    assert not skips(run.result)
