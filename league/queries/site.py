from league.models import Revision, SiteSettings


def current_revision() -> Revision:
    """Read this before the data that it stands for."""
    return Revision.objects.first() or Revision(history="")


def site_settings() -> SiteSettings:
    return SiteSettings.objects.first() or SiteSettings()
