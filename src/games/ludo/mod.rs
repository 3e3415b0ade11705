//! Ludo for three players with three tokens each.

#![expect(clippy::inline_always, reason = "a position stays in registers only without calls")]

mod error;
mod hand;
mod hints;
mod tree;

pub use error::LudoError;

use crate::search::random::{draw, pick};
use hand::{GOAL, Hand, Scores, TRACK, YARD};
use itertools::Itertools;
use std::fmt;

/// The tile on which each player's tokens enter the track.
const ENTRY: [i8; 3] = [0, 16, 32];

/// A position of three-player Ludo: a chance node before the roll, and the mover's turn after it.
///
/// Red, Green and Blue are players 0, 1 and 2. A token's progress is −1 in the yard, 0 to 49 on the
/// shared track, 50 and 51 on its home path, and 52 in the goal. A six brings a token out, the goal
/// takes an exact roll, and landing on opposing tokens sends them to their yard. There are no safe
/// tiles, blockades or extra turns. Whoever first has three tokens in the goal wins.
///
/// A payoff is [`Ludo::scores`] times [`Ludo::SCALE`]. A depth limit counts turns, not rolls.
///
/// ```
/// use lazymax::games::{Ludo, LudoMove};
/// use lazymax::search::{Limit, Prunable, guided_max_n};
///
/// let game = Ludo::new([[-1, -1, -1], [5, -1, -1], [-1, -1, -1]], 1, Some(6))?;
/// let Ok(best) = guided_max_n(&Limit::new(game, 3), &mut ());
/// let choice = best.choice.expect("Green has rolled");
/// assert_eq!(game.moves().nth(choice), Some(LudoMove::Yard));
/// assert_eq!(game.child(choice).tokens()[1], [5, 0, -1]);
/// # Ok::<(), lazymax::games::LudoError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ludo {
    /// The mover's first, and then in the order of play.
    hands: [Hand; 3],
    scores: Scores,
    mover: u8,
    /// 0 before the roll.
    roll: i8,
}

/// What a player does with a roll. It is displayed as the token's progress, `yard` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LudoMove {
    /// Moves the token that has this progress.
    Token(i32),
    /// Brings a token out.
    Yard,
    /// No token can move.
    Pass,
}

impl fmt::Display for LudoMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LudoMove::Token(progress) => progress.fmt(f),
            LudoMove::Yard => f.pad("yard"),
            LudoMove::Pass => f.pad("pass"),
        }
    }
}

impl Ludo {
    /// The players' names.
    pub const PLAYERS: [&str; 3] = ["Red", "Green", "Blue"];

    /// The most turns for which averages are whole numbers. A deeper search rounds its value down.
    pub const MAX_DEPTH: u32 = 18;

    /// One point in a payoff. Every roll in a search divides it by six.
    pub const SCALE: i64 = 6_i64.pow(Self::MAX_DEPTH);

    /// Every token is in its yard, and Red is to roll.
    #[must_use]
    pub fn start() -> Self {
        Ludo { hands: [Hand::new([YARD; 3]); 3], scores: Scores::default(), mover: 0, roll: 0 }
    }

    /// The position with this progress for each player's tokens, in any order.
    pub fn new(tokens: [[i32; 3]; 3], mover: usize, roll: Option<u32>) -> Result<Self, LudoError> {
        let hands = [checked_hand(tokens, 0)?, checked_hand(tokens, 1)?, checked_hand(tokens, 2)?];
        for players @ [a, b] in (0..3).array_combinations() {
            if let Some(tile) = tiles(tokens, a).find(|tile| tiles(tokens, b).contains(tile)) {
                return Err(LudoError::SharedTile { players, tile });
            }
            if hands[a].has_won() && hands[b].has_won() {
                return Err(LudoError::TwoWinners(players));
            }
        }
        let mover = u8::try_from(mover).ok().filter(|&m| m < 3).ok_or(LudoError::Mover(mover))?;
        let roll = roll.map_or(Ok(0), |roll| {
            i8::try_from(roll).ok().filter(|r| (1..=6).contains(r)).ok_or(LudoError::Roll(roll))
        })?;
        let scores = (0..3).fold(Scores::default(), |all, p| all.add(p, hands[p].score()));
        let hands = std::array::from_fn(|seat| hands[(usize::from(mover) + seat) % 3]);
        Ok(Ludo { hands, scores, mover, roll })
    }

    /// The hands of Red, Green and Blue.
    fn by_player(&self) -> [Hand; 3] {
        let [own, next, last] = self.hands;
        match self.mover {
            0 => [own, next, last],
            1 => [last, own, next],
            _ => [next, last, own],
        }
    }

    /// The progress of each player's tokens, the most advanced first.
    #[must_use]
    pub fn tokens(&self) -> [[i32; 3]; 3] {
        self.by_player().map(|hand| hand.tokens().map(i32::from))
    }

    /// The player who is to roll or to move.
    #[inline]
    #[must_use]
    pub fn mover(&self) -> usize {
        self.mover.into()
    }

    /// The mover's roll, once it is made. Child `n` of a position without one has roll `n + 1`.
    #[must_use]
    pub fn roll(&self) -> Option<u32> {
        (self.roll != 0).then_some(self.roll.cast_unsigned().into())
    }

    /// The player who has all three tokens in the goal.
    #[must_use]
    pub fn winner(&self) -> Option<usize> {
        self.by_player().iter().position(|hand| hand.has_won())
    }

    /// Each player's points. A token has none in the yard, 100 + 5 × progress on the track,
    /// 1000 + 10 × progress on the home path, and 2000 in the goal.
    #[inline]
    #[must_use]
    pub fn scores(&self) -> [i32; 3] {
        [0, 1, 2].map(|player| self.scores.of(player))
    }

    /// The move that leads to each child: one for each token that can move, the most advanced
    /// first. There is none before the roll or after the end.
    pub fn moves(&self) -> impl Iterator<Item = LudoMove> + use<> {
        let game = *self;
        let count = if self.roll == 0 || self.winner().is_some() { 0 } else { self.children() };
        (0..count).map(move |index| match game.token(index).map(|t| game.hand().progress(t)) {
            None => LudoMove::Pass,
            Some(YARD) => LudoMove::Yard,
            Some(progress) => LudoMove::Token(progress.into()),
        })
    }

    /// The tile, from 0 to 49, of a player's token with this progress, if that is on the track.
    #[must_use]
    pub fn tile(player: usize, progress: i32) -> Option<usize> {
        let progress = i8::try_from(progress).ok().filter(|p| (0..TRACK).contains(p))?;
        usize::try_from((ENTRY.get(player)? + progress) % TRACK).ok()
    }

    /// The roll, from 1 to 6, in this turn of the game with this seed. It is the same in every
    /// release.
    #[must_use]
    pub fn die(seed: u64, turn: u64) -> u32 {
        [1, 2, 3, 4, 5, 6][pick(draw(seed, turn), 6)]
    }
}

/// The hand of `player`, unless one of their tokens has a progress that does not exist.
fn checked_hand(tokens: [[i32; 3]; 3], player: usize) -> Result<Hand, LudoError> {
    let [a, b, c] = tokens[player].map(|progress| {
        let checked = i8::try_from(progress).ok().filter(|p| (YARD..=GOAL).contains(p));
        checked.ok_or(LudoError::Progress { player, progress })
    });
    Ok(Hand::new([a?, b?, c?]))
}

/// The tiles of the track on which `player` has a token.
fn tiles(tokens: [[i32; 3]; 3], player: usize) -> impl Iterator<Item = usize> {
    tokens[player].into_iter().filter_map(move |token| Ludo::tile(player, token))
}
