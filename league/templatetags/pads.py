import json
from typing import Any

from django import template
from django.templatetags.static import static

from league.rules.options import CHOICES, Options
from league.wording.faces import rank_marks, rank_names, suit_names
from league.wording.hosn import with_hosn_name
from league.wording.rules import FAULT_SENTENCES
from league.wording.table import Texts, pad_texts

register = template.Library()


@register.inclusion_tag("table/hand_pads.html")
def hand_pads(options: Options) -> dict[str, Any]:
    """The table's pads, for a form that `hand-fields.js` describes. Once a page."""
    return {"options": json.dumps(options.as_json()), "words": script_words(pad_texts(), options)}


def script_words(texts: Texts, options: Options | None) -> dict[str, Any]:
    """What `parts/words.js` reads."""
    return {
        "texts": texts | {"hosn": with_hosn_name(texts["hosn"], options)},
        "faults": {
            f"{code}:{case}": with_hosn_name(sentence, options)
            for (code, case), sentence in FAULT_SENTENCES.items()
        },
        "faces": {
            faces: {"suits": suit_names(faces), "ranks": rank_names(faces), "marks": rank_marks(faces)}
            for faces in map(str, CHOICES["faces"])
        },
        "symbols": static("league/symbols.svg"),
    }
