"""What the league tells the site around it, which it may not import."""

from django.dispatch import Signal

# Sent once the closing has been committed. The site makes a backup.
round_closed = Signal()
