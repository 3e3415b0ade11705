//! The engine uses the whole stack of its thread, and no more.

use lazymax::search::engine::{Engine, Game, Halt};
use lazymax::search::{Node, Side, Tree};
use std::convert::Infallible;
use std::thread;

/// A game of so many plies, with one move at each.
struct Line(u32);

impl Tree for Line {
    type Value = i32;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(match self.0 {
            0 => Node::Leaf(7),
            plies => Node::Turn(Side::Max, [Line(plies - 1)].into_iter()),
        })
    }
}

impl Game for Line {}

fn value_on_stack(plies: u32, bytes: usize) -> Result<i32, Halt<Infallible>> {
    let search = move || Engine::new().search(&Line(plies)).value().map(|outcome| outcome.value);
    thread::Builder::new().stack_size(bytes).spawn(search).unwrap().join().unwrap()
}

#[test]
fn a_line_that_is_too_deep_for_a_small_stack_is_solved_on_a_large_one() {
    assert_eq!(value_on_stack(20_000, 512 << 10), Err(Halt::TooDeep));
    assert_eq!(value_on_stack(20_000, 512 << 20), Ok(7));
}
