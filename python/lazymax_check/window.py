"""Finds the arguments that are α and β by watching them, so that they need no names."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Union

from .functions import CallSite, Function, Place
from .instrument import Arguments, Options

# An argument's position, or its keyword.
Key = Union[int, str]
# A function, and the name of one of its parameters.
Parameter = tuple[Function, str]


class WindowArguments:
    """A parameter is a bound of the window if it ever gets a leaf's value."""

    def __init__(self, sites: dict[Place, CallSite]) -> None:
        self.sites = sites
        self.bounds: set[Parameter] = set()
        # The first value that is no leaf's, for each parameter and for each place that passes one.
        self.widest: dict[Parameter, Any] = {}
        self.widest_at: dict[tuple[Place, Parameter], Any] = {}
        # The leaves of the tree that is being watched, with both signs.
        self.leaves: set[float] = set()

    def observe(self, place: Place, arguments: Arguments, options: Options) -> None:
        if not self.leaves:
            return
        given = by_key(arguments, options)
        for key, parameter in self.parameters_at(place, given):
            value = given[key]
            if isinstance(value, (int, float)) and value in self.leaves:
                self.bounds.add(parameter)
            else:
                self.widest.setdefault(parameter, value)
                self.widest_at.setdefault((place, parameter), value)

    def opened(
        self, place: Place, arguments: Arguments, options: Options
    ) -> tuple[Arguments, Options]:
        """The arguments, with each bound as wide as it was at the start.

        A call for a rare move, such as an extra turn, may never have been seen with an open window.
        It gets the window with which the same function was first called from elsewhere.
        """
        given = by_key(arguments, options)
        for key, parameter in self.parameters_at(place, given):
            if parameter in self.bounds and parameter in self.widest:
                given[key] = self.widest_at.get((place, parameter), self.widest[parameter])
        return (
            tuple(given[index] for index in range(len(arguments))),
            {name: given[name] for name in options},
        )

    def parameters_at(self, place: Place, given: dict[Key, Any]) -> Iterator[tuple[Key, Parameter]]:
        """Each argument's position or keyword, with the parameter that gets it."""
        site = self.sites[place]
        callee = site.callees[0]
        # A call such as `Agent.search(self, …)` passes `self` first.
        first = len(site.node.args) - len(site.arguments)
        names = dict(enumerate(callee.parameters, first))
        for key in given:
            name = names.get(key, str(key)) if isinstance(key, int) else key
            yield key, (callee, name)


def by_key(arguments: Arguments, options: Options) -> dict[Key, Any]:
    return dict([*enumerate(arguments), *options.items()])
