"""The built-in games and ready plans that have a sure winner. tests/rolls has the others."""

from nimclass.plans import ready_plans
from nimclass.rules import builtin_cards

SURE_CARDS = {slug: card for slug, card in builtin_cards().items() if not card.rules.faces}
SURE_PLANS = [slug for slug, plan in ready_plans().items() if not plan.has_roll]
