"""Contract tests for a driver on any platform."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

import pytest

from uxgrill_core.driver import Driver, Landing, Probe, Session, UnsupportedError, probes
from uxgrill_core.schema import Device, PageErrors, Targets, Title, Widths
from uxgrill_core.schema.viewport import PRESETS

SECONDS = 60.0


class DriverContract:
    """Tests the six calls of a driver's sessions, on any platform.

    It needs the fixtures `driver` and `address`, which is of a screen with a title and controls, and no
    errors. `unsupported` names what the driver cannot read, and must therefore refuse: any of `title`,
    `overflow`, `targets`, `errors` and `screenshot`.
    """

    unsupported: frozenset[str] = frozenset()

    def _expecting(self, reading: str) -> AbstractContextManager[object]:
        """Requires the block to raise `UnsupportedError` if this reading is listed as `unsupported`."""
        return pytest.raises(UnsupportedError) if reading in self.unsupported else nullcontext()

    @pytest.fixture
    def device(self) -> Device:
        return PRESETS["desktop"]

    @pytest.fixture
    def session(self, driver: Driver, device: Device) -> Iterator[Session]:
        with driver.session(device, None, timeout=SECONDS) as session:
            session.set_viewport(device.screen, timeout=SECONDS)
            yield session

    @pytest.fixture
    def opened(self, session: Session, address: str) -> Session:
        session.open(address, timeout=SECONDS)
        return session

    def test_names_its_engine(self, driver: Driver) -> None:
        assert driver.engine.islower()
        assert driver.description

    def test_the_viewport_is_as_wide_as_asked(self, session: Session, device: Device) -> None:
        assert session.eval(probes.VIEWPORT_WIDTH, timeout=SECONDS) == device.screen.width

    def test_open_says_where_it_landed(self, session: Session, address: str) -> None:
        landing = session.open(address, timeout=SECONDS)
        assert isinstance(landing, Landing)
        assert landing.status in (None, 200)

    def test_readings_are_typed(self, opened: Session) -> None:
        with self._expecting("title"):
            assert isinstance(opened.eval(probes.TITLE, timeout=SECONDS), Title)
        with self._expecting("overflow"):
            assert isinstance(opened.eval(probes.OVERFLOW, timeout=SECONDS), Widths)
        with self._expecting("errors"):
            assert opened.errors(timeout=SECONDS) == PageErrors(0, ())

    def test_targets_have_unique_and_lasting_names(self, opened: Session) -> None:
        def names() -> list[str]:
            reading = opened.eval(probes.targets(), timeout=SECONDS)
            assert isinstance(reading, Targets)
            return [target.element.name for target in reading.targets]

        with self._expecting("targets"):
            first = names()
            assert len(set(first)) == len(first) > 0
            assert names() == first

    def test_an_unknown_probe_is_unsupported(self, opened: Session) -> None:
        with pytest.raises(UnsupportedError):
            opened.eval(Probe("from-a-later-release", str), timeout=SECONDS)

    def test_a_screenshot_is_a_png(self, opened: Session) -> None:
        with self._expecting("screenshot"):
            assert opened.screenshot(full_page=False, mask=(), timeout=SECONDS).startswith(b"\x89PNG\r\n")
