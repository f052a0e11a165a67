"""Plants developers' names and CommCare's messages in painted screens, and counts what OCR finds.

From the project's root: python -m benchmarks.grading_ocr [--font FILE] [--seed N]
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tests.support.grading_pictures import Painter
from tests.support.grading_runs import journey
from uxgrill.commands.grade.ocr import Ocr
from uxgrill_core.grading import ENGLISH, Message
from uxgrill_core.grading.dimensions.clarity import rate_clarity
from uxgrill_core.grading.scale import FAIL
from uxgrill_core.grading.walkthrough import parse_journey

NAME = "developer's name"
WIDTHS = (480, 720, 1080)
FRAMES_OF_EACH_KIND = 30

_STEMS = ("hh", "q3", "muac", "dob", "anc", "visit", "child", "ref", "field", "lmp", "bp", "wt")
_ENDINGS = ("v2", "size", "cm", "id", "optional", "3a", "flag", "calc", "date", "1", "yn")
_PROMPTS = (
    "Has the carer had a COVID-19 vaccine?",
    "MUAC (cm)",
    "Is SpO2 under 90%?",
    "Blood pressure in mmHg",
    "The carer's e-mail",
    "How many people sleep in this house?",
    "Fill in the gap: wash ____ before meals",
    "Date of the last visit (day/month/year)",
    "Was the child referred? Yes/No",
    "Report it if an error occurred in the dose",
)


def planted_screens(chance: random.Random, font: str | None) -> Iterator[tuple[str | None, Painter]]:
    """What was planted, if anything, and the screen."""
    for number in range(FRAMES_OF_EACH_KIND):

        def blank(width: int = WIDTHS[number % len(WIDTHS)]) -> Painter:
            return Painter(width=width, font=font)

        def asking(error: str | None = None) -> Painter:
            return blank().question(chance.choice(_PROMPTS), str(chance.randrange(500)), error)

        name = f"{chance.choice(_STEMS)}_{chance.choice(_ENDINGS)}"
        name = chance.choice((name, name, name, f"{name}_{chance.choice(_ENDINGS)}", f"/data/{name}"))
        yield NAME, chance.choice((asking().question(name), asking().choices("Yes", name, "Other")))
        yield chance.choice(
            [
                (Message.REQUIRED, asking("Sorry, this response is required!")),
                (Message.INVALID, asking("Sorry, this response is invalid!")),
                (Message.FATAL, asking().dialog("Error Occurred", "The form cannot be opened.")),
                (Message.FATAL, asking().dialog("Problem", "Sorry, form save failed. Please call for help.")),
                (Message.ABANDONED, asking().dialog("Exit Form?")),
                (Message.ABANDONED, blank().tiles("").toast("Form saved as incomplete")),
            ]
        )
        sent = chance.choice(("1 form sent to server!", f"{chance.randrange(2, 30)} forms sent to server!"))
        toast = blank().tiles("").toast("Form successfully completed")
        yield Message.SUCCESS, chance.choice((blank().tiles(sent), toast))
        yield None, asking(chance.choice((None, "Enter a number from 0 to 59."))).choices("Yes", "No")
        yield (
            None,
            chance.choice((blank().tiles("No forms sent to server!"), asking().dialog("Location Found!"))),
        )


def findings_in(path: Path, ocr: Ocr) -> set[str]:
    walk = parse_journey(journey(ocr.read(path)), ENGLISH)
    names = {NAME} if rate_clarity(walk).level == FAIL else set()
    return names | (walk.frames[0].messages - {Message.NEUTRAL})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font", help="a TrueType file; Android's is Roboto")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    os.environ["OMP_THREAD_LIMIT"] = "1"
    planted, found, invented = Counter(), Counter(), Counter()
    ocr, seconds = Ocr(), 0.0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "frame.png")
        for plant, painter in planted_screens(random.Random(options.seed), options.font):
            path.write_bytes(painter.png())
            started = time.perf_counter()
            findings = findings_in(path, ocr)
            seconds += time.perf_counter() - started
            planted[plant] += 1
            found[plant] += plant in findings
            invented.update(findings - {plant})
    for kind in (NAME, *(kind for kind in Message if kind is not Message.NEUTRAL)):
        sys.stdout.write(f"{kind}: found {found[kind]} of {planted[kind]}, invented {invented[kind]}\n")
    frames = planted.total()
    sys.stdout.write(
        f"{frames} frames, {planted[None]} with nothing planted; {seconds / frames:.2f} s a frame\n"
    )


if __name__ == "__main__":
    main()
