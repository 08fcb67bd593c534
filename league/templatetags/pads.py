import json
from typing import Any

from django import template
from django.templatetags.static import static

from league.rules.options import CHOICES, Options
from league.wording.faces import rank_marks, rank_names, suit_names
from league.wording.rules import FAULT_SENTENCES
from league.wording.table import Texts, pad_texts

register = template.Library()


@register.inclusion_tag("table/hand_pads.html")
def hand_pads(options: Options) -> dict[str, Any]:
    """The table's pads, for a form that `hand-fields.js` describes. Once a page."""
    return {"options": json.dumps(options.as_json()), "words": script_words(pad_texts())}


def script_words(texts: Texts) -> dict[str, Any]:
    """What `parts/words.js` reads."""
    return {
        "texts": texts,
        "faults": {f"{code}:{case}": str(sentence) for (code, case), sentence in FAULT_SENTENCES.items()},
        "faces": {
            faces: {"suits": suit_names(faces), "ranks": rank_names(faces), "marks": rank_marks(faces)}
            for faces in map(str, CHOICES["faces"])
        },
        "symbols": static("league/symbols.svg"),
    }
