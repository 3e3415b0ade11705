"""Collects the faults that a grafted tree would hide, by reading the search's code."""

from __future__ import annotations

from .call_faults import bounds_out_of_place, calls_that_cannot_work
from .deepening import scores_kept_between_depths
from .findings import Finding
from .move_faults import (
    copies_left_behind,
    moves_ignored_by_key,
    moves_never_made,
    moves_of_the_root,
    other_position_judged,
    positions_overwritten,
)
from .player_faults import (
    colour_never_changes,
    leaves_scored_for_mover,
    one_player_moves,
    player_changed_by_one_side,
    same_mark_for_both,
)
from .real_game import RealGameReport
from .searches import Search
from .table_faults import unmarked_entries
from .undo_faults import moves_left_at_cutoffs, moves_left_at_wins, moves_never_taken_back


def findings_in(search: Search, real_game: RealGameReport) -> list[Finding]:
    """The certain ones come first. What a search on the real game would show is left to that."""
    findings = [
        *moves_never_made(search),
        *copies_left_behind(search),
        *moves_never_taken_back(search, is_seen=real_game.changes_position),
        *moves_left_at_wins(search),
        *positions_overwritten(search),
        *moves_of_the_root(search),
        *other_position_judged(search),
        *moves_ignored_by_key(search),
        *bounds_out_of_place(search),
        *one_player_moves(search),
        *player_changed_by_one_side(search),
        *same_mark_for_both(search),
        *colour_never_changes(search),
        *leaves_scored_for_mover(search),
        *scores_kept_between_depths(search),
    ]
    if not real_game.positions:
        findings += moves_left_at_cutoffs(search)
        findings += calls_that_cannot_work(search)
        findings += unmarked_entries(search)
    return sorted(findings, key=lambda it: not it.is_certain)
