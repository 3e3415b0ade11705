//! What a text says beside its tree: who moves first, and how a row of leaves branches.

use super::Text;
use super::lexical::{numeral, quoted};
use super::literal::{Literal, LiteralKind};
use super::title::in_title;
use super::words::{Key, flag_side, folded, key, side_word};
use crate::base::{Fault, Num, Span};
use crate::search::Side;
use crate::tree::Branching;

/// The longest line that may be a setting or a title.
const LONGEST_LINE: usize = 200;

#[derive(Clone, Default)]
pub struct Stated {
    pub root: Option<Fact<Side>>,
    pub branching: Option<Fact<Branching>>,
    /// The plies from the root to the leaves.
    pub depth: Option<Fact<usize>>,
}

/// One thing that is stated, and where.
#[derive(Clone)]
pub struct Fact<T> {
    /// It fails if it is stated in a way that cannot be worked out.
    pub value: Result<T, Fault>,
    pub span: Span,
}

/// A statement such as `maximizing = False`.
pub struct StatedSetting {
    pub stated: Stated,
    pub start: usize,
    /// The function that it stands in, or the whole text. It says nothing of trees outside that.
    pub scope: Span,
}

/// What the name of a setting says it is about.
enum Subject {
    /// True if this side moves first.
    Flag(Side),
    Player,
    Depth,
    Branching,
}

impl<T: Clone> Fact<T> {
    pub fn known(value: T, span: Span) -> Fact<T> {
        Fact { value: Ok(value), span }
    }

    pub fn get(&self) -> Option<T> {
        self.value.clone().ok()
    }
}

pub fn unknown_root(span: Span) -> Fact<Side> {
    let fault = Fault::new("who moves first cannot be worked out from this")
        .hint(
            "say it with --root max or --root min, or in a script with (load-tree FILE :root :min)",
        )
        .at(span);
    Fact { value: Err(fault), span }
}

pub fn unknown_branching(span: Span) -> Fact<Branching> {
    let fault = Fault::new("the branching of the row cannot be worked out from this")
        .hint("give one number a level, as in --branching 2,3, or in a script (load-tree FILE :branching [2 3])")
        .at(span);
    Fact { value: Err(fault), span }
}

fn subject(name: &str) -> Option<Subject> {
    Some(match (key(name), folded(name, &mut [0; 24])) {
        (Key::Is(side), _) => Subject::Flag(side),
        (Key::Turn | Key::Root, _) | (_, b"first" | b"starts" | b"rootturn" | b"firstturn") => {
            Subject::Player
        }
        (_, b"depth" | b"maxdepth" | b"treedepth" | b"height" | b"plies") => Subject::Depth,
        (_, b"branching" | b"branchingfactor" | b"branchfactor" | b"numchildren") => {
            Subject::Branching
        }
        _ => return None,
    })
}

impl Stated {
    /// What a setting such as `maximizing = False` or `"branching": 4` states.
    pub fn of(name: &str, value: &Literal) -> Option<Stated> {
        let span = value.span;
        let is_truth = matches!(value.kind, LiteralKind::Bool(_));
        let mut stated = Stated::default();
        match subject(name).or_else(|| is_truth.then(|| flag_side(name).map(Subject::Flag))?)? {
            Subject::Flag(side) => {
                // `MAX_PLAYER = 0` only gives a player a number, where `isMax = 0` is C's false.
                let takes_numbers = name.starts_with("is") || name.ends_with("ing");
                let truth = match value.kind {
                    LiteralKind::Bool(truth) => truth,
                    LiteralKind::Number(Num::Int(number @ 0..=1)) if takes_numbers => number == 1,
                    _ => return None,
                };
                stated.root = Some(Fact::known(if truth { side } else { !side }, span));
            }
            Subject::Player => stated.root = Some(Fact::known(side_word(value.word()?)?, span)),
            Subject::Depth => stated.depth = Some(Fact::known(count(value)?, span)),
            Subject::Branching => {
                let branching = match value.items() {
                    Some(levels) => {
                        Branching::ByLevel(levels.iter().map(count).collect::<Option<_>>()?)
                    }
                    None => Branching::Even(count(value).filter(|children| *children > 1)?),
                };
                stated.branching = Some(Fact::known(branching, span));
            }
        }
        Some(stated)
    }

    /// Whether a list may be the value of the setting `name`.
    pub fn may_be_list(name: &str) -> bool {
        matches!(subject(name), Some(Subject::Branching))
    }

    /// What the setting `name` states where its value, at `span`, is not known.
    pub fn unknown(name: &str, span: Span) -> Option<Stated> {
        match subject(name)? {
            Subject::Flag(_) => {
                Some(Stated { root: Some(unknown_root(span)), ..Stated::default() })
            }
            Subject::Branching => {
                Some(Stated { branching: Some(unknown_branching(span)), ..Stated::default() })
            }
            Subject::Player | Subject::Depth => None,
        }
    }

    /// The same setting in a branch, at `span`, that the program may not take.
    pub fn made_uncertain(self, span: Span) -> Stated {
        Stated {
            root: self.root.map(|_| unknown_root(span)),
            branching: self.branching.map(|_| unknown_branching(span)),
            depth: None,
        }
    }

    /// What `line` of `text` states, if it is such a setting or a title that names a side.
    pub fn in_line<'a>(text: Text<'a>, line: &'a str) -> Option<Stated> {
        if line.len() > LONGEST_LINE {
            return None;
        }
        Stated::in_setting(text, line).or_else(|| in_title(line, text.span(line)))
    }

    fn in_setting<'a>(text: Text<'a>, line: &'a str) -> Option<Stated> {
        let (name, value) = line.split_once('=').or(line.split_once(':'))?;
        let name = name.split(':').next().filter(|name| !name.contains(['(', '[']))?.trim();
        let value = setting_value(text, value.trim().trim_end_matches(','));
        Stated::of(name, &value).or_else(|| Stated::of(name.rsplit([' ', '.']).next()?, &value))
    }

    /// This, with what `other` adds to it.
    pub fn or(self, other: Stated) -> Stated {
        Stated {
            root: self.root.or(other.root),
            branching: self.branching.or(other.branching),
            depth: self.depth.or(other.depth),
        }
    }

    /// The branching of a row of so many `leaves`, if it is stated or follows from the depth.
    pub fn branching_of(&self, leaves: usize) -> Result<Option<Branching>, Fault> {
        let branching = self.branching.as_ref().map(|fact| fact.value.clone()).transpose()?;
        let Some((depth, span)) =
            self.depth.as_ref().and_then(|fact| Some((fact.get()?, fact.span)))
        else {
            return Ok(branching);
        };
        let of_branching =
            branching.as_ref().map_or(String::new(), |stated| format!(" and branching {stated}"));
        let mut candidates = match branching {
            Some(stated) => vec![stated],
            None => Branching::fitting(leaves)
                .map(Branching::Even)
                .chain([Branching::ByLevel(vec![leaves])])
                .collect(),
        };
        candidates.retain(|candidate| candidate.plies(leaves) == Some(depth));
        let fault = Fault::new(format!(
            "a row of {leaves} leaves does not fill a tree of depth {depth}{of_branching}"
        ))
        .hint(format!(
            "mend the row or the depth, or give the shape, as in --branching {}",
            Branching::example(leaves).as_flag()
        ));
        candidates.pop().map(Some).ok_or(fault.at(span))
    }
}

fn count(literal: &Literal) -> Option<usize> {
    literal.number()?.whole().filter(|count| *count > 0)
}

/// The value of a setting on a line of its own: a word, a number, or a list of numbers.
fn setting_value<'a>(text: Text<'a>, written: &'a str) -> Literal<'a> {
    let listed = written.strip_prefix('[').and_then(|inner| inner.strip_suffix(']'));
    let kind = match written {
        _ if let Some(listed) = listed.filter(|listed| !listed.contains('[')) => {
            let items = listed.split([',', ' ']).filter(|item| !item.is_empty());
            LiteralKind::List('[', items.map(|item| setting_value(text, item)).collect())
        }
        _ if let Some(Ok(number)) = numeral(written) => LiteralKind::Number(number),
        _ if let Ok(("", inner)) = quoted(written) => LiteralKind::Name(inner),
        "True" | "true" => LiteralKind::Bool(true),
        "False" | "false" => LiteralKind::Bool(false),
        _ => LiteralKind::Name(written),
    };
    Literal { kind, span: text.span(written) }
}
