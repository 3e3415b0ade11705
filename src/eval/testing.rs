//! A tiny library, and ways to run a script in it, for the tests of this module.

use super::builtin::{Builtin, MANY};
use super::call::Call;
use super::compile::Compiler;
use super::equal::equal;
use super::expr::Expr;
use super::library::Library;
use super::print::{Capacity, print};
use super::scope::{Scope, Texts};
use super::seq::Seq;
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Fault, Host, Limits, Num, Span, guard};
use crate::search::Side;
use crate::syntax::{Form, Parser};
use crate::tree::Turn;
use std::rc::Rc;
use std::sync::LazyLock;

/// How deep calls may nest in a test.
pub const CALL_LIMIT: u32 = 200;

const FORMS: &str = "def defn fn let if do cond and or loop recur when if-let case for \
    quote assert letfn lazy-seq as-> cond-> -> ->>";

const PRELUDE: &str = "(defn second \"The second item.\" [xs] (nth xs 1))";

const fn named(name: &'static str) -> Builtin {
    Builtin::new(name, "", "", "")
}

const FUNCTIONS: &[Builtin] = &[
    named("max").node(Turn::Side(Side::Max)),
    named("min").node(Turn::Side(Side::Min)),
    named("clojure.core/max").strict(2, 2, |call| Ok(call.number(0)?.max(call.number(1)?).into())),
    named("+").strict(0, MANY, sum).integer_binary(i64::checked_add),
    named("inc")
        .strict(1, 1, |call| call.number(0)?.add(&Num::ONE).map(Value::Num))
        .integer_unary(|n| n.checked_add(1)),
    named("<").strict(2, 2, |call| Ok((call.number(0)? < call.number(1)?).into())),
    named("=").strict(2, 2, |call| equal(call.value(0)?, call.value(1)?).map(Value::Bool)),
    named("error").lazy(0, MANY, |_| Err(Fault::new("computed"))),
    named("cons").lazy(2, 2, |call| Ok(Seq::cons(call.take(0), call.take(1), call.span()))),
    named("first").lazy(1, 1, |call| call.cursor(0).next()?.unwrap_or_default().into_value()),
    named("nth").strict(2, 2, get),
    named("get").strict(2, 3, get),
];

fn sum(call: &mut Call) -> Result<Value, Fault> {
    (0..call.len()).try_fold(Num::ZERO, |sum, index| sum.add(&call.number(index)?)).map(Value::Num)
}

fn get(call: &mut Call) -> Result<Value, Fault> {
    let found = call.value(0)?.get(&call.value(1)?)?;
    found.or(call.arguments.get(2).cloned()).unwrap_or_default().into_value()
}

static FORM_TABLE: LazyLock<Vec<Builtin>> =
    LazyLock::new(|| FORMS.split_whitespace().map(named).collect());

pub static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library::new(FORM_TABLE.iter().chain(FUNCTIONS), PRELUDE));

/// A host with no files and a low limit on calls.
struct Sandbox;

impl Host for Sandbox {
    fn limits(&self) -> Limits {
        Limits { calls: CALL_LIMIT, ..Limits::default() }
    }
}

impl Texts for Sandbox {
    fn keep(&self, _name: &str, _text: Rc<String>) -> u32 {
        1
    }

    fn load(&self, _file: &str, _span: Span) -> Result<(u32, Rc<String>), Fault> {
        Err(Fault::new("there are no files"))
    }
}

fn hosted<R>(work: impl FnOnce() -> R) -> R {
    let host: Rc<dyn Host> = Rc::new(Sandbox);
    guard::hosted(&host, work)
}

/// Runs each form of `script`, and hands the value of each that has one to `take`.
fn run_forms<R>(
    script: &str,
    take: impl Fn(Value) -> Result<R, Fault>,
) -> Result<(Scope, Option<R>), Fault> {
    let mut scope = Scope::new(&LIBRARY, Rc::new(Sandbox));
    let mut parser = Parser::new(script, 1);
    let mut last = None;
    while let Some(form) = parser.next_form()? {
        match scope.after(&form) {
            Some(next) => scope = next?,
            None => last = Some(scope.retry_if_too_deep(|| take(scope.evaluate(&form)?))?),
        }
        parser.dialect = scope.dialect();
    }
    Ok((scope, last))
}

fn last_printed(script: &str) -> Result<String, Fault> {
    let (_, last) = run_forms(script, |value| print(value, Capacity::BRIEF))?;
    Ok(last.expect("the script has no value").0.text)
}

/// How the last value of `script` prints.
#[track_caller]
pub fn run(script: &str) -> String {
    hosted(|| last_printed(script)).unwrap()
}

/// The message of the error that `script` ends with.
#[track_caller]
pub fn error(script: &str) -> String {
    hosted(|| last_printed(script)).unwrap_err().details().message.clone()
}

/// The last value of `script`, with none of its parts computed.
pub fn value(script: &str) -> Value {
    hosted(|| run_forms(script, Ok)).unwrap().1.unwrap()
}

pub fn scope_after(script: &str) -> Scope {
    hosted(|| run_forms(script, Ok)).unwrap().0
}

pub fn parsed(text: &str) -> Form {
    hosted(|| Parser::new(text, 1).next_form()).unwrap().unwrap()
}

pub fn compiled(text: &str) -> Expr {
    let scope = scope_after("");
    hosted(|| Compiler::new(&scope).compile(&parsed(text))).unwrap()
}

pub fn integer(number: i64) -> Lazy {
    Num::Int(number).into()
}
