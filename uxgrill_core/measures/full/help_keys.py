from uxgrill_core.measures.full.keyboard_trap import has_unread_help as has_unread_help
from uxgrill_core.measures.full.keyboard_trap import help_keys as help_keys
