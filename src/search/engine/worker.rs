//! One thread's state, and the start of its recursion: telling a leaf, a turn and chance apart.

use super::abdada::Abdada;
use super::chance::KeptMeans;
use super::experience::Experience;
use super::findings::Findings;
use super::game::{Game, finite};
use super::horizon::{ChildHandle, Horizon, MoveName};
use super::line::Line;
use super::monitor::Monitor;
use super::order::PendingMove;
use super::outcome::Halt;
use super::path::RepetitionPath;
use super::selective::Selection;
use super::table::TranspositionTable;
use super::waiting::WaitingMoves;
use crate::search::observer::FoldObserver;
use crate::search::stack::is_stack_low;
use crate::search::{Node, Score, Side, Tree, Window};
use std::hint::cold_path;
use std::marker::PhantomData;
use std::rc::Rc;

pub(super) type OrHalt<G, T = <G as Tree>::Value> = Result<T, Halt<<G as Tree>::Error>>;

/// The stack is not checked for this many plies, since any stack holds them. Without optimisation,
/// one ply may take many kilobytes.
const SAFE_PLIES: usize = if cfg!(debug_assertions) { 2 } else { 32 };

/// What a [`Worker`] starts from. None of it depends on the type of the game's positions or values.
#[derive(Clone)]
pub(super) struct Briefing {
    pub path: RepetitionPath,
    pub selection: Selection,
    pub findings: Findings,
    pub experience: Experience,
}

/// One thread's search.
///
/// Its methods take a `LINE` flag, which is true for the nodes that may lie on the best line. Such
/// a node leaves its own best line in [`Worker::line`], so it takes none of the shortcuts that give
/// a value without a move.
pub(super) struct Worker<'a, G: Game, H: Horizon<G>> {
    pub table: &'a mut TranspositionTable,
    pub monitor: Monitor<'a>,
    pub experience: Experience,
    pub findings: Findings,
    /// The best line from the node just left, last move first.
    pub line: Line<G, H>,
    /// Whether the table has answered for a node that may lie on the best line.
    pub is_line_cut_short: bool,
    /// Whether the value of the node just left rests on an estimate.
    pub uses_estimate: bool,
    /// The moves of the root, in the order in which the game first gave them.
    pub root_moves: Option<Rc<[MoveName<G, H>]>>,
    /// The child of the root to try first.
    pub pv_move: Option<usize>,
    /// How far from the expected value the first window reaches.
    pub aspiration: i32,
    /// The depth that the root is being searched to.
    pub pass_depth: u32,
    /// Whether the move that led here was the first that its turn tried.
    pub follows_first_guess: bool,
    pub ply: usize,
    pub path: RepetitionPath,
    pub selection: Selection,
    /// The ply that the last null move on the path leads to.
    pub null_move_ply: usize,
    /// The threats that have been answered past the depth limit, on this line.
    pub threats: u32,
    pub means: KeptMeans<G::Value>,
    /// Present while other threads search too.
    pub abdada: Option<Abdada<'a, G::Value>>,
    /// Empty lists of moves, reused so that a node allocates nothing.
    pub move_lists: Vec<Vec<PendingMove<ChildHandle<G, H>>>>,
    pub unranked_lists: Vec<WaitingMoves<ChildHandle<G, H>>>,
    horizon: PhantomData<H>,
}

impl<'a, G: Game, H: Horizon<G>> Worker<'a, G, H> {
    pub fn new(
        table: &'a mut TranspositionTable,
        monitor: Monitor<'a>,
        briefing: Briefing,
    ) -> Self {
        let Briefing { path, selection, findings, mut experience } = briefing;
        if H::IS_LIMITED {
            experience.history.add_pairs();
        }
        Worker {
            table,
            monitor,
            experience,
            findings,
            line: Vec::new(),
            is_line_cut_short: false,
            uses_estimate: false,
            root_moves: None,
            pv_move: None,
            aspiration: 1,
            pass_depth: 0,
            follows_first_guess: false,
            ply: 0,
            path,
            selection,
            null_move_ply: 0,
            threats: 0,
            means: KeptMeans::new(),
            abdada: None,
            move_lists: Vec::new(),
            unranked_lists: Vec::new(),
            horizon: PhantomData,
        }
    }

    /// Gives up what this worker has learnt, for another to go on with.
    pub fn hand_over(&mut self) -> Briefing {
        Briefing {
            path: self.path.clone(),
            selection: self.selection,
            findings: self.findings,
            experience: self.experience.take(),
        }
    }

    /// Goes on with what another worker has handed over.
    pub fn take_over(&mut self, briefing: Briefing) {
        Briefing {
            path: self.path,
            selection: self.selection,
            findings: self.findings,
            experience: self.experience,
        } = briefing;
    }

    /// A copy of what this worker has learnt, for one that starts beside it on another thread.
    pub fn brief_helper(&self) -> Briefing {
        Briefing {
            path: self.path.clone(),
            selection: self.selection.after(self.monitor.counts.nodes),
            findings: self.findings,
            experience: self.experience.without_estimates(),
        }
    }

    /// What `node` is worth to `side`, who is asking within `window`. It fails soft.
    #[inline(never)]
    pub fn value<const LINE: bool>(
        &mut self,
        node: &G,
        side: Side,
        window: Window<G::Value>,
        depth: u32,
    ) -> OrHalt<G> {
        let depth = if H::IS_LIMITED { depth } else { u32::MAX };
        if depth == 0 {
            self.line.clear();
            return self.value_at_horizon::<true>(node, side, window);
        }
        self.unless_repeated(
            node,
            side,
            #[inline(always)]
            |worker| worker.enter::<LINE>(node, side, window, depth),
        )
    }

    /// As [`Self::value`], for a node that has depth left and is no repetition.
    #[inline(always)]
    fn enter<const LINE: bool>(
        &mut self,
        node: &G,
        side: Side,
        window: Window<G::Value>,
        depth: u32,
    ) -> OrHalt<G> {
        self.tick()?;
        if LINE {
            self.line.clear();
        }
        self.uses_estimate = false;
        let (mover, children) = match node.node()? {
            Node::Leaf(value) => {
                cold_path();
                self.monitor.counts.leaves += 1;
                self.note_leaf(&value);
                return Ok(side.view(value));
            }
            Node::Turn(mover, children) => (mover, children),
            Node::Chance(outcomes) => {
                return Ok(side.view(self.value_of_chance(node, outcomes, depth)?));
            }
        };
        let window = if mover == side { window } else { window.negate() };
        let value = self.value_of_turn::<LINE>(node, mover, children, window, depth)?;
        Ok(if mover == side { value } else { value.negate() })
    }

    /// Counts a node.
    #[inline]
    pub fn tick(&mut self) -> OrHalt<G, ()> {
        if self.monitor.tick() && self.must_stop() { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// Goes down one ply, if the stack has room.
    #[inline(always)]
    pub fn descend(&mut self) -> OrHalt<G, ()> {
        if self.ply >= SAFE_PLIES && is_stack_low() {
            return Err(Halt::TooDeep);
        }
        self.ply += 1;
        Ok(())
    }

    #[cold]
    fn must_stop(&mut self) -> bool {
        self.monitor.poll()
            || self.abdada.as_mut().is_some_and(|abdada| abdada.is_settled(self.table))
    }

    /// Takes note of a leaf, for [`Self::is_decisive`].
    #[inline]
    pub fn note_leaf(&mut self, value: &G::Value) {
        if H::IS_LIMITED
            && let Some(size @ 1..) = finite(value).map(i32::unsigned_abs)
        {
            self.findings.least_leaf = self.findings.least_leaf.min(size);
        }
    }

    /// Whether `value` may be that of a win or a loss, because a leaf was no further from zero.
    pub fn is_decisive(&self, value: &G::Value) -> bool {
        finite(value).is_none_or(|value| value.unsigned_abs() >= self.findings.least_leaf)
    }
}

impl<G: Game, H: Horizon<G>> FoldObserver<G::Value> for Worker<'_, G, H> {
    #[inline]
    fn cut_off(&mut self, (_, at_most): (usize, Option<usize>)) {
        self.monitor.counts.cutoffs += u64::from(at_most != Some(0));
    }
}
