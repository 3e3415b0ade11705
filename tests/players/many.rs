//! Any number of players, with a payoff type of the game's own.

use crate::sample::config;
use lazymax::search::{Node, Payoff, Tree, Value, max_n, pruned_max_n};
use proptest::prelude::*;
use std::convert::Infallible;

/// One share, which five averages of up to three outcomes still divide exactly.
const SHARE: u32 = 6_u32.pow(5);

#[derive(Clone, Debug, PartialEq)]
struct Shares(Vec<u32>);

impl Value for Shares {
    type Player = usize;
    type Weight = ();

    fn even_odds() {}

    fn mean(outcomes: impl Iterator<Item = ((), Self)>) -> Self {
        let all: Vec<_> = outcomes.map(|((), shares)| shares.0).collect();
        let count = u32::try_from(all.len()).unwrap();
        Shares((0..all[0].len()).map(|p| all.iter().map(|one| one[p] / count).sum()).collect())
    }
}

impl Payoff for Shares {
    type Entry = u32;

    fn entries(&self) -> &[u32] {
        &self.0
    }

    fn add_entries(left: &u32, right: &u32) -> u32 {
        left + right
    }
}

/// A leaf, or the children of a player or of chance.
#[derive(Clone, Debug)]
enum Game {
    Over(Shares),
    Inner(Option<usize>, Vec<Game>),
}

impl Tree for &Game {
    type Value = Shares;
    type Error = Infallible;

    fn node(&self) -> Result<Node<Shares, impl Iterator<Item = Self>>, Infallible> {
        Ok(match self {
            Game::Over(shares) => Node::Leaf(shares.clone()),
            Game::Inner(Some(player), children) => Node::Turn(*player, children.iter()),
            Game::Inner(None, children) => Node::Chance(children.iter()),
        })
    }
}

/// Max-n by its definition, with none of the library's code.
fn solve(game: &Game) -> (Shares, Option<usize>) {
    let (mover, children) = match game {
        Game::Over(shares) => return (shares.clone(), None),
        Game::Inner(mover, children) => (*mover, children),
    };
    let values: Vec<_> = children.iter().map(|child| solve(child).0).collect();
    let Some(mover) = mover else {
        return (Shares::mean(values.into_iter().map(|value| ((), value))), None);
    };
    let most = values.iter().map(|value| value.0[mover]).max().unwrap();
    let first = values.iter().position(|value| value.0[mover] == most).unwrap();
    (values[first].clone(), Some(first))
}

fn shares_owned(owners: [usize; 3], player: usize) -> u32 {
    owners.iter().map(|&o| SHARE * u32::from(o == player)).sum()
}

/// Games of one to seven players, whose leaves deal out three shares.
fn games() -> impl Strategy<Value = Game> {
    (1..=7_usize).prop_flat_map(|players| {
        let leaves = prop::array::uniform3(0..players).prop_map(move |owners| {
            Game::Over(Shares((0..players).map(|player| shares_owned(owners, player)).collect()))
        });
        leaves.prop_recursive(5, 1000, 2, move |child| {
            (prop::option::weighted(0.85, 0..players), prop::collection::vec(child, 1..=3))
                .prop_map(|(mover, children)| Game::Inner(mover, children))
        })
    })
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn both_searches_keep_to_the_definition(game in games()) {
        for Ok(best) in [max_n(&&game, &mut ()), pruned_max_n(&&game, &(3 * SHARE), &mut ())] {
            prop_assert_eq!((best.value, best.choice), solve(&game));
        }
    }
}
