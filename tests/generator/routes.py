"""What a step costs, and where a unit can go."""

import heapq
import math

from tests.generator.field import CHART, around

REDUCED, STANDARD = 1, 2


class Front:
    """The hexes that some enemy units hold and control."""

    def __init__(self, field, enemies):
        self.field = field
        self.held = {unit.spot for unit in enemies}
        self.zoc = {}
        for unit in enemies:
            for spot in around(unit.spot) if unit.division else ():
                self.zoc[spot] = max(self.zoc.get(spot, 0), REDUCED if unit.unsupplied >= 2 else STANDARD)

    def is_open(self, spot):
        return spot not in self.held and self.field[spot] != "sea"

    def step(self, unit, here, there):
        if not self.is_open(there):
            return math.inf
        if (here, there) in self.field.roads:
            cost = 1
        else:
            chart_column = 0 if unit.motorized or unit.artillery else 1 if unit.mountain else 2
            cost = CHART[self.field[there]][chart_column] + ((here, there) in self.field.rivers)
        left, entered = self.zoc.get(here, 0), self.zoc.get(there, 0)
        if left and entered:
            return cost + (3 - unit.fast if STANDARD in (left, entered) else 1)
        return cost + (2 - unit.fast if left == STANDARD else 0)

    def reach(self, unit, starts, limit):
        """For each hex within the limit, its cost and a path to it. `starts` holds the MPs spent so far."""
        found = {}
        queue = sorted((cost, spot, ()) for spot, cost in starts.items() if cost <= limit)
        while queue:
            cost, here, path = heapq.heappop(queue)
            if here not in found:
                found[here] = cost, path
                for there in around(here):
                    if there not in found and (total := cost + self.step(unit, here, there)) <= limit:
                        heapq.heappush(queue, (total, there, (*path, there)))
        return found


def overrun_fee(unit, ratio):
    return (2 if ratio >= 12 else 3) - unit.fast
