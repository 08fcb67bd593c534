from datetime import date, datetime, timedelta

from django.utils import timezone

# An evening that runs past midnight keeps its date until this hour.
NIGHT_ENDS = 6


def evening_date(moment: datetime | None = None) -> date:
    return (timezone.localtime(moment) - timedelta(hours=NIGHT_ENDS)).date()
