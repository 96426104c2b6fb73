"""Findings whose words never change, so that a snapshot fails only when the screen does."""

from vassal_umpire.api import Description, Fact, Finding, hookimpl


@hookimpl
def umpire_check(case):
    steps, path = case.play.steps, tuple(map(case.place, ("1812", "1811", "1810", "1809")))
    case.coverage.recognised, case.coverage.checked["move"] = 33, 10
    working = ("needs 7 MP, has 6", "[red]markup[/] and \x1b[2Jescapes stay text")
    yield Finding("too-far", "illegal", "It moved too far.", path[-1], steps[9], working=working, path=path)
    doubt = Fact("terrain", "1227", "add a row")
    yield Finding("too-many", "doubtful", "They may not fit.", case.place("1227"), steps[14], missing=(doubt,))
    yield Finding("aside", "note", "This has no [place].")


@hookimpl
def umpire_describe(case, position, places):
    def describe(place):
        units = tuple((p.name, p.name.split()[1], "Axis") for p in position.pieces.values() if p.place is place)
        return Description(
            ("woods" if place.name[-1] == "0" else "clear",), units, ("Allied",) * (place.name == "1811")
        )

    return {place: describe(place) for place in places}
