//! One thread's state, and the start of its recursion: telling a leaf, a turn and chance apart.

use super::abdada::Abdada;
use super::chance::{ChanceFindings, KeptMeans};
use super::estimates::EstimateCache;
use super::experience::Experience;
use super::game::{Game, finite};
use super::history::MoveHistory;
use super::horizon::{ChildHandle, Horizon, MoveName};
use super::line::Line;
use super::monitor::Monitor;
use super::order::{FallbackId, PendingMove};
use super::outcome::Halt;
use super::path::RepetitionPath;
use super::selective::SelectiveSet;
use super::table::TranspositionTable;
use super::thrift::Thrift;
use super::waiting::WaitingMoves;
use crate::search::observer::FoldObserver;
use crate::search::stack::is_stack_low;
use crate::search::{Node, Score, Side, Tree, Window};
use std::marker::PhantomData;
use std::mem::take;
use std::rc::Rc;

pub(super) type OrHalt<G, T = <G as Tree>::Value> = Result<T, Halt<<G as Tree>::Error>>;

/// The stack is not checked for this many plies, since any stack holds them. Without optimisation,
/// one ply may take many kilobytes.
const SAFE_PLIES: usize = if cfg!(debug_assertions) { 2 } else { 32 };

/// One thread's search.
///
/// Its methods take a `LINE` flag, which is true for the nodes that may lie on the best line. Such
/// a node leaves its own best line in [`Worker::line`], so it takes none of the shortcuts that give
/// a value without a move.
#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact about the search")]
pub(super) struct Worker<'a, G: Game, H: Horizon<G>> {
    pub table: &'a mut TranspositionTable,
    pub monitor: Monitor<'a>,
    pub history: MoveHistory,
    pub fallback_id: FallbackId,
    pub thrift: Thrift,
    pub estimates: EstimateCache,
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
    pub selection: SelectiveSet,
    /// The nodes before which a selective search prunes nothing.
    pub unpruned_nodes: u64,
    /// The ply that the last null move on the path leads to.
    pub null_move_ply: usize,
    /// The threats that have been answered past the depth limit, on this line.
    pub threats: u32,
    /// Whether any move has been tried past the depth limit. If so, a child at the limit may cost
    /// far more than an estimate, and is worth ordering.
    pub has_tried_noisy_move: bool,
    /// The least distance from zero of any leaf but a draw.
    pub least_leaf: u32,
    pub has_met_chance: bool,
    pub chance: ChanceFindings,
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
        path: RepetitionPath,
        selection: SelectiveSet,
        experience: Experience,
    ) -> Self {
        let Experience { mut history, thrift, estimates } = experience;
        if H::IS_LIMITED {
            history.add_pairs();
        }
        Worker {
            has_tried_noisy_move: table.has_noisy_moves,
            table,
            monitor,
            history,
            thrift,
            estimates,
            fallback_id: FallbackId::Place,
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
            unpruned_nodes: 0,
            null_move_ply: 0,
            threats: 0,
            least_leaf: u32::MAX,
            has_met_chance: false,
            chance: ChanceFindings::default(),
            means: KeptMeans::new(),
            abdada: None,
            move_lists: Vec::new(),
            unranked_lists: Vec::new(),
            horizon: PhantomData,
        }
    }

    /// Gives up what this worker has learnt, for another to go on with.
    pub fn take_experience(&mut self) -> Experience {
        let thrift = self.thrift.clone();
        Experience {
            history: take(&mut self.history),
            thrift,
            estimates: take(&mut self.estimates),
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
            return self.value_at_horizon(node, side, window);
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
            self.least_leaf = self.least_leaf.min(size);
        }
    }

    /// Whether `value` may be that of a win or a loss, because a leaf was no further from zero.
    pub fn is_decisive(&self, value: &G::Value) -> bool {
        finite(value).is_none_or(|value| value.unsigned_abs() >= self.least_leaf)
    }
}

impl<G: Game, H: Horizon<G>> FoldObserver<G::Value> for Worker<'_, G, H> {
    #[inline]
    fn cut_off(&mut self, (_, at_most): (usize, Option<usize>)) {
        self.monitor.counts.cutoffs += u64::from(at_most != Some(0));
    }
}
