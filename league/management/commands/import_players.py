from league.files.parts import Kind
from league.management.importing import ImportCommand


class Command(ImportCommand):
    help = "Adds the players of a list, and updates the clubs and categories of known ones."
    kind = Kind.PLAYERS
