//! The two ways to name a move: by the index of its child, or as a [`Moves::Move`].

use crate::search::engine::{Game, Moves};
use crate::search::{Node, Tree};
use std::iter::empty;
use std::rc::Rc;

/// Children, each with its name. They are on the heap, so that a large board takes no room in the
/// frames of a recursion.
pub(super) type Children<'a, G, M> = Box<dyn Iterator<Item = (M, Rc<G>)> + 'a>;

/// The methods of a game that depend on how its moves are named.
pub(super) trait Naming<G: Game, M> {
    /// Whether a move is an index. Only then does the engine ask for candidates.
    fn is_by_index(&self) -> bool;

    /// The moves of a turn.
    fn moves<'a>(&self, turn: &'a G) -> Result<Children<'a, G, M>, G::Error>;

    /// How many moves a turn has, if they can be counted without playing them. It counts no
    /// further than `most`.
    fn count_unplayed(&self, turn: &G, most: usize) -> Option<usize>;

    /// The move of a turn with this index.
    fn nth_move(&self, turn: &G, index: usize) -> Result<Option<(M, Rc<G>)>, G::Error>;

    /// The noisy moves of a turn.
    fn noisy<'a>(&self, turn: &'a G) -> Children<'a, G, M>;

    /// The id of the move `next`, which leads to `child`.
    fn id(&self, turn: &G, next: &M, child: &G) -> Option<u16>;
}

/// The children that [`Tree::node`] gives, with their indexes.
pub(super) fn children<G: Tree>(position: &G) -> Result<Children<'_, G, usize>, G::Error> {
    Ok(match position.node()? {
        Node::Leaf(_) => Box::new(empty()),
        Node::Turn(_, children) | Node::Chance(children) => indexed(children),
    })
}

pub(super) fn indexed<'a, G: 'a>(children: impl Iterator<Item = G> + 'a) -> Children<'a, G, usize> {
    Box::new(children.map(Rc::new).enumerate())
}

pub(super) struct ByIndex;

impl<G: Game> Naming<G, usize> for ByIndex {
    fn is_by_index(&self) -> bool {
        true
    }

    fn moves<'a>(&self, turn: &'a G) -> Result<Children<'a, G, usize>, G::Error> {
        children(turn)
    }

    fn count_unplayed(&self, _: &G, _: usize) -> Option<usize> {
        None
    }

    fn nth_move(&self, turn: &G, index: usize) -> Result<Option<(usize, Rc<G>)>, G::Error> {
        Ok(children(turn)?.nth(index))
    }

    fn noisy<'a>(&self, turn: &'a G) -> Children<'a, G, usize> {
        indexed(turn.noisy())
    }

    fn id(&self, turn: &G, _: &usize, child: &G) -> Option<u16> {
        turn.move_id(child)
    }
}

pub(super) struct ByMove;

impl<G: Moves> Naming<G, G::Move> for ByMove {
    fn is_by_index(&self) -> bool {
        false
    }

    fn moves<'a>(&self, turn: &'a G) -> Result<Children<'a, G, G::Move>, G::Error> {
        Ok(Box::new(turn.moves().map(|next| played(turn, next))))
    }

    fn count_unplayed(&self, turn: &G, most: usize) -> Option<usize> {
        Some(turn.moves().take(most).count())
    }

    fn nth_move(&self, turn: &G, index: usize) -> Result<Option<(G::Move, Rc<G>)>, G::Error> {
        Ok(turn.moves().nth(index).map(|next| played(turn, next)))
    }

    fn noisy<'a>(&self, turn: &'a G) -> Children<'a, G, G::Move> {
        Box::new(turn.noisy_moves().map(|next| played(turn, next)))
    }

    fn id(&self, turn: &G, next: &G::Move, _: &G) -> Option<u16> {
        turn.id_of(next.clone())
    }
}

fn played<G: Moves>(turn: &G, next: G::Move) -> (G::Move, Rc<G>) {
    (next.clone(), Rc::new(turn.play(next)))
}
