"""What happens before a command or a server touches the data."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.core.management.utils import get_random_secret_key
from django.db import Error, connection
from django.utils.translation import gettext as _

from league.basics.refusals import Refused
from league.models import Revision
from tracker.locking import schema_lock
from tracker.models import SecretKey
from tracker.outages import Outage, outage_of
from tracker.schema import Schema


def make_data_folder() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def prepare() -> None:
    """Makes the data folder, migrates, and loads the secret key. Several processes may do so at once."""
    make_data_folder()
    with schema_lock():
        schema = Schema(connection)
        if schema.is_ahead:
            raise Refused(_("This data comes from a newer release of hosnobe. Please upgrade hosnobe first."))
        if schema.is_behind:
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        Revision.objects.get_or_create()
        if not _has_secret_key():
            stored, _made = SecretKey.objects.get_or_create(defaults={"value": get_random_secret_key()})
            settings.SECRET_KEY = stored.value


def _has_secret_key() -> bool:
    try:
        return bool(settings.SECRET_KEY)
    except ImproperlyConfigured:
        return False


@contextmanager
def failures_in_words() -> Iterator[None]:
    """Turns what is no fault of the program into a message. `--traceback` still shows the rest."""
    try:
        yield
    except Refused as refusal:
        raise CommandError(refusal) from refusal
    except Error as error:
        outage = outage_of(error)
        lines = [str(outage.sentence) if outage else _("The database has refused this."), str(error).strip()]
        if outage is Outage.DAMAGED:
            lines.append(
                _("Move %(files)s to another folder, then restore the newest backup from %(folder)s.")
                % {"files": f"{connection.settings_dict['NAME']}*", "folder": settings.DATA_DIR / "backups"}
            )
        raise CommandError("\n".join(lines)) from error
    except OSError as error:
        raise CommandError(f"{error.filename}: {error.strerror}" if error.filename else error) from error
    except EOFError as error:
        raise CommandError(_("This command needs an answer from the keyboard.")) from error
