//! Faults in a game whose moves are indexes.

use crate::broken;
use lazymax::search::engine::Game;
use lazymax::search::promises::{Broken, Promise, Step, check};
use lazymax::search::{Estimate, Node, Side, Tree};
use std::cell::Cell;
use std::convert::Infallible;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    KeyWithoutMover,
    KeyWithoutScore,
    BoundsWrongAtTheEnd,
    BoundsForgetTheEstimate,
    BoundsReversed,
    CandidatesMissTheBest,
    CandidateIsNoChild,
    CandidatesSeemForced,
    IdTooLarge,
    LeafIsMin,
    EstimateIsMin,
    NullMoveKeepsMover,
    RepetitionVaries,
    RepetitionWithoutKey,
    OrderChanges,
    ChildrenChange,
}

thread_local! {
    static CALLS: Cell<u32> = const { Cell::new(0) };
}

/// Players take one to three sticks, and whoever takes the last one wins. The estimate is MAX's lead
/// in sticks taken, up to 5.
#[derive(Clone, Copy)]
struct Sticks {
    left: u32,
    mover: Side,
    lead: i32,
    fault: Fault,
}

const WIN: i32 = 100;

impl Sticks {
    fn new(fault: Fault) -> Self {
        Sticks { left: 150, mover: Side::Max, lead: 0, fault }
    }

    fn take(&self, count: u32) -> Self {
        let lead = (self.lead + self.mover.view(count.cast_signed())).clamp(-5, 5);
        Sticks { left: self.left - count, mover: !self.mover, lead, ..*self }
    }

    fn after(self, line: &[Step]) -> Self {
        line.iter().fold(self, |sticks, step| match step {
            Step::Move(index) => sticks.take(u32::try_from(*index).unwrap() + 1),
            _ => Sticks { mover: !sticks.mover, ..sticks },
        })
    }
}

impl Tree for Sticks {
    type Value = i32;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        let mut takes: Vec<_> = (1..=self.left.min(3)).collect();
        let is_third_call = CALLS.replace(CALLS.get() + 1).is_multiple_of(3);
        match self.fault {
            Fault::OrderChanges if is_third_call => takes.reverse(),
            Fault::ChildrenChange if is_third_call && self.left > 50 => takes.truncate(2),
            _ => {}
        }
        Ok(match self.left {
            0 if self.fault == Fault::LeafIsMin && self.mover == Side::Max => Node::Leaf(i32::MIN),
            0 => Node::Leaf(self.mover.view(-WIN)),
            _ => Node::Turn(self.mover, takes.into_iter().map(|count| self.take(count))),
        })
    }
}

impl Estimate for Sticks {
    fn estimate(&self) -> Result<i32, Infallible> {
        assert!(self.left > 0, "a leaf has no estimate");
        Ok(if self.fault == Fault::EstimateIsMin && self.left == 7 { i32::MIN } else { self.lead })
    }
}

impl Game for Sticks {
    fn key(&self) -> Option<u64> {
        let mover = self.mover as u64;
        let lead = u64::from((self.lead + 5).unsigned_abs());
        let left = u64::from(self.left);
        match self.fault {
            Fault::RepetitionWithoutKey if self.left == 9 => None,
            Fault::OrderChanges | Fault::ChildrenChange => None,
            Fault::KeyWithoutMover => Some(left << 5 | lead << 1),
            Fault::KeyWithoutScore => Some(left << 5 | mover),
            _ => Some(left << 5 | lead << 1 | mover),
        }
    }

    fn move_id(&self, child: &Self) -> Option<u16> {
        let scale = if self.fault == Fault::IdTooLarge { 28 } else { 1 };
        u16::try_from(child.left * scale).ok()
    }

    fn repetition(&self) -> Option<i32> {
        match self.fault {
            Fault::RepetitionVaries => Some(self.mover.view(-1)),
            Fault::RepetitionWithoutKey => Some(0),
            _ => None,
        }
    }

    fn null_move(&self) -> Option<Self> {
        (self.fault == Fault::NullMoveKeepsMover).then_some(*self)
    }

    /// A multiple of four is lost, in a search that is deep enough to see it.
    fn bounds(&self, depth: u32) -> (i32, i32) {
        let is_lost = self.left.is_multiple_of(4);
        let result = self.mover.view(if is_lost { -WIN } else { WIN });
        match self.fault {
            Fault::BoundsWrongAtTheEnd if self.left == 3 => (-result, -result),
            Fault::BoundsForgetTheEstimate => (result, result),
            Fault::BoundsReversed => (WIN, -WIN),
            Fault::LeafIsMin | Fault::EstimateIsMin => (i32::MIN, i32::MAX),
            Fault::None if depth >= self.left => (result, result),
            _ => (-WIN, WIN),
        }
    }

    /// The move to a multiple of four is best, in a search that is deep enough to see it.
    fn candidates(&self, depth: u32) -> Option<impl Iterator<Item = Self>> {
        let best = (self.left % 4).max(1);
        let children = match self.fault {
            Fault::OrderChanges | Fault::ChildrenChange => return None,
            Fault::CandidatesMissTheBest if self.left == 6 => vec![self.take(1), self.take(3)],
            Fault::CandidateIsNoChild if self.left > 20 => vec![self.take(best), self.take(5)],
            _ if depth < self.left => return None,
            Fault::CandidatesSeemForced => vec![self.take(best), self.take(1)],
            _ => vec![self.take(best)],
        };
        let hint = if self.fault == Fault::CandidatesSeemForced { 1 } else { children.len() };
        Some(Hinted(children.into_iter(), hint))
    }
}

/// An iterator that claims this length.
struct Hinted<I>(I, usize);

impl<I: Iterator> Iterator for Hinted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.1, Some(self.1))
    }
}

fn deepening(fault: Fault) -> Broken {
    broken(check(&Sticks::new(fault)).for_deepening())
}

#[test]
fn the_correct_game_passes() {
    for seed in 0..5 {
        check(&Sticks::new(Fault::None)).seed(seed).for_solving().unwrap();
        check(&Sticks::new(Fault::None)).seed(seed).for_deepening().unwrap();
    }
}

#[test]
fn each_fault_is_named_with_estimates_or_without() {
    let faults = [
        (Fault::KeyWithoutMover, Promise::KeyMover),
        (Fault::BoundsWrongAtTheEnd, Promise::Bounds),
        (Fault::BoundsReversed, Promise::Bounds),
        (Fault::CandidatesMissTheBest, Promise::Candidates),
        (Fault::CandidatesSeemForced, Promise::SizeHint),
        (Fault::IdTooLarge, Promise::MoveId),
        (Fault::LeafIsMin, Promise::Negation),
        (Fault::NullMoveKeepsMover, Promise::NullMove),
        (Fault::RepetitionVaries, Promise::Repetition),
        (Fault::RepetitionWithoutKey, Promise::Repetition),
        (Fault::ChildrenChange, Promise::SameChildren),
    ];
    for (fault, promise) in faults {
        let root = Sticks::new(fault);
        for seed in 0..5 {
            let solving = check(&root).seed(seed).for_solving();
            let deepening = check(&root).seed(seed).for_deepening();
            for checked in [solving, deepening] {
                assert!(checked.is_err(), "{fault:?} passes with seed {seed}");
                assert_eq!(broken(checked).promise, promise, "{fault:?} with seed {seed}");
            }
        }
    }
}

#[test]
fn faults_of_estimates_do_not_matter_to_solving() {
    let faults = [
        (Fault::KeyWithoutScore, Promise::KeyValue),
        (Fault::BoundsForgetTheEstimate, Promise::Bounds),
        (Fault::EstimateIsMin, Promise::Negation),
    ];
    for (fault, promise) in faults {
        check(&Sticks::new(fault)).for_solving().unwrap();
        assert_eq!(deepening(fault).promise, promise, "{fault:?}");
    }
}

#[test]
fn children_must_keep_their_order() {
    assert_eq!(deepening(Fault::OrderChanges).promise, Promise::ChildOrder);
}

#[test]
fn candidates_must_be_children() {
    let found = deepening(Fault::CandidateIsNoChild);
    assert!(found.evidence.ends_with("which is no child"), "{found}");
    assert_eq!(found.promise, Promise::Candidates);
}

#[test]
fn the_lines_lead_to_the_positions() {
    let root = Sticks::new(Fault::BoundsWrongAtTheEnd);
    assert_eq!(root.after(&deepening(root.fault).line).left, 3);

    let root = Sticks::new(Fault::KeyWithoutScore);
    let found = deepening(root.fault);
    let first = root.after(&found.line);
    let second = root.after(&found.other_line.unwrap());
    assert_eq!(first.key(), second.key());
    assert_ne!(first.lead, second.lead);
}

#[test]
fn a_failure_reads_the_same_under_unwrap() {
    let root = Sticks { left: 3, ..Sticks::new(Fault::BoundsWrongAtTheEnd) };
    let failure = check(&root).for_solving().unwrap_err();
    let text = "broken promise: a turn's value must lie within its `bounds`
  position: the root
  evidence: `bounds(u32::MAX)` is (-100, -100), but the value when solved is 100 or more";
    assert_eq!(failure.to_string(), text);
    assert_eq!(format!("{failure:?}"), text);
}

#[test]
fn an_author_may_accept_collisions() {
    let root = Sticks { left: 12, ..Sticks::new(Fault::KeyWithoutScore) };
    let accepted = check(&root).collisions(usize::MAX).for_deepening().unwrap().collisions;
    assert!(accepted > 1);
    check(&root).collisions(accepted).for_deepening().unwrap();
    let found = broken(check(&root).collisions(accepted - 1).for_deepening());
    assert_eq!(found.promise, Promise::KeyValue);
}
