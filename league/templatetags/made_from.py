from django import template
from django.utils.html import format_html

from league.web.made_from import FIELD, revision_at_start

register = template.Library()


@register.simple_tag(takes_context=True)
def made_from(context: template.RequestContext) -> str:
    """For a form of a `form_page` that creates, redoes or overwrites something."""
    return format_html(
        '<input type="hidden" name="{}" value="{}">', FIELD, str(revision_at_start(context.request))
    )
