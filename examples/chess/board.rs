//! Chess as the engine sees it, with the rules from the `shakmaty` crate. White is MAX. The first
//! repetition is a draw, and the fifty-move rule is left out.

use lazymax::search::engine::{Game, Moves};
use lazymax::search::{Estimate, Node, Side, Tree};
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Bitboard, CastlingMode, Chess, Color, EnPassantMode, Move, Position, Role};
use shakmaty::{attacks, fen::Fen};
use std::{convert::Infallible, error::Error, str::FromStr};

#[derive(Clone)]
pub struct Board {
    pub position: Chess,
    key: Zobrist64,
}

impl From<Chess> for Board {
    fn from(position: Chess) -> Self {
        Board { key: position.zobrist_hash(EnPassantMode::Legal), position }
    }
}

impl FromStr for Board {
    type Err = Box<dyn Error>;

    fn from_str(fen: &str) -> Result<Self, Self::Err> {
        Ok(fen.parse::<Fen>()?.into_position::<Chess>(CastlingMode::Standard)?.into())
    }
}

impl Board {
    fn officers(&self) -> Bitboard {
        let board = self.position.board();
        board.occupied() & !board.pawns() & !board.kings()
    }

    /// With only pawns left, having to move is often what loses.
    pub fn may_pass(&self) -> bool {
        (self.officers() & self.position.us()).any() && !self.position.is_check()
    }

    /// Whether there is a legal move. Most positions show it without a list of moves, by a knight or
    /// a pawn that can move and is on no line to its king.
    fn can_move(&self) -> bool {
        let board = self.position.board();
        let us = self.position.us();
        let king = board.king_of(self.position.turn());
        let free = us
            & !king.map_or(Bitboard::FULL, |king| attacks::queen_attacks(king, board.occupied()));
        let pushes = (free & board.pawns()).shift(self.position.turn().fold_wb(8, -8));
        let is_plain = (pushes & !board.occupied()).any()
            || (free & board.knights())
                .into_iter()
                .any(|at| (attacks::knight_attacks(at) & !us).any());
        (is_plain && !self.position.is_check()) || !self.position.legal_moves().is_empty()
    }

    /// What a move wins, if the piece is taken back wherever it can be.
    fn gain(&self, next: Move) -> i16 {
        let board = self.position.board();
        let taken = next.capture().map_or(0, worth) + next.promotion().map_or(0, worth);
        let is_guarded =
            || board.attacks_to(next.to(), !self.position.turn(), board.occupied()).any();
        match worth(next.role()) {
            _ if taken == 0 => 0,
            own if own > taken && is_guarded() => (taken - own) / 10,
            own => taken - own / 10,
        }
    }

    /// Material, the centre, and pawns that have advanced. The king hides until the ending.
    fn standing(&self, color: Color) -> i16 {
        let board = self.position.board();
        let is_ending = self.officers().count() <= 6;
        let pieces = Role::ALL.into_iter().flat_map(|role| {
            board.by_piece(role.of(color)).into_iter().map(move |at| {
                let file = i16::from(at.file());
                let rank = i16::from(color.relative_rank(at.rank()));
                let inward = file.min(7 - file);
                let centre = inward + rank.min(7 - rank);
                worth(role)
                    + match role {
                        Role::Pawn if is_ending => 2 * rank * rank,
                        Role::Pawn => rank * (1 + 2 * inward),
                        Role::Knight => 8 * centre,
                        Role::Bishop => 5 * centre,
                        Role::Rook | Role::Queen => 2 * centre,
                        Role::King if is_ending => 8 * centre,
                        Role::King => -20 * rank - 10 * inward,
                    }
            })
        });
        pieces.sum()
    }
}

/// In hundredths of a pawn.
fn worth(role: Role) -> i16 {
    match role {
        Role::Pawn => 100,
        Role::Knight | Role::Bishop => 310,
        Role::Rook => 500,
        Role::Queen => 950,
        Role::King => 0,
    }
}

impl Tree for Board {
    type Value = i16;
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        let mover = self.position.turn().fold_wb(Side::Max, Side::Min);
        Ok(match self.can_move() {
            true => Node::Turn(mover, self.children()),
            false if self.position.is_check() => Node::Leaf(mover.view(-i16::MAX)),
            false => Node::Leaf(0),
        })
    }
}

impl Estimate for Board {
    fn estimate(&self) -> Result<i16, Infallible> {
        Ok(self.standing(Color::White) - self.standing(Color::Black))
    }
}

impl Game for Board {
    fn key(&self) -> Option<u64> {
        Some(self.key.0)
    }

    fn repetition(&self) -> Option<i16> {
        Some(0)
    }

    fn is_threatened(&self) -> bool {
        self.position.is_check()
    }

    fn null_move(&self) -> Option<Self> {
        self.may_pass().then(|| self.position.clone().swap_turn().ok())?.map(Board::from)
    }
}

impl Moves for Board {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.position.legal_moves().into_iter()
    }

    fn play(&self, next: Move) -> Self {
        let key = self.position.update_zobrist_hash(self.key, next, EnPassantMode::Legal);
        let mut position = self.position.clone();
        position.play_unchecked(next);
        Board { key: key.unwrap_or_else(|| position.zobrist_hash(EnPassantMode::Legal)), position }
    }

    fn rank_of(&self, next: Move) -> Option<i16> {
        Some(self.gain(next))
    }

    fn id_of(&self, next: Move) -> Option<u16> {
        Some(u16::from(next.from()?) * 64 + u16::from(next.to()))
    }

    fn noisy_moves(&self) -> impl Iterator<Item = Move> {
        let mut captures = self.position.capture_moves();
        captures.retain(|capture| self.gain(*capture) > 0);
        captures.sort_unstable_by_key(|&capture| -self.gain(capture));
        captures.into_iter()
    }
}
