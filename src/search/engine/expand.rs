//! A turn that the bounds leave open: the table is asked, the fold runs over the moves in the order
//! of their promise, and the table is told.

use super::crew::{Answer, Crew, Question};
use super::entry::{Entry, Finding};
use super::game::{Game, is_infinite, step};
use super::horizon::Horizon;
use super::order::{Agenda, MOVE_IDS, Move};
use super::table::Hash;
use super::worker::{Found, SLIGHT, Worker};
use crate::search::variant::maximise;
use crate::search::{Observer, Score, Side, Tree, Window};
use std::mem::take;

/// A node at which a player chooses. Values are as that player sees them.
pub(super) struct Turn<'a, G: Tree> {
    pub node: &'a G,
    pub mover: Side,
    pub window: Window<G::Value>,
    pub depth: u32,
    /// No move can be worth more.
    pub most: G::Value,
    pub hash: Option<Hash>,
}

/// The best of the moves so far.
pub(super) struct Lead<V> {
    value: V,
    /// The move, if it beat alpha.
    id: Option<u16>,
    /// Whether the value rests on an estimate.
    guessed: bool,
}

impl<V: Score> Lead<V> {
    #[inline]
    pub fn lost() -> Self {
        Lead { value: V::infinity().negate(), id: None, guessed: false }
    }

    /// Weighs one more move, and says whether it is a cutoff, which needs no other move's value.
    #[inline]
    pub fn offer(&mut self, value: V, id: u16, guessed: bool, window: &Window<V>) -> bool {
        let cuts = value >= window.beta;
        self.guessed = guessed || (self.guessed && !cuts);
        if value > self.value {
            self.id = (value > window.alpha).then_some(id);
            self.value = value;
        }
        cuts
    }
}

/// The observer of the fold over one turn's moves.
struct Scribe<'a, 'w, G: Tree, H> {
    worker: &'a mut Worker<'w, G, H>,
    turn: &'a Turn<'a, G>,
    lead: Lead<G::Value>,
    line: Vec<usize>,
    /// The ids of the last moves tried, the latest first.
    tried: [u16; 4],
    count: usize,
}

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// What `turn` is worth to its mover. `SCREEN` says that the children are its candidates.
    #[inline(never)]
    pub fn expand<const LINE: bool, const SCREEN: bool>(
        &mut self,
        turn: &Turn<G>,
        children: impl Iterator<Item = G>,
    ) -> Found<G> {
        let Turn { mover, ref window, hash, .. } = *turn;
        let depth = if H::IS_LIMITED { turn.depth } else { u32::MAX };
        let entry = hash.map_or(Entry::default(), |hash| self.table.get(hash));
        if let Some(value) = entry.answer(mover, window, depth)
            && self.suffices::<LINE>(&value, window)
        {
            self.guessed = entry.is_guessed();
            return Ok(value);
        }

        let shared = hash.filter(|_| !LINE && self.crew.is_some());
        if let (Some(hash), Some(crew)) = (shared, &mut self.crew) {
            crew.enter(Question { hash, mover, window: window.clone(), depth });
        }
        let (nodes, mut waiting) = (self.watch.counts.nodes, self.spare.pop().unwrap_or_default());
        self.ply += 1;
        let lead = self.choose::<LINE, SCREEN>(turn, children, entry.move_id(), &mut waiting);
        self.ply -= 1;
        waiting.clear();
        self.spare.push(waiting);
        if let Some(Answer { value, guessed }) =
            shared.and(self.crew.as_mut()).and_then(Crew::leave)
        {
            self.guessed = guessed;
            return Ok(value);
        }

        let Lead { value, id, guessed } = lead?;
        self.guessed = guessed;
        let (move_id, nodes) = (id.or(entry.move_id()), self.watch.counts.nodes - nodes);
        let finding = Finding { mover, value: &value, window, depth, guessed, move_id, nodes };
        if let Some(hash) = hash
            && let Some(entry) = Entry::new(&finding, self.table.age())
        {
            self.table.put(hash, entry);
        }
        Ok(value)
    }

    /// Surveys the children, and folds over those that still need a search.
    #[inline(always)]
    fn choose<const LINE: bool, const SCREEN: bool>(
        &mut self,
        turn: &Turn<G>,
        children: impl Iterator<Item = G>,
        remembered: Option<u16>,
        waiting: &mut Vec<Move<G>>,
    ) -> Found<G, Lead<G::Value>> {
        let (node, depth) = (turn.node, H::below(turn.node, turn.depth));
        let mut moves = children.enumerate().map(move |(index, child)| {
            let id = node.move_id(&child).map_or(index, usize::from) % MOVE_IDS;
            Move { id: u16::try_from(id).unwrap_or(0), index, depth, ..Move::new(child) }
        });
        let lead = self.survey::<LINE, SCREEN>(turn, &mut moves, remembered, waiting)?;
        let beta = turn.window.beta.clone().min(turn.most.clone());
        if !LINE && lead.value >= beta {
            self.watch.counts.cutoffs +=
                u64::from(!waiting.is_empty() || moves.size_hint().1 != Some(0));
            return Ok(lead);
        }

        let agenda = Agenda::new(waiting, moves, self.crew.as_ref().map(|crew| crew.busy));
        let window = Window { beta, ..turn.window.clone().raise(&lead.value) };
        let mut scribe =
            Scribe { worker: self, turn, lead, line: Vec::new(), tried: [0; 4], count: 0 };
        maximise(
            agenda,
            turn.mover,
            window,
            &mut scribe,
            #[inline(always)]
            |_, next, _, window, scribe| scribe.weigh::<LINE>(next, &window.alpha),
        )?;
        if LINE {
            scribe.worker.line = scribe.line;
        }
        Ok(scribe.lead)
    }

    /// What a move is worth to `side`. The work of the survey is not done again.
    #[inline(always)]
    fn resume(&mut self, next: &Move<G>, side: Side, window: Window<G::Value>) -> Found<G> {
        let Move { child: ref node, hash, depth, .. } = *next;
        let depth = if H::IS_LIMITED { depth } else { u32::MAX };
        let screened = next.mover.and_then(|mover| Some((mover, node.candidates(depth)?)));
        let Some((mover, candidates)) = screened.filter(|_| !H::IS_LIMITED || depth > SLIGHT)
        else {
            return self.value::<false>(node, side, window, depth);
        };
        let window = if mover == side { window } else { window.negate() };
        let turn = Turn { node, mover, window, depth, most: G::Value::infinity(), hash };
        let value = self.expand::<false, true>(&turn, candidates)?;
        Ok(if mover == side { value } else { value.negate() })
    }

    /// A later child is first asked only whether it beats alpha, which is cheaper than by how much.
    fn challenge(&mut self, next: &Move<G>, side: Side, window: Window<G::Value>) -> Found<G> {
        if let Some(beta) = step(&window.alpha, 1).filter(|beta| *beta <= window.beta) {
            let value = self.resume(next, side, Window { beta, ..window.clone() })?;
            if value <= window.alpha || (value >= window.beta && !is_infinite(&value)) {
                self.line.clear();
                return Ok(value);
            }
        }
        self.value::<true>(&next.child, side, window, next.depth)
    }
}

impl<G: Game, H: Horizon<G>> Scribe<'_, '_, G, H> {
    /// What a move is worth to the mover, who is sure of `alpha`.
    #[inline(always)]
    fn weigh<const LINE: bool>(&mut self, next: &Move<G>, alpha: &G::Value) -> Found<G> {
        let Turn { mover, ref window, hash, .. } = *self.turn;
        let asked = Window { alpha: alpha.clone(), ..window.clone() };
        let value = if !LINE {
            self.worker.resume(next, mover, asked)?
        } else if self.count > 0 && hash.is_some() {
            self.worker.challenge(next, mover, asked)?
        } else {
            self.worker.value::<true>(&next.child, mover, asked, next.depth)?
        };
        if LINE && (self.count == 0 || value > *alpha) {
            self.line = take(&mut self.worker.line);
            self.line.push(next.index);
        }
        self.lead.offer(value.clone(), next.id, self.worker.guessed, window);
        let [first, second, third, _] = self.tried;
        (self.tried, self.count) = ([next.id, first, second, third], self.count + 1);
        Ok(value)
    }
}

impl<G: Game, H: Horizon<G>> Observer<Move<G>> for Scribe<'_, '_, G, H> {
    /// The move that cut off gains what those before it lose.
    #[inline]
    fn cutoff(&mut self, left: (usize, Option<usize>)) {
        let Scribe { worker, turn, tried, count, .. } = self;
        worker.cutoff(left);
        self.lead.guessed = worker.guessed;
        let stake = if H::IS_LIMITED { turn.depth.min(16).pow(2).cast_signed() * 16 } else { 32 };
        if H::IS_LIMITED {
            worker.experience.kill(tried[0], worker.ply);
            worker.experience.adjust(tried[0], turn.mover, stake);
        }
        for &failed in tried.iter().take(*count).skip(1) {
            worker.experience.adjust(failed, turn.mover, -stake);
            worker.experience.adjust(tried[0], turn.mover, stake);
        }
    }
}
