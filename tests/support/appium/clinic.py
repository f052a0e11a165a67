"""A made-up clinic app with CommCare's ids: login, home, menu, case list and a two-page form."""

from tests.support.appium.phone import Phone
from tests.support.screens import View, button, window

PASSWORD = "orchid-4471-lamp"
PATIENT = "Zawadi Testpatient"

LOG_IN = """\
appId: org.commcare.dalvik
---
- launchApp
- tapOn: {id: edit_username}
- inputText: nurse.one
- tapOn: {id: edit_password}
- inputText: ${PASSWORD}
- hideKeyboard
- tapOn: {id: "org.commcare.dalvik:id/login_button"}
- assertVisible: {id: home_gridview_buttons}
"""

# Ten steps, after the login's five. It types an impossible age first, and corrects it.
VISIT = f"""\
appId: org.commcare.dalvik
---
- runFlow: log-in.yaml
- takeScreenshot: home
- tapOn: Start
- tapOn: Child visit
- takeScreenshot: cases
- tapOn: {{id: entity_view_text, below: {{id: entity_select_header}}, text: "{PATIENT[:3]}.*"}}
- tapOn: {{point: "50%,30%"}}
- inputText: "400"
- takeScreenshot: age-typed
- tapOn: {{id: nav_btn_next}}
- takeScreenshot: age-refused
- tapOn: {{point: "360,380"}}
- inputText: "18"
- tapOn: {{id: nav_btn_next}}
- takeScreenshot: fever
- tapOn: {{id: nav_btn_finish}}
- assertVisible: 1 form sent to server!
- takeScreenshot: sent
"""


def _screen(title, *content):
    bar = View(
        "android.view.ViewGroup",
        (0, 0, 720, 112),
        _text(title, 0, ink="#ffffff"),
        id="action_bar",
        fill="#33409c",
    )
    return window(bar, View("FrameLayout", (0, 112, 720, 1168), *content, id="android:id/content"))


def _text(text, top, **attributes):
    return View("TextView", (32, top, 656, 96), text=text, **attributes)


def _field(top, **attributes):
    return View("EditText", (32, top, 656, 100), clickable=True, fill="#eeeeee", **attributes)


def login(*extra):
    def goes(phone):
        return "home" if phone.typed.get("login") == ["nurse.one", PASSWORD] else "login refused"

    return _screen(
        "Riverside Clinic",
        _field(200, id="edit_username", hint="Username"),
        _field(340, id="edit_password", hint="Password", password=True),
        button("LOG IN", (32, 480, 656, 100), id="login_button", goes=goes, fill="#dde1f5"),
        _text("App build d-41", 1100, ink="#cccccc"),
        *extra,
    )


def home(synced="No forms sent to server!"):
    def tile(text, left, note, goes=None):
        label = View("TextView", (left, 260, 320, 80), text=text, id="card_text")
        subtext = View("TextView", (left, 360, 320, 80), text=note, id="card_subtext")
        return View(
            "RelativeLayout", (left, 200, 340, 280), label, subtext, id="card", clickable=True, goes=goes
        )

    tiles = tile("Start", 10, "", "menu"), tile("Sync with Server", 370, synced)
    return _screen(
        "Riverside Clinic", View("GridView", (0, 160, 720, 900), *tiles, id="home_gridview_buttons")
    )


def menu(names=("Child visit", "Stock count", "Stock count")):
    rows = (
        View(
            "LinearLayout",
            (8, 140 + 120 * at, 704, 110),
            _text(name, 146 + 120 * at, id="row_txt"),
            clickable=True,
            goes="cases",
        )
        for at, name in enumerate(names)
    )
    return _screen(
        "Menu", View("ListView", (0, 120, 720, 1100), *rows, id="screen_suite_menu_list", scrollable=True)
    )


def cases():
    header = View(
        "LinearLayout",
        (0, 120, 720, 96),
        _text("Name", 120, id="entity_view_text"),
        id="entity_select_header",
    )
    row = View(
        "LinearLayout",
        (0, 240, 720, 110),
        _text(PATIENT, 246, id="entity_view_text"),
        clickable=True,
        goes="age",
    )
    return _screen(
        "Select a child", header, View("ListView", (0, 230, 720, 900), row, id="screen_entity_select_list")
    )


def form(prompt, widgets, forward, *extra):
    question = View("LinearLayout", (0, 230, 720, 96), _text(prompt, 230), id="text_container")
    previous = View("ImageButton", (0, 120, 80, 96), id="nav_btn_prev", clickable=True)
    return _screen(
        "Child visit",
        previous,
        forward,
        View("LinearLayout", (0, 220, 720, 800), question, *widgets, id="odkview_layout"),
        *extra,
    )


def age(*extra):
    def goes(phone):
        return "fever" if int(phone.typed.get(phone.showing, [""])[0] or 999) <= 60 else "age refused"

    forward = View("ImageButton", (640, 120, 80, 96), id="nav_btn_next", clickable=True, goes=goes)
    return form("Age in months", [_field(330)], forward, *extra)


def age_refused():
    return age(
        View(
            "LinearLayout",
            (0, 1040, 720, 96),
            _text("Enter an age from 0 to 60", 1040, id="message"),
            id="warning_root",
        )
    )


def fever():
    options = (
        View("RadioButton", (32, 340 + 80 * at, 656, 64), text=text, clickable=True, checkable=True)
        for at, text in enumerate(("Yes", "No"))
    )
    return form(
        "Does the child have a fever?",
        options,
        button("FINISH", (520, 120, 200, 96), id="nav_btn_finish", goes="sent"),
    )


def clinic_phone():
    screens = {
        "login": login,
        "login refused": lambda: login(_text("Wrong password", 620, id="screen_login_bad_password")),
        "home": home,
        "menu": menu,
        "menu down": lambda: menu(("Referral", "Weekly weight")),
        "cases": cases,
        "age": age,
        "age refused": age_refused,
        "fever": fever,
        "sent": lambda: home("1 form sent to server!"),
    }
    return Phone(screens, "login", links={"clinic://menu": "menu", "org.commcare.dalvik/.CaseList": "cases"})
