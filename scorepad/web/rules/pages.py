"""The reference's first page, with its search, and its topics."""

from flask import abort, render_template, request

from scorepad.bots import bot
from scorepad.engine import SpadesError
from scorepad.engine.rules import HOUSE_RULES
from scorepad.reference.examples import worked_examples
from scorepad.reference.other_tables import variations
from scorepad.reference.search import LONGEST_QUESTION, rulings, search
from scorepad.reference.topics import common_disputes, groups, topics
from scorepad.web.rules.visit import current_visit


def index() -> tuple[str, int]:
    visit, question = current_visit(), request.args.get("q", "")
    results, problem = [], None
    try:
        results = search(question, visit.game) if question.strip() else []
    except SpadesError as error:
        problem = str(error)
    page = render_template(
        "rules/index.html",
        visit=visit,
        question=question,
        longest=LONGEST_QUESTION,
        results=results,
        problem=problem,
        common=rulings(common_disputes(), visit.game),
        groups=groups(),
    )
    return page, 422 if problem else 200


def topic(topic: str) -> str:
    if topic not in topics():
        abort(404, "The rules reference has no such topic. Open Rules and search for it.")
    visit, shown = current_visit(), topics()[topic]
    game, player = visit.game, bot("regular")
    examples = [worked_examples(answer, game, player) for answer in shown.answers]
    # Other tables' rules are tried on the first example, where that is a score.
    first = next((example for example in examples[0] if example.kind == "score"), None)
    tried_on = (first.game, first.facts["case"]) if first and not first.supposed else (game, None)
    house_rules = [
        (key, rule, list(variations(key, *tried_on)))
        for key, rule in HOUSE_RULES.items()
        if rule.topic == topic and game.rules.applies(key, game.table)
    ]
    return render_template(
        "rules/topic.html",
        visit=visit,
        topic=shown,
        topics=topics(),
        examples=examples,
        house_rules=house_rules,
    )
