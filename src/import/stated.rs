//! What a text says beside its tree: who moves first, and how a row of leaves branches.

use super::Text;
use super::literal::{Kind, Literal, Reader};
use super::shape::{Key, folded, key, turn_word};
use crate::search::Side;
use crate::tree::{Branching, Turn};
use itertools::Itertools;

/// The words that may surround a side in a title such as `MIN moves first`.
const AROUND: [&str; 16] = [
    "a", "at", "first", "goes", "is", "move", "moves", "node", "player", "plays", "root", "starts",
    "the", "to", "turn", "with",
];

#[derive(Clone, Default)]
pub struct Stated {
    pub root: Option<Side>,
    branching: Option<Branching>,
    depth: Option<usize>,
}

fn side(word: &str) -> Option<Side> {
    if let Some(Turn::Side(side)) = turn_word(word) { Some(side) } else { None }
}

impl Stated {
    /// What a setting such as `maximizing = False` or `"branching": 4` states.
    pub fn of(name: &str, value: &Literal) -> Option<Stated> {
        let count = |item: &Literal| item.number()?.to_string().parse().ok().filter(|n| *n > 0);
        let mut stated = Stated::default();
        match (key(name), folded(name, &mut [0; 24]), &value.kind) {
            (Key::Is(side), _, Kind::Bool(is)) => {
                stated.root = Some(if *is { side } else { !side });
            }
            (Key::Turn | Key::Root, ..) => stated.root = Some(side(value.word()?)?),
            (_, b"depth" | b"maxdepth" | b"treedepth" | b"height" | b"plies", _) => {
                stated.depth = Some(count(value)?);
            }
            (_, b"branching" | b"branchingfactor" | b"branchfactor" | b"numchildren", _) => {
                stated.branching = Some(match value.items() {
                    Some(all) => Branching::ByLevel(all.iter().map(count).collect::<Option<_>>()?),
                    None => Branching::Even(count(value).filter(|n| *n > 1)?),
                });
            }
            _ => return None,
        }
        Some(stated)
    }

    /// What `line` of `text` states, if it is such a setting or a title that names a side.
    pub fn in_line<'a>(text: Text<'a>, line: &'a str) -> Option<Stated> {
        let setting = || {
            let (head, value) = line.split_once('=').or(line.split_once(':'))?;
            let head = head.split(':').next().filter(|head| !head.contains(['(', '[']))?.trim();
            let (rest, value) = Reader::new(text).read(value.trim_start()).ok()?;
            let of = |name| Stated::of(name, &value).filter(|_| rest.trim().is_empty());
            of(head).or_else(|| of(head.rsplit([' ', '.']).next()?))
        };
        let title = || {
            let words = line
                .split([' ', '\t', ':'])
                .map(|word| word.trim_matches(['(', ')', '.']))
                .filter(|word| {
                    !word.is_empty() && !AROUND.iter().any(|other| other.eq_ignore_ascii_case(word))
                });
            Some(Stated { root: Some(side(words.exactly_one().ok()?)?), ..Stated::default() })
        };
        setting().or_else(title)
    }

    /// The branching of a row of so many `leaves`.
    pub fn branching(&self, leaves: usize) -> Option<Branching> {
        let has_depth = |base: &usize| self.depth == Some(leaves.ilog(*base) as usize);
        self.branching.clone().or(Branching::fitting(leaves).find(has_depth).map(Branching::Even))
    }
}

/// Of those that state the same thing, the first counts.
impl FromIterator<Stated> for Stated {
    fn from_iter<I: IntoIterator<Item = Stated>>(all: I) -> Stated {
        all.into_iter().fold(Stated::default(), |first, next| Stated {
            root: first.root.or(next.root),
            branching: first.branching.or(next.branching),
            depth: first.depth.or(next.depth),
        })
    }
}
