from django import template
from django.template.defaultfilters import stringfilter

from league.basics.names import one_full_stop
from league.wording.hosn import with_hosn_name
from league.wording.kinds import worded_for

register = template.Library()
register.filter("hosn", with_hosn_name, is_safe=True)
register.filter("one_full_stop", stringfilter(one_full_stop), is_safe=True)
register.filter("worded_for", worded_for)
