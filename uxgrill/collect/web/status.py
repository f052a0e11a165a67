"""Reads the messages that each step of a journey brings up, for `status-not-announced`."""

import time
from collections.abc import Sequence

from attrs import evolve

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.settle import poll
from uxgrill_core.driver import Probe, Session
from uxgrill_core.measures.full.status_messages import unannounced
from uxgrill_core.schema import Gap
from uxgrill_core.schema.outside_text import map_outside_text
from uxgrill_core.schema.status import StepStatus

# Announcers wait a moment on purpose, so that a screen reader has finished with the key or the click.
_LATE_ANNOUNCEMENT_SECONDS = 1.0
_STEP_STATUS = Probe("step-status", StepStatus)


def read_status(
    context: PageContext[Session], success_lines: Sequence[str] = (), *, restart: bool = True
) -> StepStatus | Gap:
    """Reads what has appeared since the last restart. The first call in a document only starts to watch."""

    def read() -> StepStatus:
        status = context.ask(_STEP_STATUS, success_lines=list(success_lines), restart=restart)
        context.learn_private_text()
        return map_outside_text(status, context.tidy)

    return reading_or_gap(lambda: poll(read, context.deadline))


def with_late_announcements(context: PageContext[Session], status: StepStatus) -> StepStatus:
    """Waits a little if a message was not announced, and adds what the page has announced since."""
    if not any(unannounced(status)):
        return status
    time.sleep(_LATE_ANNOUNCEMENT_SECONDS)
    later = read_status(context, restart=False)
    late = () if isinstance(later, Gap) else later.announcements
    return evolve(status, announcements=(*status.announcements, *late))
