from django.db.models import Model


def set_fields(row: Model, /, **values: object) -> None:
    """Does not save. A name that is no field raises, where `setattr` alone would lose its value quietly."""
    for name, value in values.items():
        row._meta.get_field(name)
        setattr(row, name, value)
