//! The games that are raced, and the terms of each.

use crate::games::{amazons::Amazons, ataxx::Ataxx, oware::Oware, ultimate::Ultimate};
use crate::{chess, othello};
use lazymax::search::engine::{Moves, Selective};
use lazymax::search::{Estimate, Tree};
use std::convert::Infallible;

pub trait Outside:
    Tree<Value = i16, Error = Infallible> + Moves<Move: Copy + Eq> + Estimate + Clone + 'static
{
    const NAME: &str;
    /// The depth of a race.
    const DEPTH: u8;
    /// The plies from one stage of the game to the next. A race has positions from four stages.
    const STAGE: usize;
    /// The peer's options in a match.
    const PEER: &str;
    /// The plies of quiescence that the peer is allowed.
    const NOISE: u8 = 0;
    /// The ways of selective search that the game supports. Only the two ranked games have any.
    const WAYS: &[Selective] = &[];

    fn start() -> Self;

    /// Whether there is a null move. The peer asks at every node, so it must be cheap.
    fn may_pass(&self) -> bool {
        false
    }
}

impl Outside for othello::Board {
    const NAME: &str = "othello";
    const DEPTH: u8 = 10;
    const STAGE: usize = 9;
    const PEER: &str = "aspiration";
    const WAYS: &[Selective] = &[Selective::Reductions];

    fn start() -> Self {
        Self::default()
    }
}

impl Outside for chess::Board {
    const NAME: &str = "chess";
    const DEPTH: u8 = 6;
    const STAGE: usize = 12;
    const PEER: &str = "ranked, pvs, null move, extension";
    const NOISE: u8 = 16;
    const WAYS: &[Selective] = Selective::ALL;

    fn start() -> Self {
        shakmaty::Chess::new().into()
    }

    fn may_pass(&self) -> bool {
        self.may_pass()
    }
}

impl Outside for Ataxx {
    const NAME: &str = "ataxx";
    const DEPTH: u8 = 6;
    const STAGE: usize = 8;
    const PEER: &str = "mtdf, countermoves, history";

    fn start() -> Self {
        Ataxx::START
    }
}

impl Outside for Ultimate {
    const NAME: &str = "ultimate";
    const DEPTH: u8 = 9;
    const STAGE: usize = 8;
    const PEER: &str = "mtdf, countermoves, history";

    fn start() -> Self {
        Ultimate::START
    }
}

impl Outside for Amazons {
    const NAME: &str = "amazons";
    const DEPTH: u8 = 4;
    const STAGE: usize = 4;
    const PEER: &str = "pvs, countermoves, history";

    fn start() -> Self {
        Amazons::START
    }
}

impl Outside for Oware {
    const NAME: &str = "oware";
    const DEPTH: u8 = 14;
    const STAGE: usize = 8;
    const PEER: &str = "mtdf, history";

    fn start() -> Self {
        Oware::START
    }
}
