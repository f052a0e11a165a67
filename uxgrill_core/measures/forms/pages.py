from uxgrill_core.measures.forms import ENGINE as ENGINE
from uxgrill_core.measures.forms import pages_of as pages_of
