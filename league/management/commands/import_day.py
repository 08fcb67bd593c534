from league.files.parts import Kind
from league.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Adds a match day that `export_day` saved on another site to a season."
    kind = Kind.DAY
