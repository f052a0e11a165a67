"""Random pages of overlapping, translucent and positioned boxes with text, links and shadow roots."""

import itertools
import random

_COLOURS = ["#fff", "#000", "#111", "#eee", "#767676", "#777", "#999", "#06c", "#c00", "#fe0", "#234"]
_SEE_THROUGH = ["rgba(0,0,0,.1)", "rgba(0,0,0,.6)", "rgba(255,255,255,.5)", "rgba(0,0,255,.3)"]
_ODDITIES = [
    "opacity:.5",
    "position:absolute;left:{n}px",
    "position:relative;top:-{n}px",
    "position:relative;z-index:-1",
    "position:fixed;top:{n}px;left:300px",
    "margin-top:-{n}px",
    "height:{n}px",
    "height:{n}px;overflow:auto",
    "height:{n}px;overflow:hidden",
    "width:{n}px;white-space:nowrap",
    "float:left",
    "display:inline",
    "display:contents",
    "display:flex",
    "visibility:hidden",
    "visibility:visible",
    "transform:translate({n}px,9px)",
    "background-image:linear-gradient(#000,#fff)",
    "text-shadow:0 0 2px #fff",
    "-webkit-text-stroke:1px #ddd",
    "mix-blend-mode:multiply",
    "font-size:26px",
    "display:inline-block",
    "position:sticky;top:0",
    "position:relative;z-index:{n}",
    "margin-bottom:{n}0px",
    "height:{n}0px;overflow:auto",
    "position:absolute;top:{n}0px;width:60%;height:{n}px",
    "position:absolute;top:{n}0px;width:60%;height:{n}px;backdrop-filter:contrast(.1)",
    "position:absolute;top:{n}0px;width:60%;height:{n}px;box-shadow:inset 0 0 0 99px #888d",
    "box-shadow:inset {n}px 0 #777",
]


def painted_page(seed, boxes=12):
    draw, ids = random.Random(seed), itertools.count()

    def box(depth):
        rules = [
            draw.choice(_ODDITIES).format(n=draw.randint(4, 60)) for _ in range(draw.choice([0, 0, 1, 2]))
        ]
        for name in ("color", "background-color"):
            if draw.random() < 0.45:
                rules.append(f"{name}:{draw.choice(_COLOURS + _SEE_THROUGH)}")
        text = "Some words to read" if depth == 0 or draw.random() < 0.5 else ""
        if text and draw.random() < 0.2:
            text += (
                f' <a href=/ style="color:{draw.choice(_COLOURS)};text-decoration:none">a link</a> and more'
            )
        inner = "".join(box(depth - 1) for _ in range(draw.randint(1, 2))) if depth else ""
        if inner and draw.random() < 0.15:
            shadow = (
                f'<div style="background:{draw.choice(_COLOURS + _SEE_THROUGH)}"><slot></slot></div>{box(0)}'
            )
            inner = f"<template shadowrootmode=open>{shadow}</template>{inner}"
        return f'<div id="box-{next(ids)}" style="padding:3px;{";".join(rules)}">{text}{inner}</div>'

    grounds = "".join(
        f"{tag}{{background:{draw.choice(_COLOURS)}}}" for tag in ("html", "body") if draw.random() < 0.3
    )
    return f"<style>{grounds}</style>" + "".join(box(draw.randint(0, 3)) for _ in range(boxes))
