"""Matches one check's findings on one visit with the earlier ones: by fingerprint, and then by component."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from attrs import Factory, define

from uxgrill_core.compare import likeness
from uxgrill_core.compare.element import component_in
from uxgrill_core.compare.presence import Presence
from uxgrill_core.measures.page.components import SIZE_CHECKS
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.outline import Census, Component

_NO_COMPONENT = Component("")


@define(eq=False)
class Entry:
    """`partner` is its match in the other run. One that is `covered` has none, and yet is no news."""

    finding: Finding
    component: Component
    partner: "Entry | None" = None
    covered: bool = False
    worsened: bool = False

    @classmethod
    def of(cls, finding: Finding) -> "Entry":
        return cls(finding, component_in(finding) or _NO_COMPONENT)

    @property
    def row_words(self) -> str:
        return self.component.row.words if self.component.row else ""

    @property
    def grade(self) -> int:
        """How badly a target falls short: of 44 px, of 24 px with room around it, or of WCAG."""
        return (self.finding.check_id == SIZE_CHECKS[0]) + (not self.finding.is_advice)


@define(eq=False)
class _Group:
    """The earlier findings of one shape that fail in one way, and the present ones that count as theirs."""

    old: list[Entry] = Factory(list)
    new: list[Entry] = Factory(list)

    @property
    def component(self) -> Component:
        return self.old[0].component

    @property
    def faults_in_a_row(self) -> int:
        return max(entry.component.row.faults if entry.component.row else len(self.old) for entry in self.old)


class Matching:
    def __init__(self, old: Sequence[Finding], new: Sequence[Finding], census: Census | None) -> None:
        self.old, self.new = list(map(Entry.of, old)), list(map(Entry.of, new))
        check_id = (old or new)[0].check_id
        self._is_of_style = likeness.is_of_style(check_id)
        self.presence = Presence(census, check_id, (entry.component for entry in self.new))
        self._groups: defaultdict[tuple[str, str], _Group] = defaultdict(_Group)
        self._group_of: dict[Entry, _Group] = {}
        for entry in self.old:
            if entry.component.shape:
                group = self._group_of[entry] = self._groups[entry.component.shape, entry.component.way]
                group.old.append(entry)

        self._pair_by_name(trust_twins=False)
        self._pair_by_component()
        self._pair_by_name(trust_twins=True)
        if check_id in SIZE_CHECKS:
            self._weigh_sizes()
        self._weigh_contrasts()

    def like_of(self, old: Entry) -> list[Component]:
        """The present findings in rows like this one's, however they fail."""
        components = (entry.component for entry in self.new)
        return [
            new
            for new in components
            if new.shape == old.component.shape or likeness.is_like_row(old.component, new)
        ]

    def _pair_by_name(self, *, trust_twins: bool) -> None:
        """A twin that is put in front takes over the name of the element behind it, so twins go last."""
        by_fingerprint = {entry.finding.fingerprint: entry for entry in _free(self.old)}
        by_locator = {entry.finding.locator: entry for entry in by_fingerprint.values()}
        twins = Counter(likeness.unranked(entry.finding.locator) for entry in self.new)
        for new in _free(self.new):
            locator = new.finding.locator
            old = by_fingerprint.get(new.finding.fingerprint) or by_locator.get(locator)
            if old is None or old.partner or new.covered:
                continue
            is_equal = old.finding.fingerprint == new.finding.fingerprint
            if not is_equal and old.finding.check_id == new.finding.check_id:  # equal only as far as the cut
                continue
            if not (old.component.shape and new.component.shape):
                # A baseline from before targets were sized by their tap area has some under the floor.
                is_match = is_equal or bool(new.component.shape and old.finding.check_id == SIZE_CHECKS[0])
            else:
                is_sure = twins[likeness.unranked(locator)] == 1 or old.component.shape == new.component.shape
                is_match = (is_sure or trust_twins) and not likeness.is_bare(locator)
            if is_match:
                self._pair(old, new)

    def _pair(self, old: Entry, new: Entry) -> None:
        old.partner, new.partner = new, old
        if new not in self._group_of and (group := self._group_of.get(old)):
            self._join(group, new)

    def _join(self, group: _Group, new: Entry) -> None:
        self._group_of[new] = group
        group.new.append(new)

    def _pair_by_component(self) -> None:
        free = [entry for entry in _free(self.new) if entry.component.shape]
        near = {(entry.component.shape, entry.component.way): entry.component for entry in free}
        nearest = {key: self._nearest_groups(component) for key, component in near.items()}
        for new in free:
            groups = nearest[new.component.shape, new.component.way]
            if home := next((group for group in groups if self._belongs(new.component, group)), None):
                self._join(home, new)
        repeats = {entry for group in self._groups.values() for entry in self._repeats_in_rows(group)}
        free = [entry for entry in free if entry not in repeats]

        for group in self._groups.values():
            self._pair_within(group, [entry for entry in _free(group.new) if entry not in repeats])
        for new in _free(free):
            self._pair_with_restyled(new, nearest[new.component.shape, new.component.way])
        for group in self._groups.values():
            if self._takes_more(group):
                for entry in _free(group.new):
                    entry.covered = entry not in repeats and (
                        entry.component.row is not None or self._is_a_repeated_style(group)
                    )

    def _nearest_groups(self, new: Component) -> list[_Group]:
        kind = new.shape.partition(".")[0]
        groups = [
            group
            for (shape, way), group in self._groups.items()
            if way == new.way and shape.partition(".")[0] == kind
        ]
        return sorted(groups, key=lambda group: likeness.distance(group.component, new))

    def _belongs(self, new: Component, group: _Group) -> bool:
        old = group.component
        if old.shape == new.shape:
            return True
        # Where the old shape is still there and now passes, this is something else that has arrived.
        return likeness.is_like_row(old, new) and not self.presence.newly_passing(old)

    def _repeats_in_rows(self, group: _Group) -> list[Entry]:
        """Those that show in a second place of their row."""
        by_row: defaultdict[int, list[Entry]] = defaultdict(list)
        for entry in group.new:
            if entry.component.row:
                by_row[entry.component.row.number].append(entry)
        if not by_row:
            return []
        allowed, shape = group.faults_in_a_row, group.component.shape
        beyond = [
            entry
            for row in by_row.values()
            for entry in sorted(row, key=lambda one: (not one.partner, one.component.shape != shape))[
                allowed:
            ]
            if not entry.partner
        ]
        # One row may well hold two links where the others hold one. When all do, the template has changed.
        if self._is_of_style and min(map(len, by_row.values())) <= allowed:
            return [entry for entry in beyond if entry.component.shape != shape]
        return beyond

    def _pair_within(self, group: _Group, new_ones: list[Entry]) -> None:
        keys: tuple[Callable[[Entry], str], ...] = (
            lambda entry: entry.row_words,
            lambda entry: entry.finding.locator,
        )
        for key in keys:
            waiting: defaultdict[str, list[Entry]] = defaultdict(list)
            for old in reversed(_free(group.old)):
                waiting[key(old)].append(old)
            for new in _free(new_ones):
                if key(new) and waiting[key(new)]:
                    self._pair(waiting[key(new)].pop(), new)
        if not (new_ones := _free(new_ones)):
            return
        left = _free(group.old)
        mended = [old for old in left if self._shows_when_mended(old)]
        kept_back = set(mended[: self.presence.newly_passing(group.component)])
        for old, new in zip((old for old in left if old not in kept_back), new_ones, strict=False):
            self._pair(old, new)

    def _shows_when_mended(self, old: Entry) -> bool:
        """Words change as data does, and ranks as sound twins come and go. Other names last."""
        locator = old.finding.locator
        return not likeness.is_bare(locator) and (likeness.is_named_by_code(locator) or not self._is_of_style)

    def _pair_with_restyled(self, new: Entry, groups: list[_Group]) -> None:
        for group in groups:
            if group.component.shape == new.component.shape or self.presence.newly_passing(group.component):
                continue
            for old in sorted(_free(group.old), key=lambda old: old.finding.locator != new.finding.locator):
                has_its_name = old.finding.locator == new.finding.locator
                if likeness.may_be_restyled(old.component, new.component, has_its_name=has_its_name):
                    return self._pair(old, new)
        return None

    def _takes_more(self, group: _Group) -> bool:
        """Not when all now have a fault that only some had."""
        some_passed = all(entry.component.passing for entry in group.old)
        return not some_passed or any(entry.component.passing for entry in group.new)

    def _is_a_repeated_style(self, group: _Group) -> bool:
        """Such as the links of a navigation that lists projects, all as pale as each other."""
        none_pass = not any(entry.component.passing for entry in (*group.old, *group.new))
        return self._is_of_style and none_pass and len(group.old) > 1

    def _weigh_contrasts(self) -> None:
        for new in self.new:
            if (old := new.partner) and likeness.is_far_fainter(old.component, new.component):
                old.worsened, old.partner, new.partner = True, None, None

    def _weigh_sizes(self) -> None:
        """A target with another grade is the same fault only if its words or its list account for that."""
        for new in self.new:
            if not (group := self._group_of.get(new)) or not new.component.shape:
                continue
            if new.covered:
                new.covered = any(old.grade >= new.grade or _by_data(old, new, group) for old in group.old)
            elif (old := new.partner) and old.grade != new.grade and not _by_data(old, new, group):
                old.worsened = new.grade > old.grade
                if old.worsened or old.finding.check_id != new.finding.check_id:
                    old.partner = new.partner = None


def _by_data(old: Entry, new: Entry, group: _Group) -> bool:
    if old.component.style != new.component.style:
        return False
    if old.component.words != new.component.words:
        return True
    # A second row crowds the first, and a row's place and neighbours decide how much room it has.
    was_alone = len(group.old) == 1 and len(group.new) > 1
    return new.component.row is not None and (was_alone or any(one.grade == old.grade for one in group.new))


def _free(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.partner is None]
