from league.files.parts import Kind
from league.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Adds past results to a season: games and points for each player."
    kind = Kind.TOTALS
