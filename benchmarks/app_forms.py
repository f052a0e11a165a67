"""How long `audit --app` takes on a made-up app in two languages, and on one ten times as large."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.commcare_apps import Ask, app_files, write_ccz, xform

QUESTIONS_IN_A_FORM, RUNS = 50, 3
MOST_SECONDS, MOST_GROWTH = 6, 12


def _question(form: int, number: int) -> Ask:
    """One in five has a fault, and every kind of check has something to read."""
    label = {
        "en": f"How many goats has herd {form}.{number}?",
        "fra": f"Combien de chèvres a le troupeau {form}.{number} ?",
    }
    limit = {"type": "xsd:int", "required": "true()", "constraint": ". >= 0 and . < 500"}
    choices = {value: {"en": value.title(), "fra": f"{value} (fr)"} for value in ("boer", "saanen", "other")}
    kinds = [
        Ask(f"q{number}", label, alert={"en": "From 0 to 499", "fra": "De 0 à 499"}, **limit),
        Ask(f"q{number}", label, choices=choices),
        Ask(f"q{number}", label, relevant=f"selected(/data/q{number - 1}, 'other')"),
        Ask(f"q{number}", label, type="xsd:date"),
        Ask(f"q{number}", label, type="geopoint" if number % 2 else "xsd:int"),
    ]
    return kinds[number % len(kinds)]


def _seconds(folder: Path, forms: int) -> float:
    written = {
        f"f{form}": xform(
            *(_question(form, n) for n in range(QUESTIONS_IN_A_FORM)),
            name=f"f{form}",
            languages=("en", "fra"),
        )
        for form in range(forms)
    }
    app, times = write_ccz(app_files(written), folder / f"{forms}.ccz"), []
    for run in range(RUNS):
        (place := folder / f"{forms}-{run}").mkdir()
        started = time.perf_counter()
        command = [sys.executable, "-m", "uxgrill", "audit", "--app", str(app)]
        subprocess.run(command, cwd=place, check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (_seconds(Path(folder), forms) for forms in (200, 2000))
    sys.stdout.write(f"200 forms, 10,000 questions: {small:.1f} s (target: {MOST_SECONDS} s)\n")
    growth = large / small
    sys.stdout.write(
        f"Ten times as many: {large:.1f} s, {growth:.1f} times as long (target: {MOST_GROWTH})\n"
    )
    return int(small >= MOST_SECONDS or growth > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
