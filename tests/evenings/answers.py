"""The true answer to each question of a phone. None leaves the question open."""


def true_answer(table, phone):
    question = phone.question
    mine, theirs = ([table.real_deal(deal) for deal in question.get(side, ())] for side in ("mine", "theirs"))
    match question["kind"]:
        case "doubled":
            return "new" if mine[0] is not theirs[0] else _who_is_right(table, question, mine[0])
        case "differ":
            return _differ(table, question, mine, theirs)
        case "missed":
            return _missed(table, phone, mine, theirs)
        case "order":
            return "mine" if mine[0].number < theirs[0].number else "theirs"
        case "stayed":
            player = mine[0].players.get(question["seat"])
            return "yes" if player and question["name"] in [player.listed_as, *player.was_listed_as] else "no"
        case "left":
            return "no" if question["seat"] in table.real.seats_in else "yes"
        case "unfit":
            return "fit" if "entry" in question and table.shows(question["entry"], mine[0]) else None
        case "ended":
            return "count"
        case "played_on":
            return "end" if table.is_done else "play-on"
        case "preview":
            return "send"
        case "refused":
            return None if "entry" in question["step"] else "drop"
    return None


def _who_is_right(table, question, real):
    if "same" in question["answers"]:
        return "same"
    return "mine" if "mine" in question["answers"] and table.shows(question["mine"][0], real) else "theirs"


def _differ(table, question, mine, theirs):
    """Takes a short cut for a whole run of deals wherever that is true."""
    counts, short_cuts = question.get("counts", {}), question["answers"]
    if mine[0] is theirs[0]:
        alike = counts.get("all-same")
        if "all-same" in short_cuts and mine[:alike] == theirs[:alike]:
            return "all-same"
        return _who_is_right(table, question, mine[0])
    side, first, later = (
        ("mine", mine, theirs) if mine[0].number < theirs[0].number else ("theirs", theirs, mine)
    )
    whole_run = f"all-{side}-first" in short_cuts and first[-1].number < later[0].number
    return f"all-{side}-first" if whole_run else f"{side}-first"


def _missed(table, phone, mine, theirs):
    other_side = phone.question["server"]["deals"] if mine else phone.table["deals"]
    there = [table.real_deal(deal) for deal in other_side]
    doubled = [real in there for real in mine or theirs]
    if not any(doubled):
        return "count"
    return "drop" if all(doubled) and "apart" not in phone.question["answers"] else "apart"
