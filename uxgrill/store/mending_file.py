from uxgrill.store.run_results import read_mending as read_mending
from uxgrill.store.run_results import write_mending as write_mending
