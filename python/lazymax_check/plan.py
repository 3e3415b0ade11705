"""A way to check a program that has been found to work, and how far its verdict can be trusted."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field

from .code_faults import findings_in
from .driver import Driver
from .findings import Finding
from .fit import Fit
from .real_game import RealGameReport
from .searches import Search

# The mistakes that a wrong guess of lazymax's own can bring about in a right program.
MISTAKES_OF_A_GUESS = ["always-max", "players-swapped", "leaf-not-negated"]


class Trust(enum.Enum):
    """What may be held against the program."""

    # The call is the user's, or a course's: even a crash.
    EVERYTHING = "everything"
    # The probes show that the program is driven rightly: any wrong answer.
    ANSWERS = "answers"
    # The fault may be lazymax's: only a known mistake that explains every answer.
    NAMED_MISTAKES = "named-mistakes"


@dataclass
class Plan:
    fit: Fit[Driver]
    # How the program gets the tree, in words that follow its call.
    method: str
    trust: Trust
    # Each tree is run on these too, as for the other player.
    other_drivers: list[Driver] = field(default_factory=list)
    is_guess: bool = False
    is_without_game: bool = False
    # The mistakes that this way of running a program can bring about in one that is without them.
    unsure_of: list[str] = field(default_factory=list)
    tries_depth_limit: bool = False
    tells_reads: bool = True
    # Whether the leaves had to be given up in part, so that another plan may see more.
    is_narrowed: bool = False
    # Whether its game lets a player move twice, where the test trees take turns.
    has_extra_turns: bool = False
    # The parts of the program that this way cannot see.
    unseen: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # What to tell the user if the program reads more leaves than it should.
    hint_on_waste: str | None = None
    real_game: RealGameReport = field(default_factory=RealGameReport)
    # The search, if a tree is grafted onto it.
    grafted: Search | None = None

    @property
    def is_thorough(self) -> bool:
        """Whether the program is right on probes that are large enough to show deep cutoffs."""
        family = self.fit.family
        is_large = (family.depth or family.max_depth) >= 3 and family.max_width >= 2
        is_hindered = self.is_narrowed or self.has_extra_turns
        return self.fit.is_perfect and is_large and not is_hindered

    @property
    def shows_fault(self) -> bool:
        """Whether the probes have already shown a fault that is the program's own."""
        return self.trust is not Trust.NAMED_MISTAKES and not self.fit.is_perfect

    def finding(self) -> Finding | None:
        """The surest of the faults that the test trees cannot show."""
        if self.real_game.difference or self.grafted is None:
            return self.real_game.difference
        return next(iter(findings_in(self.grafted, self.real_game)), None)
