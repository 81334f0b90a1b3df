"""The reference's first page, its topics and a table's own rules."""

from flask import render_template

from scorepad.engine.rules import HOUSE_RULES
from scorepad.web.rules.visit import current_visit


def index() -> str:
    return house()


def topic(topic: str) -> str:
    keys = [key for key, rule in HOUSE_RULES.items() if rule.topic == topic]
    return render_template("rules/house.html", visit=current_visit(), keys=keys)


def house() -> str:
    return render_template("rules/house.html", visit=current_visit(), keys=HOUSE_RULES)
