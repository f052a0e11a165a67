from uxgrill_core.schema.decision import Ignore as Ignore
