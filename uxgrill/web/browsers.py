"""The names under which browsers are installed, and the flags that all drivers start them with."""

# Headless shells come first wherever they can: they do the same work as the full browser, faster.
CHROMIUM_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
CHROMIUM_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
FIREFOX_BROWSERS = ("firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox")

CHROMIUM_SPEED_FLAGS = (
    # A context's next tab joins the process that it has. Contexts never share one.
    "--renderer-process-limit=1",
    # A page lives for a second or two, too short for V8's optimizers and parallel collectors to pay off.
    "--js-flags=--no-turbofan --invocation-count-for-maglev=3000 --single-threaded-gc",
)
