from uxgrill.store.run_results import CONCLUSION as CONCLUSION
from uxgrill.store.run_results import conclusion_bytes as conclusion_bytes
