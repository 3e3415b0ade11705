//! What a search does not need is never generated.

use lazymax::games::Uniform;
use lazymax::search::{Counts, Node, Side, Tree, Window, alpha_beta, lazy_negamax};
use std::cell::Cell;
use std::convert::Infallible;

/// Any tree, counting the children that are generated.
struct Metered<'a, T>(T, &'a Cell<u64>);

impl<T: Tree> Tree for Metered<'_, T> {
    type Value = T::Value;
    type Error = T::Error;

    fn node(&self) -> Result<Node<T::Value, impl Iterator<Item = Self>>, T::Error> {
        Ok(self.0.node()?.map(|children| {
            children.map(|child| {
                self.1.set(self.1.get() + 1);
                Metered(child, self.1)
            })
        }))
    }
}

#[test]
fn only_the_children_that_are_entered_are_generated() {
    for seed in 0..50 {
        let made = Cell::new(0);
        let mut counts = Counts::default();
        let tree = Metered(Uniform::new(4, 5).seed(seed).range(0..=5), &made);
        let Ok(_) = lazy_negamax(&tree, Window::full(), &mut counts);
        assert!(counts.cutoffs > 0);
        assert_eq!(made.take(), counts.nodes - 1);
        let Ok(_) = alpha_beta(&tree, Window::full(), &mut ());
        assert_eq!(made.take(), counts.nodes - 1);
    }
}

#[derive(Clone, Copy)]
enum Mined {
    Leaf(i32),
    Inner(Side, &'static [Mined]),
    /// Panics when it is pulled from its parent.
    Mine,
}

fn assert_no_mine(child: &Mined) {
    assert!(!matches!(child, Mined::Mine), "a child was pulled");
}

impl Tree for Mined {
    type Value = i32;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(match *self {
            Mined::Leaf(value) => Node::Leaf(value),
            // A filter hides how many children are left, which tempts a search to look.
            Mined::Inner(side, children) => {
                Node::Turn(side, children.iter().copied().inspect(assert_no_mine).filter(|_| true))
            }
            Mined::Mine => unreachable!(),
        })
    }
}

#[test]
fn counting_a_cutoff_pulls_no_child() {
    use Mined::{Inner, Leaf, Mine};
    let tree = Inner(Side::Max, &[Leaf(3), Inner(Side::Min, &[Leaf(2), Mine])]);
    let mut counts = Counts::default();
    let Ok(best) = lazy_negamax(&tree, Window::full(), &mut counts);
    assert_eq!((best.value, counts.nodes, counts.cutoffs), (3, 4, 1));
}
