//! What is known of the value of an expression, when no code is run.

use super::syntax::FunctionId;
use super::variables::ScopeId;
use crate::base::{Fault, Num, Span};
use crate::import::literal::{Literal, LiteralKind};
use itertools::Itertools;
use std::rc::Rc;

/// The most data that one unknown value is traced back to.
const MOST_LINKS: usize = 64;

/// A place in the [`Heap`](super::heap::Heap).
pub type DataId = usize;

#[derive(Clone)]
pub enum ProgramValue<'a> {
    /// A number, a string, a truth value, `None`, or a name that the file gives no value.
    Scalar(Literal<'a>),
    /// A list or an object.
    Data(DataId),
    /// A function of the file, and the scope in which it was defined.
    Function(FunctionId, ScopeId),
    /// An object of a class of the file: the scope of its fields, and the name of the class.
    Instance(ScopeId, Span),
    Unknown(Rc<Unknown>),
}

pub struct Unknown {
    /// The error to give if a tree needs this value.
    pub reason: Fault,
    /// The data that it comes from.
    pub links: Vec<Link>,
    /// Whether it depends on the variable of a loop.
    pub varies: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Link {
    pub data: DataId,
    pub relation: Relation,
    /// The expression that made the value from the data.
    pub span: Span,
}

/// How a value is related to some data.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Relation {
    /// It is the data, or may be.
    Same,
    /// It lies within the data, as `tree[i]` does. To change it is to change the data.
    Part,
    /// It is a new list of such parts, as `sorted(tree)` is.
    Rearranged,
    /// It is the same tree made of objects, as `build_tree(tree)` is.
    Rebuilt,
    /// It is computed from the data in some other way.
    Derived,
}

impl<'a> ProgramValue<'a> {
    pub fn scalar(kind: LiteralKind<'a>, span: Span) -> ProgramValue<'a> {
        ProgramValue::Scalar(Literal { kind, span })
    }

    pub fn unknown(reason: Fault) -> ProgramValue<'a> {
        ProgramValue::Unknown(Rc::new(Unknown { reason, links: Vec::new(), varies: false }))
    }

    /// An unknown value that the expression at `span` makes of `sources`, in this `relation` to them.
    pub fn from_sources(
        sources: &[ProgramValue<'a>],
        relation: Relation,
        reason: Fault,
        span: Span,
    ) -> ProgramValue<'a> {
        let links = sources.iter().flat_map(|source| source.links(span));
        let links = links.map(|link| link.then(relation, span));
        let links = links.unique_by(|link| (link.data, link.relation)).take(MOST_LINKS).collect();
        let varies = sources.iter().any(ProgramValue::varies);
        ProgramValue::Unknown(Rc::new(Unknown { reason: reason.at(span), links, varies }))
    }

    /// Any one item of this, as the variable of a loop over it is.
    pub fn any_item(&self, span: Span) -> ProgramValue<'a> {
        let links =
            self.links(span).into_iter().map(|link| link.then(Relation::Part, span)).collect();
        let reason = Fault::new("this changes in a loop, and no code is run here").at(span);
        ProgramValue::Unknown(Rc::new(Unknown { reason, links, varies: true }))
    }

    /// This value after the loop that computed it, where it no longer varies.
    pub fn settled(self) -> ProgramValue<'a> {
        match self {
            ProgramValue::Unknown(unknown) if unknown.varies => {
                ProgramValue::Unknown(Rc::new(Unknown {
                    reason: unknown.reason.clone(),
                    links: unknown.links.clone(),
                    varies: false,
                }))
            }
            other => other,
        }
    }

    /// The value that is either this or `other`, because of the assignment at `span`.
    pub fn or(self, other: ProgramValue<'a>, span: Span) -> ProgramValue<'a> {
        if self.is_same(&other) {
            return self;
        }
        let reason = Fault::new("this depends on a condition or a loop, and no code is run here");
        ProgramValue::from_sources(&[self, other], Relation::Same, reason, span)
    }

    fn is_same(&self, other: &ProgramValue) -> bool {
        match (self, other) {
            (ProgramValue::Scalar(one), ProgramValue::Scalar(other)) => {
                match (&one.kind, &other.kind) {
                    (LiteralKind::Number(one), LiteralKind::Number(other)) => one == other,
                    (LiteralKind::Bool(one), LiteralKind::Bool(other)) => one == other,
                    (LiteralKind::Nothing, LiteralKind::Nothing) => true,
                    _ => one.word().is_some() && one.word() == other.word(),
                }
            }
            (ProgramValue::Data(one), ProgramValue::Data(other))
            | (ProgramValue::Function(one, _), ProgramValue::Function(other, _))
            | (ProgramValue::Instance(one, _), ProgramValue::Instance(other, _)) => one == other,
            _ => false,
        }
    }

    /// The data that this is or comes from. It stands at `span`.
    pub fn links(&self, span: Span) -> Vec<Link> {
        match self {
            ProgramValue::Data(data) => vec![Link { data: *data, relation: Relation::Same, span }],
            ProgramValue::Unknown(unknown) => unknown.links.clone(),
            _ => Vec::new(),
        }
    }

    pub fn has_links(&self) -> bool {
        !self.links(Span::NOWHERE).is_empty()
    }

    pub fn varies(&self) -> bool {
        matches!(self, ProgramValue::Unknown(unknown) if unknown.varies)
    }

    pub fn kind(&self) -> Option<&LiteralKind<'a>> {
        if let ProgramValue::Scalar(literal) = self { Some(&literal.kind) } else { None }
    }

    pub fn number(&self) -> Option<&Num> {
        if let ProgramValue::Scalar(literal) = self { literal.number() } else { None }
    }

    /// The string or the bare name that this is.
    pub fn word(&self) -> Option<&str> {
        if let ProgramValue::Scalar(literal) = self { literal.word() } else { None }
    }

    /// Whether a condition with this value holds, if that is known.
    pub fn truth(&self) -> Option<bool> {
        match self.kind()? {
            LiteralKind::Bool(truth) => Some(*truth),
            LiteralKind::Number(number) => Some(*number != Num::ZERO),
            LiteralKind::Text(text) => Some(!text.is_empty()),
            LiteralKind::Nothing => Some(false),
            _ => None,
        }
    }
}

impl Link {
    /// The link of a value that the expression at `span` makes of this link's value.
    fn then(self, step: Relation, span: Span) -> Link {
        use Relation::{Derived, Part, Rearranged, Rebuilt, Same};
        let relation = match (self.relation, step) {
            (own, Same) | (own @ Derived, _) | (own @ Rebuilt, Part) => own,
            (Rebuilt, Rearranged) | (Rearranged, Rebuilt) => Derived,
            (Same | Part | Rearranged | Rebuilt, step) => step,
        };
        if relation == self.relation { self } else { Link { relation, span, ..self } }
    }

    /// Whether changing the value changes the data.
    pub fn is_shared(self) -> bool {
        matches!(self.relation, Relation::Same | Relation::Part)
    }
}
