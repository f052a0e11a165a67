"""Keeps a page from hearing the resize that Chromium's phone layout begins with.

A phone's page starts 980 px wide, and is told in its first frame that the viewport tag has changed that.
Whether its scripts are listening by then is a race, and those that close menus on a resize would make the
findings differ from run to run.
"""

HUSH_FIRST_RESIZE = """() => {
  if (window !== top) return;
  const hush = (event) => event.isTrusted && event.stopImmediatePropagation();
  addEventListener("resize", hush, true);
  requestAnimationFrame(() => removeEventListener("resize", hush, true));
}"""
