//! One of our games as the `minimax` crate wants it, with all that the game knows: its order of
//! moves, its repetitions, its null move, and quiescence with standing pat.

use crate::Outside;
use crate::player::{Budget, Player, Reply};
use lazymax::search::{Node, Side};
use minimax::{Evaluation, Evaluator, IterativeOptions, IterativeSearch, Strategy, Winner};
use std::marker::PhantomData;

#[derive(Clone)]
pub struct State<G> {
    /// The positions from the root on.
    line: Vec<G>,
    /// The keys of all positions before the last, in a game with repetition.
    earlier: Vec<u64>,
    mover: Side,
    /// The peer's quiescence must move, so standing pat is a move that ends it.
    is_standing: bool,
    is_ranked: bool,
}

impl<G: Outside> State<G> {
    #[inline]
    fn board(&self) -> &G {
        &self.line[self.line.len() - 1]
    }

    #[inline]
    fn repeats(&self) -> bool {
        self.board().repetition().is_some()
            && self.board().key().is_some_and(|key| self.earlier.contains(&key))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step<M> {
    Play(M, u16),
    Null,
    Stand,
}

pub struct Rules<G> {
    game: PhantomData<G>,
}

#[inline]
fn step<G: Outside>(board: &G, next: G::Move) -> Step<G::Move> {
    Step::Play(next, board.id_of(next).unwrap_or(0))
}

/// The better the rank of a move, the smaller its key.
fn sort_key<G: Outside>(board: &G, next: G::Move) -> u16 {
    0x8000_u16.wrapping_sub_signed(board.rank_of(next).unwrap_or(0))
}

impl<G: Outside> minimax::Game for Rules<G> {
    type S = State<G>;
    type M = Step<G::Move>;

    #[inline]
    fn generate_moves(state: &State<G>, moves: &mut Vec<Self::M>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        let board = state.board();
        if winner.is_none() && !state.is_ranked {
            moves.extend(board.moves().map(|next| step(board, next)));
        } else if winner.is_none() {
            // The rank is kept where the id will be, so that each move is ranked once.
            moves.extend(board.moves().map(|next| Step::Play(next, sort_key(board, next))));
            moves.sort_by_key(|next| if let Step::Play(_, place) = *next { place } else { 0 });
            for next in moves {
                if let Step::Play(own, _) = *next {
                    *next = step(board, own);
                }
            }
        }
        winner
    }

    #[inline]
    fn apply(state: &mut State<G>, next: Self::M) -> Option<State<G>> {
        state.mover = !state.mover;
        let child = match next {
            Step::Play(next, _) => Some(state.board().play(next)),
            Step::Null => state.board().null_move(),
            Step::Stand => None,
        };
        state.is_standing = child.is_none();
        if let Some(child) = child {
            state.earlier.extend(child.repetition().and_then(|_| state.board().key()));
            state.line.push(child);
        }
        None
    }

    #[inline]
    fn undo(state: &mut State<G>, _: Self::M) {
        state.mover = !state.mover;
        if !std::mem::take(&mut state.is_standing) {
            state.line.pop();
            state.earlier.pop();
        }
    }

    #[inline]
    fn get_winner(state: &State<G>) -> Option<Winner> {
        if state.is_standing {
            return None;
        }
        if state.repeats() {
            return Some(Winner::Draw);
        }
        let Ok(Node::Leaf(value)) = state.board().node() else { return None };
        Some(match state.mover.view(value) {
            0 => Winner::Draw,
            1.. => Winner::PlayerToMove,
            _ => Winner::PlayerJustMoved,
        })
    }

    /// The peer asks its table before the rules, so a repetition gets a key that is never stored.
    #[inline]
    fn zobrist_hash(state: &State<G>) -> u64 {
        if state.repeats() { u64::MAX } else { state.board().key().unwrap_or(0) }
    }

    /// The peer keeps countermoves only if the root has a null move.
    #[inline]
    fn null_move(state: &State<G>) -> Option<Self::M> {
        (state.line.len() == 1 || state.board().may_pass()).then_some(Step::Null)
    }

    #[inline]
    fn table_index(next: Self::M) -> u16 {
        if let Step::Play(_, id) = next { id } else { 0 }
    }

    fn max_table_index() -> u16 {
        4095
    }
}

impl<G: Outside> Evaluator for Rules<G> {
    type G = Self;

    #[inline]
    fn evaluate(&self, state: &State<G>) -> Evaluation {
        let Ok(estimate) = state.board().estimate();
        state.mover.view(estimate)
    }

    #[inline]
    fn generate_noisy_moves(&self, state: &State<G>, moves: &mut Vec<Step<G::Move>>) {
        let board = state.board();
        if state.is_standing {
        } else if board.is_threatened() {
            moves.extend(board.moves().map(|next| Step::Play(next, 0)));
        } else {
            moves.push(Step::Stand);
            moves.extend(board.noisy_moves().map(|next| Step::Play(next, 0)));
        }
    }
}

/// The peer's options, with the place of each among its alternatives. The first is whether it sorts
/// the moves by rank. It cannot tell the depth then, so the game's own order may be the faster one.
#[derive(Clone, Copy)]
pub struct Mix(IterativeOptions, [usize; 6]);

impl Mix {
    pub fn differences(self, other: Mix) -> usize {
        self.1.iter().zip(other.1).filter(|&(&own, other)| own != other).count()
    }
}

pub fn player<G: Outside>(Mix(options, places): Mix, table_bytes: usize) -> Player<G> {
    let is_ranked = places[0] == 1;
    let options = options.with_table_byte_size(table_bytes).with_quiescence_search_depth(G::NOISE);
    let mut search = IterativeSearch::new(Rules::<G> { game: PhantomData }, options);
    Box::new(move |board, played, budget| {
        match budget {
            Budget::Depth(depth) => search.set_max_depth(depth),
            Budget::Time(time) => search.set_timeout(time),
        }
        let Ok(Node::Turn(mover, _)) = board.node() else { return Reply::NONE };
        let earlier = board.repetition().map_or(Vec::new(), |_| played.to_vec());
        let state =
            State { line: vec![board.clone()], earlier, mover, is_standing: false, is_ranked };
        let Some(Step::Play(next, _)) = search.choose_move(&state) else { return Reply::NONE };
        Reply { next: Some(next), value: mover.view(search.root_value()), nodes: 0 }
    })
}

/// Mixes of the peer's options, with their names. `selective` adds those that prune or extend.
pub fn mixes<G: Outside>(selective: bool) -> Vec<(String, Mix)> {
    type Choice = (&'static str, fn(IterativeOptions) -> IterativeOptions);
    const NONE: Choice = ("", |options| options);
    let choices: [&[Choice]; 6] = [
        if G::WAYS.is_empty() { &[NONE] } else { &[NONE, ("ranked, ", NONE.1)] },
        &[
            ("pvs", |options| options),
            ("aspiration", |options| options.with_aspiration_window(20)),
            ("mtdf", IterativeOptions::with_mtdf),
        ],
        &[NONE, (", double step", IterativeOptions::with_double_step_increment)],
        &[
            NONE,
            (", countermoves", IterativeOptions::with_countermoves),
            (", history", IterativeOptions::with_countermove_history),
            (", countermoves, history", |options| {
                options.with_countermoves().with_countermove_history()
            }),
        ],
        &[NONE, (", null move", |options| options.with_null_move_depth(3))],
        &[NONE, (", extension", IterativeOptions::with_singular_extension)],
    ];
    let start = vec![(String::new(), Mix(IterativeOptions::new(), [0; 6]))];
    (0..if selective { 6 } else { 4 }).fold(start, |mixes, kind| {
        let mixed = itertools::iproduct!(mixes, choices[kind].iter().enumerate());
        mixed
            .map(|((name, Mix(options, mut places)), (place, (more, set)))| {
                places[kind] = place;
                (name + more, Mix(set(options), places))
            })
            .collect()
    })
}
