"""uxgrill's log: structlog on top of `logging`, so the host program decides where it goes."""

import logging

_logger = logging.getLogger("uxgrill")
_logger.addHandler(logging.NullHandler())


def info(event: str, **facts: object) -> None:
    """Logs a step of progress as `key=value` pairs."""
    if _logger.isEnabledFor(logging.INFO):
        import structlog  # it is slow to import, and most runs log nothing

        renderer = structlog.processors.KeyValueRenderer(key_order=["event"])
        structlog.wrap_logger(_logger, [renderer], structlog.stdlib.BoundLogger).info(event, **facts)
