from uxgrill_core.schema.coverage import Skip as Skip
from uxgrill_core.schema.coverage import SkipReason as SkipReason
