import atexit
import os
import shutil
import tempfile

# The tests never touch the user's own data folder.
os.environ["HOSNOBE_DATA_DIR"] = tempfile.mkdtemp(prefix="hosnobe-tests-")
atexit.register(shutil.rmtree, os.environ["HOSNOBE_DATA_DIR"], ignore_errors=True)

from tracker.settings import *  # noqa: E402, F403
from tracker.settings import DATA_DIR, DATABASES  # noqa: E402

SECRET_KEY = "only-for-tests"
STATIC_ROOT, WHITENOISE_USE_FINDERS = None, True
# Looks a file up when it is asked for. Otherwise each test's client would first list them all.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Threads of a live server come and go, and must not leave their connections open.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that the threads of a live server each get a connection of their own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # Test data need not survive a power cut. The processes that tests start keep the product's setting.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
