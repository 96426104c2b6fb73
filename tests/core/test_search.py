"""The search against trying every path, on small random maps."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from vassal_umpire.core.search import Search, spread

PLACES = range(6)
PLACE = st.sampled_from(PLACES)
MOST = st.one_of(st.just(inf), st.integers(0, 10))
# The share of the true remaining cost that the estimate gives, place by place. It need not be consistent.
SHARES = st.lists(st.sampled_from([0, 0.5, 1]), min_size=len(PLACES), max_size=len(PLACES))


class Roads(NamedTuple):
    costs: dict

    def steps(self, place):
        return [(end, cost) for (start, end), cost in self.costs.items() if start == place]

    def every_path(self, path, spent):
        yield path, spent
        for place, cost in self.steps(path[-1]):
            if place not in path:
                yield from self.every_path((*path, place), spent + cost)

    def cheapest(self, origins, most=inf):
        found = {}
        for origin, start in origins.items():
            for path, spent in self.every_path((origin,), start):
                if spent <= most:
                    found[path[-1]] = min(spent, found.get(path[-1], inf))
        return found

    def estimate(self, goal, shares):
        left = [self.cheapest({place: 0}).get(goal, 100) * shares[place] for place in PLACES]
        return left.__getitem__

    def cost_of(self, path, origins):
        return origins[path[0]] + sum(self.costs[road] for road in pairwise(path))


ROADS = st.dictionaries(st.tuples(PLACE, PLACE), st.sampled_from([0, 0.5, 1, 2, 5]), min_size=8, max_size=20).map(Roads)
ORIGINS = st.dictionaries(PLACE, st.integers(0, 3), min_size=1, max_size=2)


@given(ROADS, ORIGINS, MOST)
def test_each_place_in_reach_comes_once_and_cheapest_first(roads, origins, most):
    search = Search(origins, roads.steps, most)
    reached = [(place, search.cost(place)) for place in search]
    assert sorted(reached) == sorted(roads.cheapest(origins, most).items())
    assert reached == sorted(reached, key=lambda each: each[1])
    for place, cost in reached:
        route = search.route(place)
        assert (route.path[-1], route.cost, roads.cost_of(route.path, origins)) == (place, cost, cost)


@given(ROADS, ORIGINS, MOST, SHARES)
def test_an_estimate_leaves_the_route_the_cheapest(roads, origins, most, shares):
    cheapest = roads.cheapest(origins, most)
    for goal in PLACES:
        route = Search(origins, roads.steps, most, roads.estimate(goal, shares)).route_to(goal)
        assert (route and route.cost) == cheapest.get(goal)
        if route:
            assert (route.path[-1], roads.cost_of(route.path, origins)) == (goal, route.cost)


@given(ROADS, ORIGINS, MOST, SHARES, st.sampled_from([1.5, 3, 10]))
def test_haste_finds_a_route_whenever_there_is_one(roads, origins, most, shares, haste):
    cheapest = roads.cheapest(origins, most)
    for goal in PLACES:
        route = Search(origins, roads.steps, most, roads.estimate(goal, shares), haste).route_to(goal)
        assert (route is not None) == (goal in cheapest)
        if route:
            assert route.path[-1] == goal
            assert cheapest[goal] <= roads.cost_of(route.path, origins) <= route.cost <= most


@given(ROADS, st.sets(PLACE, min_size=1), MOST)
def test_spread_counts_steps_nearest_first(roads, origins, furthest):
    level = Roads(dict.fromkeys(roads.costs, 1))
    found = spread(origins, lambda place: [end for end, _ in level.steps(place)], furthest)
    assert found == level.cheapest(dict.fromkeys(origins, 0), furthest)
    assert list(found.values()) == sorted(found.values())


def test_fractions_that_add_up_to_the_allowance_are_within_it():
    assert Search({0: 0}, lambda place: [(place + 1, 0.1)], most=0.3).route_to(3)
