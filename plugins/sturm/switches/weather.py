"""The weather suits the theatre and the season.

Checked: the weather that the settings, a marker or the chat give each theatre.

Source: the Sturm Europa living rules, 1.51 to 1.56.

Legal: mud in Eastern Europe in autumn.

Illegal: mud in North Africa.

Not checked: the roll for variable weather.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin("sturm-weather", rules=("impossible-weather",), family="sturm-europa", default=True)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import tally, weather

    return tally.judge(case, weather.check)
