"""Reads the source for the names under which actions are logged."""

import ast
from pathlib import Path

from league.actions.sheets.events import Event
from league.wording.log import ACTION_LABELS

ROOT = Path(__file__).parents[2]
LOGGING_CALLS = {"log", "save", "rewrite"}


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) | literals(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) and isinstance(node.value, str) else set()


def actions_named_in(node):
    """As an argument of a call that logs, or as the value of something called `action`."""
    match node:
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)) if name in LOGGING_CALLS:
            return set().union(*map(literals, node.args))
        case ast.Assign(targets=[ast.Name(id="action")]) | ast.keyword(arg="action"):
            return literals(node.value)
    return set()


def test_action_labels_name_every_logged_action_and_no_other():
    logged = {f"table_{event}" for event in Event}
    for path in [*ROOT.glob("league/actions/**/*.py"), *ROOT.glob("tracker/accounts/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            logged |= actions_named_in(node)

    assert logged == set(ACTION_LABELS)
