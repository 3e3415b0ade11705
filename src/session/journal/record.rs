//! Noting in the journal what a form has done.

use super::{FormRecord, LoadedFile, RecordKind, TreeSource};
use crate::answer::Answer;
use crate::base::Span;
use crate::eval::scope::Scope;
use crate::report::Algorithm;
use crate::session::Session;
use crate::session::signature::Signature;
use crate::syntax::{Form, Shape};
use itertools::Itertools;
use std::rc::Rc;

/// Besides the searches, the built-ins whose first argument becomes `it`.
const TREE_READERS: [&str; 5] = ["trace", "step", "figure", "mcts", "why"];

const FAILED: RecordKind = RecordKind::Failed { used_undone_name: false };

/// Where a top-level form comes from.
#[derive(Clone, Copy)]
pub enum Origin {
    /// It is written in our own notation, as a form or as a command.
    Written(Span),
    /// It is a tree in another notation. Where the text has several trees, this is its number.
    Passage(Option<usize>),
    /// It is a tree that its text alone does not settle, since a flag or an extension had a say.
    Shaped,
}

/// What a top-level form has turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormKind {
    Definition,
    /// A tree that stands alone.
    Tree,
    Other,
}

impl Session {
    /// Notes `form`, which has run in the scope `before`. It has no `outcome` if it has failed.
    pub(in crate::session) fn record_form(
        &mut self,
        form: &Form,
        origin: Origin,
        before: &Scope,
        outcome: Option<(FormKind, &[Rc<Answer>])>,
    ) {
        let kind = match outcome {
            None => Some(FAILED),
            Some((FormKind::Definition, _)) => self.definition_kind(form, before),
            Some((kind, answers)) => Some(RecordKind::Answered {
                can_repeat: !answers.iter().any(|answer| is_request(answer)),
                it: self.tree_source(form, origin, kind, answers),
            }),
        };
        let Some(kind) = kind else { return };
        let span = if let Origin::Written(span) = origin { span } else { form.span };
        let body = match kind {
            RecordKind::Value(..) | RecordKind::Function(..) => &form.parts()[2..],
            _ => std::slice::from_ref(form),
        };
        self.record(kind, span, body);
    }

    /// Notes an option of `:set`, with its value if it has one.
    pub(in crate::session) fn record_setting(&mut self, option: &Form, value: Option<&Form>) {
        let span = option.span.to(value.unwrap_or(option).span);
        self.record(RecordKind::Setting, span, value.map_or(&[], std::slice::from_ref));
    }

    /// Notes the effects that work outside any form has had, such as a command that has failed.
    pub(in crate::session) fn record_stray_effects(&mut self, span: Span) {
        self.record(FAILED, span, &[]);
    }

    fn record(&mut self, kind: RecordKind, span: Span, body: &[Form]) {
        let effects = self.scope.take_effects();
        let defines_nothing =
            matches!(kind, RecordKind::Failed { .. } | RecordKind::Answered { it: None, .. });
        if defines_nothing && effects.is_empty() {
            return;
        }
        let names = descendants(body).filter_map(|form| match &form.shape {
            Shape::Name(name) => Some(name.clone()),
            _ => None,
        });
        let mentions = names.unique().collect_vec();
        let files = loaded_files(body);
        let dialect = self.scope.dialect();
        self.journal.0.push(Rc::new(FormRecord { kind, span, dialect, mentions, files, effects }));
    }

    /// `None` if `form` has defined nothing, as with `comment` or `ns`.
    fn definition_kind(&self, form: &Form, before: &Scope) -> Option<RecordKind> {
        let [head, Form { shape: Shape::Name(name), .. }, ..] = form.parts() else { return None };
        match head.name()? {
            "declare" => return Some(RecordKind::Declaration),
            "defonce" if before.defines(name) => return None,
            "def" | "defonce" | "defn" | "defn-" => {}
            _ => return None,
        }
        let signature = Signature::of_definition(form, &self.files.text_at(form.span));
        Some(if self.scope.defines_function(name) {
            RecordKind::Function(name.clone(), signature)
        } else {
            RecordKind::Value(name.clone(), signature)
        })
    }

    /// `None` if `form` has left `it` as it was.
    fn tree_source(
        &self,
        form: &Form,
        origin: Origin,
        kind: FormKind,
        answers: &[Rc<Answer>],
    ) -> Option<TreeSource> {
        let tree = answers.last()?.tree()?;
        match origin {
            Origin::Passage(number) if !self.scope.defines("read-tree") => {
                return Some(TreeSource::Passage(number));
            }
            Origin::Passage(_) | Origin::Shaped => return Some(TreeSource::Tree(tree.clone())),
            Origin::Written(_) => {}
        }
        let expression = match form.parts() {
            _ if kind == FormKind::Tree => form,
            [head, first, ..] if self.reads_first_argument(head) => first,
            [head, first, ..] if head.name() == Some(":compare") && is_it(first) => first,
            _ => return Some(TreeSource::Form),
        };
        if is_it(expression) {
            return None;
        }
        let can_be_argument = kind != FormKind::Tree || self.is_plain_expression(form);
        Some(if can_be_argument && !self.scope.defines("tree") {
            TreeSource::Expression(expression.span)
        } else {
            TreeSource::Form
        })
    }

    /// Whether `head` names a built-in that makes its first argument `it`, just as it is.
    fn reads_first_argument(&self, head: &Form) -> bool {
        let Some(name) = head.name().filter(|name| !self.scope.defines(name)) else { return false };
        // A command calls its built-in by a name that starts with a colon.
        let name = name.trim_start_matches(':');
        match Algorithm::named(name) {
            // A search for players gives players to a tree that has none.
            Some(search) => !search.is_for_players(),
            None => TREE_READERS.contains(&name),
        }
    }

    /// Whether `form` means the same within a call as it does alone, which `max(1, 2)` does not.
    fn is_plain_expression(&self, form: &Form) -> bool {
        let text = self.files.text_at(form.span);
        let head = text[form.span.start as usize..].strip_prefix('(');
        form.name().is_some() || head.is_some_and(|head| head.starts_with(char::is_alphabetic))
    }
}

fn is_it(form: &Form) -> bool {
    form.name() == Some("it")
}

/// Whether `answer` asks for a file to be written or for a person's keys.
fn is_request(answer: &Answer) -> bool {
    matches!(answer, Answer::Figure(_) | Answer::Step(..) | Answer::Play { .. })
}

/// `forms` and all the forms within them, in the order written.
fn descendants(forms: &[Form]) -> impl Iterator<Item = &Form> {
    let mut waiting = forms.iter().rev().collect_vec();
    std::iter::from_fn(move || {
        let form = waiting.pop()?;
        waiting.extend(form.parts().iter().rev());
        Some(form)
    })
}

/// The file of each use of `load-tree` within `forms`.
fn loaded_files(forms: &[Form]) -> Vec<LoadedFile> {
    let with_next = descendants(forms).map(Some).chain([None]).tuple_windows();
    let uses = with_next.filter(|(form, _)| form.and_then(Form::name) == Some("load-tree"));
    uses.map(|(_, next)| match next {
        Some(Form { shape: Shape::Text(name), span }) => LoadedFile::Named(name.clone(), *span),
        _ => LoadedFile::Computed,
    })
    .collect()
}
