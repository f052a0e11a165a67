"""Tables of tiny readings, each with exactly what one check must say of it. test_every_check.py runs them."""

from attrs import Factory, frozen


@frozen
class Case:
    """One behaviour of a check.

    `findings` has each message and `review` each reason, by the last part of the locator. `evidence` is part
    of the first finding's. `gap` is the state and the detail of a check that could not be measured.
    """

    behaviour: str
    reading: object
    findings: dict[str, str] = Factory(dict)
    review: dict[str, str] = Factory(dict)
    evidence: dict[str, object] = Factory(dict)
    gap: tuple[str, str] | None = None

    @property
    def kind(self):
        return "finding" if self.findings else "undecided" if self.review or self.gap else "pass"


def finding(behaviour, reading, message, *, at="#one", **evidence):
    return Case(behaviour, reading, findings={at: message}, evidence=evidence)


def passing(behaviour, reading):
    return Case(behaviour, reading)


def review(behaviour, reading, reason, *, at="#one"):
    return Case(behaviour, reading, review={at: reason})


def gap(behaviour, reading, detail, state="failed"):
    return Case(behaviour, reading, gap=(state, detail))
