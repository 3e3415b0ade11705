//! A whole game: players take turns to pocket a coin from either end of a row.

use lazymax::search::engine::{Engine, Game, Halt};
use lazymax::search::{Node, Side, Tree};
use std::convert::Infallible;

#[derive(Clone, Copy)]
struct Coins<'a> {
    row: &'a [i16],
    mover: Side,
    /// How far the first player is ahead.
    lead: i16,
}

impl Tree for Coins<'_> {
    type Value = i16;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        let Coins { row, mover, lead } = *self;
        let take = move |(&coin, row)| Coins { row, mover: !mover, lead: lead + mover.view(coin) };
        Ok(match row.split_first().zip(row.split_last()) {
            Some((left, right)) => Node::Turn(mover, [left, right].into_iter().map(take)),
            None => Node::Leaf(lead),
        })
    }
}

impl Game for Coins<'_> {}

fn main() -> Result<(), Halt<Infallible>> {
    let start = Coins { row: &[8, 15, 3, 7], mover: Side::Max, lead: 0 };
    let outcome = Engine::new().search(&start).solve()?;
    let ends: Vec<_> = outcome.line.iter().map(|&end| ["left", "right"][end]).collect();
    println!("The first player wins by {}: {}.", outcome.value, ends.join(", "));
    assert_eq!((outcome.value, ends[0]), (11, "right"), "the greedy 8 would give away the 15");
    Ok(())
}

#[test]
fn runs() -> Result<(), Halt<Infallible>> {
    main()
}
