//! One player's tokens, and how they move with nobody else on the board.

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
#[inline]
pub(super) fn worth(progress: i8) -> i32 {
    static WORTH: [i16; 256] = {
        let (mut table, mut progress) = ([0; 256], 0);
        while progress <= GOAL {
            table[progress.cast_unsigned() as usize] = match progress {
                ..TRACK => 100 + 5 * progress as i16,
                TRACK..GOAL => 1000 + 10 * progress as i16,
                GOAL.. => 2000,
            };
            progress += 1;
        }
        table
    };
    WORTH[usize::from(progress.cast_unsigned())].into()
}

/// Where a roll takes a token that can use it.
#[inline]
pub(super) fn step(progress: i8, roll: i8) -> i8 {
    if progress == YARD { 0 } else { progress + roll }
}

/// What a roll adds to the worth of a token that can use it.
#[inline]
pub(super) fn gain(progress: i8, roll: i8) -> i32 {
    worth(step(progress, roll)) - worth(progress)
}

/// The progress of three tokens, the most advanced first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub(super) struct Hand([i8; 3]);

impl Hand {
    #[inline]
    pub(super) fn new([a, b, c]: [i8; 3]) -> Self {
        let (high, low) = (a.max(b), a.min(b));
        Hand([high.max(c), c.clamp(low, high), low.min(c)])
    }

    #[inline]
    pub(super) fn tokens(self) -> [i8; 3] {
        self.0
    }

    #[inline]
    pub(super) fn score(self) -> i32 {
        self.0.into_iter().map(worth).sum()
    }

    #[inline]
    pub(super) fn has_won(self) -> bool {
        self.0[2] == GOAL
    }

    /// The tokens that can use a roll. Those before them would overshoot, and those after them
    /// wait for a six.
    #[inline]
    pub(super) fn movable(self, roll: i8) -> Range<usize> {
        let beyond = |progress| self.0.into_iter().filter(|&token| token > progress).count();
        beyond(GOAL - roll)..if roll == SIX { 3 } else { beyond(YARD) }
    }

    /// The hand once a token has used a roll.
    #[inline]
    pub(super) fn advance(self, token: usize, roll: i8) -> Self {
        let moved = |i| if i == token { step(self.0[i], roll) } else { self.0[i] };
        Hand::new(std::array::from_fn(moved))
    }

    /// The hand once its tokens with this progress are captured.
    #[inline]
    pub(super) fn lose(self, progress: i8) -> Self {
        Hand::new(self.0.map(|token| if token == progress { YARD } else { token }))
    }
}
