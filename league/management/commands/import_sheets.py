from league.files.parts import Kind
from league.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Adds sheet files to a season, played in the order given, all or nothing."
    kind = Kind.SHEETS
