from datetime import date, timedelta

from django.utils import timezone

# An evening that runs past midnight keeps its date until this hour.
NIGHT_ENDS = 6


def evening_date() -> date:
    return (timezone.localtime() - timedelta(hours=NIGHT_ENDS)).date()
