from uxgrill_core.measures.axe import CONTRAST_HELP as CONTRAST_HELP
