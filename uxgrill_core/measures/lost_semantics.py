"""semantics-lost: the catalogue's entry for what `compare/lost_semantics.py` finds against a baseline."""

from uxgrill_core.measures.check import Check, Judgement, ReadingSource
from uxgrill_core.schema.severity import Severity

SEMANTICS_LOST: Check[object] = Check(
    id="semantics-lost",
    source=ReadingSource.TREE,
    judge=lambda _: Judgement(applicable=False, detail="it needs a baseline that has this page"),
    measures="Something that screen readers were told in the baseline, and are no longer told",
    fix="Restore the element, role or attribute. If the loss is meant, accept it with uxgrill baseline.",
    misses="What was never marked up, and whatever has other words as well.",
    wcag="4.1.2",
    severity=Severity.HIGH,
)
