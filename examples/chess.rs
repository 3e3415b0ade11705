//! Chess, with the rules from the `shakmaty` crate: finds the mates in two puzzles, or searches
//! the position that is given in FEN for five seconds.

use lazymax::search::engine::{Engine, Game, Outcome};
use lazymax::search::{Estimate, Node, Side, Tree};
use shakmaty::zobrist::Zobrist64;
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Move, Position, Role};
use shakmaty::{fen::Fen, san::SanPlus};
use std::{convert::Infallible, env, error::Error, time::Duration};

const MATE_IN_TWO: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
const MATE_IN_THREE: &str = "r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1";

/// White is MAX. Draws by repetition and by the fifty-move rule are left out.
struct Board {
    position: Chess,
    last_move: Option<Move>,
}

impl Board {
    fn play(&self, next: Move) -> Board {
        let mut position = self.position.clone();
        position.play_unchecked(next);
        Board { position, last_move: Some(next) }
    }
}

fn worth(role: Role) -> i16 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 0,
    }
}

/// The most valuable victim first, and then the least valuable attacker.
fn greed(next: Move) -> i16 {
    next.capture().map_or(0, |victim| 10 * worth(victim) - worth(next.role()))
}

fn side(color: Color) -> Side {
    color.fold_wb(Side::Max, Side::Min)
}

impl Tree for Board {
    type Value = i16;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        let (legal, mover) = (self.position.legal_moves(), side(self.position.turn()));
        Ok(match legal.len() {
            0 if self.position.is_check() => Node::Leaf(mover.view(-i16::MAX)),
            0 => Node::Leaf(0),
            _ => Node::Turn(mover, legal.into_iter().map(|next| self.play(next))),
        })
    }
}

impl Estimate for Board {
    fn estimate(&self) -> Result<i16, Infallible> {
        let pieces = self.position.board().iter();
        Ok(pieces.map(|(_, piece)| side(piece.color).view(worth(piece.role))).sum())
    }
}

impl Game for Board {
    fn key(&self) -> Option<u64> {
        Some(self.position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0)
    }

    fn rank(&self, child: &Self) -> Option<i16> {
        child.last_move.map(greed)
    }

    fn move_id(&self, child: &Self) -> Option<u16> {
        let last = child.last_move?;
        Some(u16::from(last.from()?) * 64 + u16::from(last.to()))
    }

    fn noisy(&self) -> impl Iterator<Item = Self> {
        let mut captures = self.position.capture_moves();
        captures.sort_by_key(|&capture| -greed(capture));
        captures.into_iter().map(|capture| self.play(capture))
    }
}

/// The outcome of a search from `fen`, and its line in algebraic notation.
fn analyse(fen: &str) -> Result<(Outcome<i16>, Vec<String>), Box<dyn Error>> {
    let position = fen.parse::<Fen>()?.into_position(CastlingMode::Standard)?;
    let root = Board { position, last_move: None };
    let Ok(outcome) = Engine::new().search(&root).time(Duration::from_secs(5)).deepen(64);
    let line = outcome.line.iter().scan(root.position, |position, &index| {
        let next = position.legal_moves()[index];
        Some(SanPlus::from_move_and_play_unchecked(position, next).to_string())
    });
    let line = line.collect();
    Ok((outcome, line))
}

fn main() -> Result<(), Box<dyn Error>> {
    let given = env::args().nth(1);
    for fen in given.as_deref().map_or(vec![MATE_IN_TWO, MATE_IN_THREE], |fen| vec![fen]) {
        let (outcome, line) = analyse(fen)?;
        let verdict = match outcome.value.abs() {
            i16::MAX => format!("mate in {}", line.len().div_ceil(2)),
            _ => format!("{:+}", outcome.value),
        };
        println!("{fen}\n  {verdict}: {} ({} nodes)", line.join(" "), outcome.counts.nodes);
    }
    Ok(())
}

#[test]
fn finds_the_mates() {
    for (fen, key, plies) in [(MATE_IN_TWO, "Ra6", 3), (MATE_IN_THREE, "Ra6+", 5)] {
        let (outcome, line) = analyse(fen).unwrap();
        assert_eq!((outcome.value, outcome.proven), (i16::MAX, true));
        assert_eq!((line[0].as_str(), line.len()), (key, plies));
        assert!(line[plies - 1].ends_with('#'));
    }
}

#[test]
fn sees_the_recapture_beyond_its_depth() {
    let fen: Fen = "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1".parse().unwrap();
    let position = fen.into_position(CastlingMode::Standard).unwrap();
    let Ok(outcome) = Engine::new().search(&Board { position, last_move: None }).deepen(1);
    assert_eq!(outcome.value, 9 - 2, "taking the pawn would look like 9 - 1");
}
