"""uxgrill's logger: structlog on top of `logging`, so the host program decides where it goes."""

import logging

import structlog

_logger = logging.getLogger("uxgrill")
_logger.addHandler(logging.NullHandler())

log: structlog.stdlib.BoundLogger = structlog.wrap_logger(
    _logger,
    wrapper_class=structlog.stdlib.BoundLogger,
    processors=[structlog.stdlib.filter_by_level, structlog.processors.KeyValueRenderer(key_order=["event"])],
)
