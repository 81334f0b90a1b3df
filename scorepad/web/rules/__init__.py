"""The rules reference: its search, its topics, the referee and "Our house rules"."""

from flask import Blueprint

from scorepad.web.rules import pages
from scorepad.web.rules.visit import rule_url

blueprint = Blueprint("rules", __name__, url_prefix="/rules")
blueprint.add_app_template_global(rule_url)
blueprint.add_url_rule("", view_func=pages.index)
blueprint.add_url_rule("/house", view_func=pages.house)
blueprint.add_url_rule("/<topic>", view_func=pages.topic)
