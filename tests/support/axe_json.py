"""Builds results in the shape that axe-core gives them."""


def node(target, html=None, **keys):
    return {
        "target": [target] if isinstance(target, str) else target,
        "html": html or f"<x>{target}</x>",
        **keys,
    }


def rule(name, *nodes, **keys):
    listed = [node(one) if isinstance(one, str) else one for one in nodes]
    return {"id": name, "impact": "serious", "help": f"Keep {name}", "nodes": listed, **keys}


def result(*violations, url="http://localhost:8000/", **keys):
    """A whole page, on which `image-alt` and `label` ran."""
    return {
        "url": url,
        "timestamp": "2026-03-01T10:00:00.000Z",
        "testEngine": {"name": "axe-core", "version": "4.10.2"},
        "testEnvironment": {"userAgent": "Chrome/140", "windowWidth": 1280, "windowHeight": 720},
        "violations": list(violations),
        "incomplete": [],
        "passes": [rule("html-has-lang", "html")],
        "inapplicable": [rule("image-alt"), rule("label")],
        **keys,
    }
