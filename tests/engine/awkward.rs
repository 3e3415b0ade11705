//! Trees that are very wide, very deep, endless or faulty, and that tell the engine nothing.

use lazymax::games::Uniform;
use lazymax::search::engine::{Engine, Game, Halt, Outcome};
use lazymax::search::{Estimate, Node, Side, Tree, minimax};
use std::convert::Infallible;
use std::sync::atomic::AtomicBool;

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
    let Ok(best) = minimax(&tree, &mut ());
    assert_eq!((outcome.value, outcome.choice()), (best.value, best.choice));
}

#[test]
fn a_search_stopped_in_its_first_depth_offers_the_first_move() {
    let root = Bare(Uniform::new(u32::MAX, 1));
    let raised = AtomicBool::new(true);
    let Ok(outcome) = Engine::new().search(&root).interrupt(&raised).deepen(1);
    assert_eq!((outcome.stopped, outcome.depth, outcome.choice()), (true, Some(0), Some(0)));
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

/// So many forced moves, and then a choice between a win and a tree without end.
struct Chain(i64);

impl Tree for Chain {
    type Value = i64;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i64, impl Iterator<Item = Self>>, Infallible> {
        let (mover, children) = match self.0 {
            i64::MIN => return Ok(Node::Leaf(i64::MAX)),
            0 => (Side::Max, vec![-1, i64::MIN]),
            -1 => (Side::Max, vec![-1; 3]),
            left => (Side::Min, vec![left - 1]),
        };
        Ok(Node::Turn(mover, children.into_iter().map(Chain)))
    }
}

impl Estimate for Chain {
    fn estimate(&self) -> Result<i64, Infallible> {
        Ok(self.0 % 7)
    }
}

impl Game for Chain {}

/// The depth, the value, the length of the line, and whether the value is proven.
fn deepen_chain(limit: u32, stride: u32) -> (Option<u32>, i64, usize, bool) {
    let mut engine = Engine::new();
    let mut depths = Vec::new();
    let search = engine.search(&Chain(5000)).stride(stride);
    let Ok(last) = search.deepen_with(limit, |outcome| depths.extend(outcome.depth));
    assert!(last.counts.nodes < 100 * 5000, "{} nodes", last.counts.nodes);
    assert!(depths.is_sorted() && !last.stopped);
    assert!(stride > 1 || depths[..128].iter().copied().eq(1..=128));
    (last.depth, last.value, last.line.len(), last.proven)
}

fn check_deepened_chains() {
    assert_eq!(deepen_chain(u32::MAX, 1), (Some(5001), i64::MAX, 5001, true));
    assert_eq!(deepen_chain(3001, 1), (Some(3001), 1999 % 7, 3001, false));
    assert_eq!(deepen_chain(3001, 7), (Some(3001), 1999 % 7, 3001, false));
}

#[test]
fn deepening_a_long_chain_takes_few_passes_and_ends_where_it_is_proven() {
    std::thread::Builder::new()
        .stack_size(256 << 20)
        .spawn(check_deepened_chains)
        .unwrap()
        .join()
        .unwrap();
}

fn solve_corridor() -> Outcome<i32> {
    Engine::new().search(&Odd::Corridor(10_000)).solve().unwrap()
}

#[test]
fn ten_thousand_plies_take_linear_work() {
    let thread = std::thread::Builder::new().stack_size(256 << 20).spawn(solve_corridor).unwrap();
    let outcome = thread.join().unwrap();
    assert_eq!((outcome.value, outcome.line.len(), outcome.counts.nodes), (7, 10_000, 10_001));
}
