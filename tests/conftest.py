import gc

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

from league.web.shared_copies import forget_copies

# Seeded, so that a run that passes here passes everywhere.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# With Python's default, a tenth of a run goes into searching for garbage.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def fresh_process_state():
    """Each test's database starts at revision 0 again, and a request leaves its language active."""
    forget_copies()
    translation.deactivate()
