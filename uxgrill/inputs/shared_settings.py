from uxgrill.inputs.ignores import read_ignore_lines as read_ignore_lines
from uxgrill.inputs.ignores import read_shared_settings as read_shared_settings
