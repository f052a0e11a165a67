from uxgrill_core.schema.manifest import DEFAULT_DEVICE as DEFAULT_DEVICE
from uxgrill_core.schema.manifest import SELECTOR_KINDS as SELECTOR_KINDS
from uxgrill_core.schema.manifest import AndroidApp as AndroidApp
from uxgrill_core.schema.manifest import AndroidDevice as AndroidDevice
from uxgrill_core.schema.manifest import NamedSelector as NamedSelector
