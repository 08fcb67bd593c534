"""The people of an evening, with names that are easily taken for one another."""

from tests.evenings.model import Person

HOME, AWAY = "KV Horn", "SV Zwettl"


def cast(dice):
    """In the order in which they turn up."""
    members = [
        Person("Johanna Huber", HOME),
        Person("Josef Neubauer", AWAY),
        Person("Hans Gruber", HOME),
        Person("Stefan Mayr", HOME, misspelt="Stephan Meier"),
        Person("Karl Wolf", AWAY, misspelt="Dr. Karl Wolf"),
        Person("Paula Schmidt", AWAY, misspelt="Paula Schmid"),
        Person("Erika Müller", HOME, misspelt="Mueller Erika"),
        Person("Franz Baur", AWAY),
        Person("Christl Pichler", HOME, misspelt="Kristl Pichler"),
        Person("Otto Lang", AWAY, misspelt="Otto Lnag"),
    ]
    for member in members:
        member.listed_as = member.name
    strangers = [
        Person("Anna Huber", AWAY),
        Person("Josef Bauer", HOME),
        Person("Hans Gruber", AWAY, addition="Zwettl"),
        Person("Franz Bauer", HOME),
        Person("Resi Winkler", AWAY),
    ]
    people = [*members, *strangers]
    dice.shuffle(people)
    return people
