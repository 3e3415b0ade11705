//! One player's tokens, and how they move with nobody else on the board.

use std::fmt;
use std::ops::Range;

/// The progress of a token in the yard.
pub(super) const YARD: i8 = -1;
/// The tiles of the shared track, and so the first progress on the home path.
pub(super) const TRACK: i8 = 50;
/// The progress of a token in the goal.
pub(super) const GOAL: i8 = 52;
/// The highest roll, and the one that brings a token out.
pub(super) const SIX: i8 = 6;

/// What a token with this progress adds to its player's score.
pub(super) const fn points(progress: i8) -> i16 {
    match progress {
        ..=YARD => 0,
        0..TRACK => 100 + 5 * progress as i16,
        TRACK..GOAL => 1000 + 10 * progress as i16,
        GOAL.. => 2000,
    }
}

/// Where a roll takes a token that can use it.
#[inline]
pub(super) const fn step(progress: i8, roll: i8) -> i8 {
    if progress == YARD { 0 } else { progress + roll }
}

/// What a roll adds to the points of a token. It is 0 only if the token cannot use the roll.
#[inline]
pub(super) fn gain(progress: i8, roll: i8) -> i16 {
    static GAIN: [[i16; 8]; 256] = {
        let mut table = [[0; 8]; 256];
        let mut from = YARD;
        while from < GOAL {
            let mut roll = if from == YARD { SIX } else { 1 };
            while roll <= SIX && from + roll <= GOAL {
                table[table_index(from)][table_index(roll)] =
                    points(step(from, roll)) - points(from);
                roll += 1;
            }
            from += 1;
        }
        table
    };
    GAIN[table_index(progress)][table_index(roll) % 8]
}

/// The rolls that a token with this progress can use, as bits 0 to 5.
#[inline]
fn usable_rolls(progress: i8) -> u8 {
    static USABLE_ROLLS: [u8; 256] = {
        let mut table = [0; 256];
        table[table_index(YARD)] = 1 << 5;
        let mut from = 0;
        while from < GOAL {
            let highest = if GOAL - from < SIX { GOAL - from } else { SIX };
            table[table_index(from)] = (1 << highest) - 1;
            from += 1;
        }
        table
    };
    USABLE_ROLLS[table_index(progress)]
}

/// An index into a table of 256, which needs no bounds check.
#[inline]
pub(super) const fn table_index(number: i8) -> usize {
    number.cast_unsigned() as usize
}

/// The lowest bit of each token's byte in a [`Hand`], and the highest.
const EACH_TOKEN: u32 = 0x01_01_01;
const SIGNS: u32 = 0x80_80_80;

/// The progress of three tokens, the most advanced first. They are the bytes of one word, so that
/// a hand stays in a register.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Hand(u32);

impl Hand {
    #[inline]
    pub(super) fn new([a, b, c]: [i8; 3]) -> Self {
        let high = a.max(b);
        let low = a.min(b);
        let sorted = [high.max(c), high.min(c).max(low), low.min(c), 0];
        Hand(u32::from_le_bytes(sorted.map(i8::cast_unsigned)))
    }

    #[inline]
    pub(super) fn progress(self, token: usize) -> i8 {
        (self.0 >> (8 * token)).to_le_bytes()[0].cast_signed()
    }

    #[inline]
    pub(super) fn tokens(self) -> [i8; 3] {
        [self.progress(0), self.progress(1), self.progress(2)]
    }

    pub(super) fn score(self) -> i16 {
        self.tokens().into_iter().map(points).sum()
    }

    pub(super) fn has_won(self) -> bool {
        self.progress(2) == GOAL
    }

    #[inline]
    pub(super) fn has(self, progress: i8) -> bool {
        // Subtracting 1 from each byte of the difference borrows only where a byte is 0.
        let difference = self.0 ^ (u32::from(progress.cast_unsigned()) * EACH_TOKEN);
        difference.wrapping_sub(EACH_TOKEN) & !difference & SIGNS != 0
    }

    /// The tokens that can use a roll. Those before them would overshoot, and those after them
    /// wait for a six.
    #[inline]
    pub(super) fn movable(self, roll: i8) -> Range<usize> {
        let first = self.count_beyond(GOAL - roll);
        let end = if roll == SIX { 3 } else { self.count_beyond(YARD) };
        first..end
    }

    /// Token `index` of the [movable](Hand::movable) ones, if there are so many.
    #[inline]
    pub(super) fn nth_movable(self, roll: i8, index: usize) -> Option<usize> {
        let token = self.count_beyond(GOAL - roll) + index;
        (token < 3 && gain(self.progress(token), roll) > 0).then_some(token)
    }

    /// How many tokens have more than this progress.
    #[inline]
    fn count_beyond(self, progress: i8) -> usize {
        // Each byte is raised by 128, and keeps that bit only if it is beyond `progress`.
        let least = u32::from((progress + 1).cast_unsigned());
        let beyond = ((self.0 ^ SIGNS) - least * EACH_TOKEN) & SIGNS;
        // The product adds up the three bits in its third byte.
        ((beyond >> 7).wrapping_mul(EACH_TOKEN) >> 16 & 3) as usize
    }

    /// The rolls that no token can use, as bits 0 to 5.
    #[inline]
    pub(super) fn passes(self) -> u8 {
        let [a, b, c] = self.tokens().map(usable_rolls);
        !(a | b | c) & 0b11_1111
    }

    /// The first token that gains most from a roll, and its gain, which is 0 if none can move.
    #[inline]
    pub(super) fn greediest(self, roll: i8) -> (usize, i16) {
        let [a, b, c] = self.tokens().map(|progress| gain(progress, roll));
        let most = a.max(b).max(c);
        (usize::from(a < most) + usize::from(a.max(b) < most), most)
    }

    /// The hand once a token has used a roll.
    #[inline]
    pub(super) fn advance(self, token: usize, roll: i8) -> Self {
        let from = self.progress(token);
        let change = u32::from((from ^ step(from, roll)).cast_unsigned()) << (8 * token);
        Hand::new(Hand(self.0 ^ change).tokens())
    }

    /// The hand once its tokens with this progress are captured, and the points that it loses.
    pub(super) fn lose(self, progress: i8) -> (Self, i16) {
        let lost = self.tokens().map(|token| i16::from(token == progress)).iter().sum::<i16>();
        let left = self.tokens().map(|token| if token == progress { YARD } else { token });
        (Hand::new(left), lost * points(progress))
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tokens().fmt(f)
    }
}

/// The three players' scores, in 16 bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Scores(i64);

impl Scores {
    #[inline]
    pub(super) fn of(self, player: usize) -> i32 {
        (self.0 >> (16 * player) & 0xFFFF) as i32
    }

    /// Whether anyone has three tokens in the goal. Adding 0x8000 minus the winning score to each
    /// field sets the field's top bit only for a winner.
    #[inline]
    pub(super) fn have_winner(self) -> bool {
        const EACH: i64 = 0x1_0001_0001;
        (self.0 + (0x8000 - 3 * i64::from(points(GOAL))) * EACH) & (0x8000 * EACH) != 0
    }

    #[inline]
    pub(super) fn add(self, player: usize, change: i16) -> Self {
        Scores(self.0 + (i64::from(change) << (16 * player)))
    }
}
