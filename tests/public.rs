//! `Float`, `star1`, `pvs` and `mtdf` against `minimax`, and the soonest win at tic-tac-toe.

use itertools::{Itertools, iproduct};
use lazymax::games::{ConnectFour, TicTacToe};
use lazymax::search::engine::{Compact, Engine, Game};
use lazymax::search::{
    Best, Counts, Cut, Estimate, Float, Limit, Node, Score, Side, Tree, Value, Window,
    lazy_negamax, minimax, mtdf, pvs, star1,
};
use std::collections::HashMap;
use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};

fn draw(seed: u64, salt: u64, count: usize) -> usize {
    let mut hasher = DefaultHasher::new();
    (seed, salt).hash(&mut hasher);
    usize::try_from(hasher.finish() % count as u64).unwrap()
}

/// A seeded tree of uneven shape, with chance and repeated turns. `leaves` is in order.
#[derive(Clone, Copy)]
struct Random<'a, S> {
    seed: u64,
    plies: u32,
    weight: u32,
    leaves: &'a [S],
}

impl<'a, S: Copy> Random<'a, S> {
    fn many(leaves: &'a [S]) -> impl Iterator<Item = Self> {
        (0..400).map(move |seed| Random { seed, plies: 5, weight: 1, leaves })
    }

    fn pick(&self, salt: u64) -> S {
        self.leaves[draw(self.seed, salt, self.leaves.len())]
    }
}

impl<S: Score<Weight = u32> + Copy> Tree for Random<'_, S> {
    type Value = S;
    type Error = Infallible;

    fn node(&self) -> Result<Node<S, impl Iterator<Item = Self>>, Infallible> {
        let children = (0..=draw(self.seed, 0, 4) as u64).map(|index| {
            let seed = draw(self.seed, 10 + index, usize::MAX) as u64;
            // The first outcome is never impossible.
            let weight =
                [1, 1, 2, 3, 7, u32::MAX, 0][draw(seed, 1, if index == 0 { 6 } else { 7 })];
            Random { seed, plies: self.plies - 1, weight, ..*self }
        });
        Ok(match if self.plies == 0 { 0 } else { draw(self.seed, 2, 10) } {
            0 => Node::Leaf(self.pick(3)),
            1..=3 => Node::Turn(Side::Max, children),
            4..=6 => Node::Turn(Side::Min, children),
            _ => Node::Chance(children),
        })
    }

    fn weight(&self) -> u32 {
        self.weight
    }
}

impl<S: Score<Weight = u32> + Copy> Estimate for Random<'_, S> {
    fn estimate(&self) -> Result<S, Infallible> {
        Ok(self.pick(4))
    }
}

impl Game for Random<'_, Float> {
    fn key(&self) -> Option<u64> {
        Some(self.seed)
    }

    fn bounds(&self, _: u32) -> (Float, Float) {
        (self.leaves[0], self.leaves[self.leaves.len() - 1])
    }
}

fn value_of<T: Tree<Value: Score, Error = Infallible>>(tree: &T) -> T::Value {
    minimax(tree, &mut ()).unwrap().value
}

fn children<T: Tree<Error = Infallible>>(tree: &T) -> Vec<T> {
    match tree.node() {
        Ok(Node::Turn(_, children)) => children.collect(),
        _ => Vec::new(),
    }
}

/// Holds `search` to minimax's value and a best move, and to failing soft in a narrower window.
fn check<S: Score<Weight = u32> + Copy + Debug>(
    leaves: &[S],
    takes_first: bool,
    search: impl Fn(&Random<S>, Window<S>) -> Result<Best<S>, Infallible>,
) {
    for (tree, cut) in iproduct!(Random::many(leaves), [Cut::Equal, Cut::Strict]) {
        let case = (tree.seed, cut, leaves);
        let Ok(truth) = minimax(&tree, &mut ());
        let Ok(best) = search(&tree, Window::full().with_cut(cut));
        assert_eq!(best.value, truth.value, "{case:?}");
        let chosen = best.choice.map(|index| value_of(&children(&tree)[index]));
        assert_eq!(chosen, truth.choice.map(|_| truth.value), "{case:?}");
        assert!(!takes_first || best == truth, "{case:?}");

        let a = tree.pick(5).min(tree.pick(6));
        let b = tree.pick(5).max(tree.pick(6));
        if let Some(window) = Window::new(a, b) {
            let Ok(soft) = search(&tree, window.with_cut(cut));
            assert!((truth.value.min(b)..=truth.value.max(a)).contains(&soft.value), "{case:?}");
        }
    }
}

fn floats() -> [Vec<Float>; 4] {
    let tiny = f32::from_bits(1);
    let most = f32::MAX;
    let infinity = f32::INFINITY;
    [
        (-100..=100_i8).map(|number| f32::from(number) / 70.0).collect(),
        vec![0.1, 0.1_f32.next_up(), 0.1_f32.next_up().next_up()],
        vec![-most, -1e20, -0.3, -tiny, 0.0, tiny, 1.0, 1e20, most],
        vec![-infinity, -2.5, -0.1, -0.0, 0.1, 0.7, 3.0, infinity],
    ]
    .map(|numbers| numbers.into_iter().map(Float::new).collect())
}

/// Runs `$work` on sets of leaves of several types.
macro_rules! for_all_leaves {
    ($leaves:ident => $work:expr) => {
        for $leaves in [vec![4], (-3..=3).collect(), (0..=9).collect(), (-99..=-1).collect_vec()] {
            $work;
        }
        let $leaves = [-i8::MAX, -2, 0, 1, 100, i8::MAX];
        $work;
        let $leaves = [-i64::MAX, 1 - i64::MAX, -1, 0, (1 << 60) + 1, i64::MAX - 1, i64::MAX];
        $work;
        for $leaves in floats() {
            $work;
        }
    };
}

#[test]
fn pvs_agrees_with_minimax() {
    for_all_leaves!(leaves => check(&leaves, true, |tree, window| pvs(tree, window, &mut ())));
}

#[test]
fn mtdf_agrees_with_minimax_from_any_guess() {
    for_all_leaves!(leaves => check(&leaves, false, |tree, window| {
        mtdf(tree, tree.pick(7), window, &mut ())
    }));
}

#[test]
fn star1_agrees_with_minimax() {
    for_all_leaves!(leaves => check(&leaves, true, |tree, window| {
        star1(tree, leaves[0]..=leaves[leaves.len() - 1], window, &mut ())
    }));
}

#[test]
fn star1_reads_fewer_leaves_than_alpha_beta() {
    let leaves = (-99..=99).collect_vec();
    let mut plain = Counts::default();
    let mut pruned = Counts::default();
    for tree in Random::many(&leaves) {
        let Ok(_) = lazy_negamax(&tree, Window::full(), &mut plain);
        let Ok(_) = star1(&tree, -99..=99, Window::full(), &mut pruned);
    }
    assert!(pruned.leaves * 10 < plain.leaves * 9, "{pruned:?} against {plain:?}");
}

#[test]
fn floats_keep_their_order_and_sign_as_integers() {
    let all = floats().concat();
    for (a, b) in iproduct!(&all, &all) {
        assert_eq!(a.get().partial_cmp(&b.get()), Some(a.cmp(b)));
        assert_eq!(a.to_i32().cmp(&b.to_i32()), a.cmp(b));
    }
    for float in all {
        let number = float.to_i32().unwrap();
        assert_eq!((Float::from_i32(number), Float::new(float.get())), (Some(float), float));
        assert_eq!(Float::from_i32(-number), Some(Float::new(-float.get())));
        assert_eq!(float.negate(), Float::new(-float.get()));
    }
    let beyond = Float::infinity().to_i32().unwrap() + 1;
    assert_eq!([beyond, -beyond, i32::MAX, i32::MIN].map(Float::from_i32), [None; 4]);
}

fn float_mean(outcomes: &[(u32, Float)]) -> Float {
    Float::mean(outcomes.iter().copied())
}

#[test]
fn a_float_is_never_nan_or_minus_zero() {
    let zero = Float::default();
    let win = Float::infinity();
    let most = Float::new(f32::MAX);
    assert_eq!([f32::NAN, -f32::NAN, -0.0].map(Float::new), [zero; 3]);
    assert_eq!(format!("{} {:.2} {win:?}", zero.negate(), Float::new(0.5)), "0 0.50 inf");
    assert_eq!(
        [float_mean(&[]), float_mean(&[(0, win)]), float_mean(&[(1, win), (1, win.negate())])],
        [zero; 3]
    );
    assert_eq!([float_mean(&[(0, win), (1, most)]), float_mean(&[(u32::MAX, most); 3])], [most; 2]);
    assert_eq!(float_mean(&[(1, win), (2, win)]), win);
    assert_eq!(float_mean(&[(3, win), (1, win.negate())]), Float::new(2.0_f32.powi(127)));
}

#[test]
fn the_fold_and_the_engine_agree_with_minimax_on_floats() {
    for leaves in floats() {
        check(&leaves, true, |tree, window| lazy_negamax(tree, window, &mut ()));
        let mut engine = Engine::with_table(1 << 20).unwrap();
        for tree in Random::many(&leaves) {
            let solved = engine.search(&tree).all_moves().solve().unwrap();
            assert_eq!(solved.value, value_of(&tree));
            assert_eq!(solved.moves, children(&tree).iter().map(value_of).collect_vec());
            assert!(solved.choice().is_none_or(|index| solved.moves[index] == solved.value));
            for depth in [2, 4, 5] {
                let Ok(guess) = engine.search(&tree).deepen(depth);
                assert_eq!(guess.value, value_of(&Limit::new(tree, depth)));
            }
        }
    }
}

/// A game with its values converted. It has bounds if the flag is set.
struct Scaled<G, S>(G, fn(i32) -> S, bool);

impl<G: Tree<Value = i32, Error = Infallible>, S: Score> Tree for Scaled<G, S> {
    type Value = S;
    type Error = Infallible;

    fn node(&self) -> Result<Node<S, impl Iterator<Item = Self>>, Infallible> {
        Ok(match self.0.node()? {
            Node::Leaf(value) => Node::Leaf(self.1(value)),
            Node::Turn(mover, children) => {
                Node::Turn(mover, children.map(|game| Scaled(game, self.1, self.2)))
            }
            _ => unreachable!("the game has no chance"),
        })
    }
}

impl<S: Score> Estimate for Scaled<ConnectFour, S> {
    fn estimate(&self) -> Result<S, Infallible> {
        self.0.estimate().map(self.1)
    }
}

impl<S: Compact> Game for Scaled<ConnectFour, S> {
    fn key(&self) -> Option<u64> {
        self.0.key()
    }

    fn rank(&self, child: &Self) -> Option<i16> {
        self.0.rank(&child.0)
    }

    fn bounds(&self, depth: u32) -> (S, S) {
        let (least, most) = self.0.bounds(depth);
        if self.2 { (self.1(least), self.1(most)) } else { (S::infinity().negate(), S::infinity()) }
    }
}

fn scaled_position<S>(convert: fn(i32) -> S, moves: &str, bounded: bool) -> Scaled<ConnectFour, S> {
    Scaled(moves.parse::<ConnectFour>().unwrap(), convert, bounded)
}

#[test]
fn floats_cost_the_engine_few_more_nodes_than_integers() {
    fn nodes<S: Compact>(convert: fn(i32) -> S) -> [u64; 2] {
        let deepened = ["", "44", "4453", "3525", "1267"].map(|moves| {
            Engine::new()
                .search(&scaled_position(convert, moves, false))
                .deepen(9)
                .unwrap()
                .counts
                .nodes
        });
        let solved =
            ["1111112222223333335444", "5554224333234511764415115", "52753311433677442422121"].map(
                |moves| {
                    Engine::new()
                        .search(&scaled_position(convert, moves, true))
                        .solve()
                        .unwrap()
                        .counts
                        .nodes
                },
            );
        [deepened.iter().sum(), solved.iter().sum()]
    }
    let whole = nodes(|value| value);
    #[expect(clippy::cast_precision_loss)]
    let float = nodes(|value| Float::new(value as f32 / 1000.0));
    println!("{float:?} against {whole:?}");
    assert!(float[0] < 2 * whole[0] && float[1] < 2 * whole[1], "{float:?} against {whole:?}");
}

/// The value of each position from `position` on. A win is worth 10, less the plies that it takes.
fn timed(position: TicTacToe, known: &mut HashMap<TicTacToe, i32>) -> i32 {
    if let Some(&value) = known.get(&position) {
        return value;
    }
    let mover = position.mover();
    let values = children(&position).into_iter().map(|child| mover.view(timed(child, known)));
    let value = match values.max() {
        Some(best) => mover.view(best - best.signum()),
        None => 10 * value_of(&position),
    };
    known.insert(position, value);
    value
}

#[test]
fn solve_takes_the_soonest_win_in_every_position_of_tic_tac_toe() {
    let mut known = HashMap::new();
    timed(TicTacToe::new(), &mut known);
    assert_eq!(known.len(), 5478);
    let mut warm = Engine::new();
    for &root in known.keys().sorted_by_key(ToString::to_string) {
        for engine in [&mut Engine::with_table(1 << 16).unwrap(), &mut warm] {
            let solved = engine.search(&root).solve().unwrap();
            assert_eq!(solved.value, known[&root].signum(), "{root}");
            let end = solved.line.iter().fold(root, |position, &index| {
                let child = children(&position)[index];
                let mover = position.mover();
                let before = known[&position];
                let after = known[&child];
                assert_eq!(after.signum(), before.signum(), "{root} at {position}");
                if mover.view(before) > 0 {
                    assert_eq!(after, before + before.signum(), "{root} at {position}");
                }
                child
            });
            assert_eq!(end.moves().len(), 0, "{root}");
        }
    }
}

#[test]
fn the_order_of_moves_changes_no_value_of_tic_tac_toe_at_any_depth() {
    let mut known = HashMap::new();
    let mut engine = Engine::new();
    timed(TicTacToe::new(), &mut known);
    for (&root, depth) in iproduct!(known.keys().sorted_by_key(ToString::to_string), 1..=5) {
        let Ok(guess) = engine.search(&root).deepen(depth);
        assert_eq!(guess.value, value_of(&Limit::new(root, depth)), "{root} at depth {depth}");
    }
}
