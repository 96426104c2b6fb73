"""The Moorhead overrun: at any odds, on the combat table, two columns down.

Checked: German combat/motorized units pay 1 MP and others 2. The odds stop at 9:1 and then shift. On DE the force may
move on. On anything else it stops and takes the attacker's side of an HX, while the defender suffers whatever the
result does to him; it may enter the hex if that is emptied, and may still attack in the combat phase.

Source: the Moorhead, Minnesota house rules for Scorched Earth, after Bill Stone's Hot Rod Europa. They do not say what
the HX is half of when the defender loses nothing, so a loss of less than half his strength is a doubt.

Legal: a panzer division overruns at 4:1, rolls DE on the 2:1 column at +3, and moves on.

Illegal: it rolls DR and moves on.

Not checked: whether DE leaves a cadre, which the rule does not say.
"""

from vassal_umpire.api import Plugin, hookimpl
from vassal_umpire.plugins.europa.api import Battle, Demand, Demands, Term, printed

PLUGIN = Plugin(
    "moorhead-overrun",
    family="europa",
    needs=("overrun",),
    conflicts=("astell-overrun",),
    after=("fanatical-ss", "moorhead-retreat", "skeen-crt"),
)


@hookimpl
def europa_overrun_terms() -> list[Term]:
    return [Term(odds=0, german=1, others=2, rolled=True, shift=-2)]


@hookimpl
def europa_demands(value: Demands, battle: Battle) -> Demands | None:
    if not battle.overrun:
        return None
    if battle.destroys:
        return value._replace(defender=value.defender._replace(cadres=value.defender.cadres and None))
    defence = printed(battle.assault.defenders, attacking=False)
    return value._replace(attacker=Demand(loss=min(defence, value.defender.loss) / 2, perhaps=defence / 2))
