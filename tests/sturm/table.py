"""Scenarios on the sample map, whose territories lie like this (~ is sea):

London   ~      Oslo    Stockholm  ~       ~         Leningrad
~        ~      ~       ~          ~       Riga      Moscow
Paris    Ruhr   Berlin  Warsaw     Minsk   Smolensk  Tula
Lyon     Bern   Tyrol   Budapest   Pripet  Kiev      Kharkov
~        ~      Rome    ~          ~       Crimea    Rostov
Tripoli  ~      ~       Sicily     ~       ~         ~
"""

from tests.paths import SAMPLES
from vassal_umpire.adapters.vassal.module import open_module
from vassal_umpire.api import Face
from vassal_umpire.testing import Scenario

STURM = SAMPLES / "sturm"


def game(phase="", season="Summer 1941", side="Axis", without=(), edit=("", ""), **sturm):
    """`without` leaves out tables or the rows that start so, and `edit` replaces text in them."""
    scenario = Scenario("sturm-europa", module=open_module(STURM / "Sturm.vmod"), sturm=sturm)
    if phase:
        scenario.settings |= {"turn": season, "side": side, "phase": phase}
    for name in {"territories", "borders", "nations"} - set(without):
        rows = (STURM / f"{name}.csv").read_text().replace(*edit).splitlines()
        scenario.table(f"sturm.{name}", *(row for row in rows if not row.startswith(tuple(without))))
    return scenario


def block(name, **properties):
    return Face(name, values=tuple((key, str(value)) for key, value in properties.items()))


def several(scenario, where, name, number, **options):
    return [scenario.put(where, name, **options) for _ in range(number)]


def verdicts(scenario):
    result = scenario.result()
    assert not result.coverage.failures
    return [f"{finding.severity} {finding.rule}" for finding in result.findings]


def missing(scenario):
    return [fact.subject for finding in scenario.result().findings for fact in finding.missing]
