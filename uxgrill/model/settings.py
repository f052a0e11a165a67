from uxgrill.model import Judge as Judge
from uxgrill.model import JudgeError as JudgeError
