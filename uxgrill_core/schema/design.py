from uxgrill_core.schema.manifest import DesignCoverage as DesignCoverage
from uxgrill_core.schema.manifest import DesignFrame as DesignFrame
