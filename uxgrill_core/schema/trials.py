from uxgrill_core.schema.readings import Reach as Reach
from uxgrill_core.schema.readings import Survey as Survey
