//! The engine against minimax, on random graphs with transpositions and on awkward trees.

use lazymax::games::{ConnectFour, TicTacToe, Uniform};
use lazymax::search::engine::{Engine, Game, Halt, Outcome, Search};
use lazymax::search::{Estimate, Limit, Node, Side, Tree, minimax};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeSet;
use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

const INF: i64 = i64::MAX;

#[derive(Clone, Debug)]
struct Vertex {
    /// `None` is chance.
    mover: Option<Side>,
    /// The value of a leaf, and the estimate of any other.
    value: i64,
    rank: i16,
    free: bool,
    /// How far on each child lies. One past the end of the graph is left out.
    steps: Vec<usize>,
}

/// A graph, and which knowledge the engine gets of it.
#[derive(Clone, Debug)]
struct Graph {
    vertices: Vec<Vertex>,
    keys: bool,
    ranks: bool,
    /// How far the bounds lie from the true value, if there are any.
    slack: Option<i64>,
    candidates: bool,
    values: Vec<i64>,
}

#[derive(Clone, Copy)]
struct At<'a>(&'a Graph, usize);

impl At<'_> {
    fn vertex(&self) -> &Vertex {
        &self.0.vertices[self.1]
    }

    fn children(self) -> impl Iterator<Item = Self> {
        let targets = self.0.vertices[self.1].steps.iter().map(move |step| self.1 + step);
        targets.filter(|&at| at < self.0.vertices.len()).map(move |at| At(self.0, at))
    }
}

impl Tree for At<'_> {
    type Value = i64;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i64, impl Iterator<Item = Self>>, Infallible> {
        Ok(match self.vertex().mover {
            _ if self.children().next().is_none() => Node::Leaf(self.vertex().value),
            Some(mover) => Node::Turn(mover, self.children()),
            None => Node::Chance(self.children()),
        })
    }
}

impl Estimate for At<'_> {
    fn estimate(&self) -> Result<i64, Infallible> {
        Ok(self.vertex().value)
    }

    fn is_free(&self) -> bool {
        self.vertex().free
    }
}

impl Game for At<'_> {
    fn key(&self) -> Option<u64> {
        (self.0.keys && self.1 % 7 != 6).then_some(self.1 as u64)
    }

    fn rank(&self, child: &Self) -> Option<i16> {
        self.0.ranks.then_some(child.vertex().rank)
    }

    fn bounds(&self, depth: u32) -> (i64, i64) {
        let Some(slack) = self.0.slack.filter(|_| depth == u32::MAX) else { return (-INF, INF) };
        let (value, wobble) = (self.0.values[self.1], i64::from(self.vertex().rank.abs()));
        (value.saturating_sub(slack * wobble).max(-INF), value.saturating_add(slack))
    }

    fn candidates(&self, depth: u32) -> Option<impl Iterator<Item = Self>> {
        let values = &self.0.values;
        let kept = |child: &Self| child.1.is_multiple_of(2) || values[child.1] == values[self.1];
        (self.0.candidates && depth == u32::MAX).then(|| self.children().filter(kept))
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    let mover =
        prop_oneof![6 => Just(Some(Side::Max)), 6 => Just(Some(Side::Min)), 1 => Just(None)];
    // The last two do not fit a table entry.
    let rare = proptest::sample::select(vec![INF, -INF, 1 << 40, -i64::from(i32::MAX)]);
    let value = prop_oneof![10 => -3..=3_i64, 3 => -300..=300_i64, 1 => rare];
    let steps = prop_oneof![1 => Just(vec![]), 9 => vec(1..12_usize, 1..5)];
    let vertex = (mover, value, -2..=2_i16, proptest::bool::weighted(0.1), steps)
        .prop_map(|(mover, value, rank, free, steps)| Vertex { mover, value, rank, free, steps });
    let knowledge =
        (proptest::bool::weighted(0.8), any::<[bool; 2]>(), proptest::option::of(0..9_i64));
    (vec(vertex, 1..45), knowledge).prop_map(|(vertices, (keys, [ranks, candidates], slack))| {
        let mut graph = Graph { vertices, keys, ranks, slack, candidates, values: Vec::new() };
        graph.values = (0..graph.vertices.len()).map(|at| value_of(&At(&graph, at))).collect();
        graph
    })
}

fn value_of<T: Tree<Value = i64, Error = Infallible>>(tree: &T) -> i64 {
    let Ok(best) = minimax(tree, &mut ());
    best.value
}

#[derive(Clone, Copy, Debug)]
struct Options {
    table: usize,
    threads: usize,
    all_moves: bool,
    seed: Option<u64>,
}

impl Options {
    fn apply<G: Game + Sync>(self, search: Search<G>) -> Search<G> {
        let search = if self.all_moves { search.all_moves() } else { search };
        self.seed.into_iter().fold(search.threads(self.threads), Search::seed)
    }
}

fn options() -> impl Strategy<Value = Options> {
    let table = proptest::sample::select(vec![0, 1, 64, 200, 1 << 14]);
    (table, 1..4_usize, any::<bool>(), any::<Option<u64>>())
        .prop_map(|(table, threads, all_moves, seed)| Options { table, threads, all_moves, seed })
}

/// The value is minimax's, each move of the line keeps it, and the line goes on to the end.
fn check<T: Tree<Value = i64, Error = Infallible>>(tree: T, outcome: &Outcome<i64>, all: bool) {
    assert_eq!(outcome.value, value_of(&tree));
    if let (true, Ok(Node::Turn(_, children))) = (all, tree.node()) {
        assert_eq!(outcome.moves, children.map(|child| value_of(&child)).collect::<Vec<_>>());
    }
    let end = outcome.line.iter().fold(tree, |tree, &index| {
        let Ok(Node::Turn(_, mut children)) = tree.node() else { panic!("the line is too long") };
        let child = children.nth(index).expect("the move is legal");
        assert_eq!(value_of(&child), outcome.value);
        child
    });
    assert!(!matches!(end.node(), Ok(Node::Turn(..))), "the line is too short");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        cases: ProptestConfig::default().cases.max(400),
        ..ProptestConfig::default()
    })]

    #[test]
    fn solving_agrees_with_minimax(graph in graphs(), options in options()) {
        let mut engine = Engine::with_table(options.table).unwrap();
        for root in [2, 0, 1].map(|at| At(&graph, at % graph.vertices.len())) {
            let outcome = options.apply(engine.search(&root)).solve().unwrap();
            check(root, &outcome, options.all_moves);
            assert!(outcome.proven);
            engine.clear();
            assert_eq!(options.apply(engine.search(&root)).value().unwrap().value, outcome.value);
        }
    }

    #[test]
    fn each_depth_agrees_with_minimax_under_a_limit(graph in graphs(), options in options()) {
        let mut engine = Engine::with_table(options.table).unwrap();
        for root in [2, 0, 1].map(|at| At(&graph, at % graph.vertices.len())) {
            let Ok(last) = options.apply(engine.search(&root)).deepen_with(u32::MAX, |outcome| {
                check(Limit::new(root, outcome.depth.unwrap()), outcome, options.all_moves);
            });
            assert!(last.proven && !last.stopped);
            assert_eq!(last.value, value_of(&root));
            assert_eq!(engine.search(&root).value().unwrap().value, last.value);
        }
    }

    #[test]
    fn a_seed_picks_the_same_move_whatever_the_table(graph in graphs(), options in options()) {
        let (root, options) = (At(&graph, 0), Options { seed: Some(1), ..options });
        let plain = Options { table: 0, threads: 1, all_moves: false, ..options };
        let choices = [plain, options].map(|options| {
            let mut engine = Engine::with_table(options.table).unwrap();
            options.apply(engine.search(&root)).solve().unwrap().choice()
        });
        assert_eq!(choices[0], choices[1]);
    }
}

#[test]
fn seeds_reach_every_best_move_and_no_other() {
    let root: TicTacToe = "....X....".parse().unwrap();
    let pick = |seed| Engine::new().search(&root).seed(seed).solve().unwrap().line[0];
    assert_eq!((0..40).map(pick).collect::<BTreeSet<_>>(), BTreeSet::from([0, 2, 5, 7]));
    assert_eq!([0, 1, 2, 3].map(pick), [7, 5, 5, 0]);
}

#[test]
fn the_sooner_win_is_preferred() {
    // Cell 9 wins at once, and cell 4 wins later.
    let root: TicTacToe = "XOO.X....".parse().unwrap();
    let Ok(outcome) = Engine::new().search(&root).deepen(9);
    assert_eq!((outcome.value, outcome.line), (1, vec![4]));
    for seed in 0..10 {
        let Ok(outcome) = Engine::new().search(&root).all_moves().seed(seed).deepen(9);
        assert_eq!((outcome.moves[0], outcome.line), (1, vec![4]));
    }
}

#[test]
fn a_cleared_engine_repeats_itself_to_the_node() {
    let root: ConnectFour = "44".parse().unwrap();
    let mut engine = Engine::new();
    let run = |engine: &mut Engine<_>| engine.search(&root).deepen(10).unwrap().counts;
    let (first, warm) = (run(&mut engine), run(&mut engine));
    engine.clear();
    assert_eq!(run(&mut engine), first);
    assert!(warm.nodes < first.nodes);
}

#[test]
fn a_stopped_search_still_has_a_move() {
    let (root, raised) = (ConnectFour::new(), AtomicBool::new(true));
    let mut engine = Engine::new();
    assert_eq!(engine.search(&root).interrupt(&raised).solve(), Err(Halt::Stopped));
    assert_eq!(
        engine.search(&root).threads(2).time(Duration::from_millis(20)).value(),
        Err(Halt::Stopped)
    );
    for threads in [1, 3] {
        let mut depths = Vec::new();
        let search = engine.search(&root).threads(threads).time(Duration::from_millis(20));
        let Ok(outcome) = search.deepen_with(42, |finished| depths.push(finished.depth));
        assert!(outcome.stopped && outcome.choice().is_some());
        assert_eq!(depths.last(), Some(&outcome.depth));
    }
    let Ok(outcome) =
        Engine::new().search(&Bare(Uniform::new(u32::MAX, 1))).interrupt(&raised).deepen(1);
    assert_eq!((outcome.depth, outcome.choice()), (Some(0), Some(0)));
}

#[test]
fn progress_adds_up_to_the_count() {
    for threads in [1, 2] {
        let (root, progress) = (ConnectFour::new(), AtomicU64::new(0));
        let Ok(outcome) =
            Engine::new().search(&root).threads(threads).progress(&progress).deepen(9);
        assert_eq!(progress.load(Relaxed), outcome.counts.nodes);
    }
}

/// A tree of which the engine knows nothing more.
struct Bare(Uniform);

impl Tree for Bare {
    type Value = i64;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i64, impl Iterator<Item = Self>>, Infallible> {
        Ok(self.0.node()?.map(|children| children.map(Bare)))
    }
}

impl Estimate for Bare {
    fn estimate(&self) -> Result<i64, Infallible> {
        self.0.estimate()
    }
}

impl Game for Bare {}

#[test]
fn wide_nodes_are_searched_to_the_last_child() {
    let tree = Uniform::new(700, 2).range(0..=1_000_000);
    let Ok(outcome) = Engine::new().search(&Bare(tree)).deepen(2);
    check(tree, &outcome, false);
}

/// A tree that is neither `Send` nor `Copy`, and that may fail or never end.
#[derive(Clone)]
enum Odd {
    Leaf(i32),
    Unknown,
    Max(std::rc::Rc<[Odd]>),
    /// MIN chooses among this number and all below it.
    Countdown(i32),
    /// So many forced moves, and then a leaf.
    Corridor(u32),
}

impl Tree for Odd {
    type Value = i32;
    type Error = &'static str;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, &'static str> {
        let (mover, children): (_, Box<dyn Iterator<Item = Odd>>) = match *self {
            Odd::Leaf(value) => return Ok(Node::Leaf(value)),
            Odd::Corridor(0) => return Ok(Node::Leaf(7)),
            Odd::Unknown => return Err("unknown leaf"),
            Odd::Max(ref children) => (Side::Max, Box::new(children.iter().cloned())),
            Odd::Countdown(from) => {
                let pulled = (0..).inspect(|&step| assert!(step <= 4, "pulled past the cutoff"));
                (Side::Min, Box::new(pulled.map(move |step| Odd::Leaf(from - step))))
            }
            Odd::Corridor(left) => (Side::Min, Box::new([Odd::Corridor(left - 1)].into_iter())),
        };
        Ok(Node::Turn(mover, children))
    }
}

impl Estimate for Odd {
    fn estimate(&self) -> Result<i32, &'static str> {
        Err("no estimate")
    }
}

impl Game for Odd {}

#[test]
fn without_knowledge_children_are_pulled_only_when_needed() {
    let root = Odd::Max([Odd::Leaf(5), Odd::Countdown(9)].into());
    let Outcome { value, line, counts, .. } = Engine::new().search(&root).solve().unwrap();
    assert_eq!((value, line), (5, vec![0]));
    assert_eq!((counts.nodes, counts.leaves, counts.cutoffs), (8, 6, 1));
}

#[test]
fn errors_reach_the_caller() {
    let root = Odd::Max([Odd::Corridor(1), Odd::Unknown].into());
    assert_eq!(Engine::new().search(&root).solve(), Err(Halt::Failed("unknown leaf")));
    assert_eq!(Engine::new().search(&root).deepen(3), Err("no estimate"));
}

#[test]
fn a_turn_without_moves_is_lost() {
    let outcome = Engine::new().search(&Odd::Max([].into())).seed(1).solve().unwrap();
    assert_eq!((outcome.value, outcome.choice()), (-i32::MAX, None));
}

#[test]
fn ten_thousand_plies_take_linear_work() {
    let solve = || Engine::new().search(&Odd::Corridor(10_000)).solve().unwrap();
    let thread = std::thread::Builder::new().stack_size(256 << 20).spawn(solve).unwrap();
    let outcome = thread.join().unwrap();
    assert_eq!((outcome.value, outcome.line.len(), outcome.counts.nodes), (7, 10_000, 10_001));
}
