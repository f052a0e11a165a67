from uxgrill_core.android.screen import BASE_DENSITY as BASE_DENSITY
from uxgrill_core.android.screen import dp as dp
