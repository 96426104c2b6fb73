"""Judge random turns and print the figures: python -m tests.generator [--turns 1000] [--first 0]."""

import argparse
import sys
from collections import Counter

from tests.generator.tampering import KINDS
from tests.generator.trial import accusations, detection, tampering
from tests.generator.turns import BREACHES

VERDICTS = ("found", "several", "doubted", "missed")
CHANGE_VERDICTS = ("found", "legal", "missed")


def report(heading, turn, findings, show):
    print(heading, turn.board.game, *turn.board.habits, *turn.at_fault)
    for finding in findings:
        print(f"    {finding.severity} {finding.rule} at {finding.location}: {finding.message}", *finding.working)
    if show:
        print(*turn.board.field.tables()["terrain"], sep="; ")
        print(*turn.board.log.calls, sep="\n")


def judge_legal_turns(seeds, show):
    held, figures = Counter(), Counter()
    for seed in seeds:
        turn, illegal, doubtful = accusations(seed)
        held.update(turn.board.tally)
        kind = "fully stated" if turn.fully_stated else "other"
        figures.update({"illegal": len(illegal), kind: 1, f"{kind} doubts": len(doubtful)})
        if illegal or show or (doubtful and turn.fully_stated):
            report(f"Legal turn {seed}:", turn, illegal + doubtful, show)
    print(f"\n{len(seeds)} legal turns:", ", ".join(f"{what} {number}" for what, number in sorted(held.items())))
    print(f"Illegal findings: {figures['illegal']}")
    for kind in ("fully stated", "other"):
        print(f"Doubtful findings in {figures[kind]} {kind} turns: {figures[f'{kind} doubts']}")
    return not figures["illegal"]


def judge_breaches(seeds, show):
    figures = Counter()
    for seed in seeds:
        kind, turn, verdict, findings = detection(seed)
        figures.update([(kind, verdict), ("all", verdict)])
        if verdict != "found" or show:
            report(f"Breach {seed}, {kind}, {verdict}:", turn, findings, show)
    print(f"\n{'Breach':36}", *(f"{verdict:>8}" for verdict in VERDICTS))
    for kind in (*BREACHES, "all"):
        print(f"{kind:36}", *(f"{figures[kind, verdict]:8}" for verdict in VERDICTS))
    return figures["all", "found"] >= 0.99 * len(seeds)


def judge_changes(seeds, show):
    figures = Counter()
    for seed in seeds:
        turn, change, verdict = tampering(seed)
        figures.update([(change.kind, verdict), ("all", verdict)])
        if verdict == "missed" or show:
            report(f"Change {seed}, {verdict}: {change.made} after {change.step} steps;", turn, [], show)
    print(f"\n{'Change':36}", *(f"{verdict:>8}" for verdict in CHANGE_VERDICTS))
    for kind in (*KINDS, "all"):
        print(f"{kind:36}", *(f"{figures[kind, verdict]:8}" for verdict in CHANGE_VERDICTS))
    return not figures["all", "missed"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--only", choices=("legal", "breaches", "changes"))
    parser.add_argument("--show", action="store_true", help="print each turn's terrain and steps")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.turns)
    parts = {"legal": judge_legal_turns, "breaches": judge_breaches, "changes": judge_changes}
    passed = [judge(seeds, options.show) for name, judge in parts.items() if options.only in (None, name)]
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
