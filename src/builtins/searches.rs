//! The searches by name.

use super::settings::{Asked, algorithm};
use crate::answer::Answer;
use crate::base::Fault;
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::value::Value;
use crate::report::{self, Algorithm, Budget, SearchHelp};
use std::sync::LazyLock;

pub static ALL: LazyLock<Vec<Builtin>> = LazyLock::new(|| {
    let names = Algorithm::ALL.iter().flat_map(|algorithm| algorithm.names());
    names.map(search_builtin).collect()
});

fn search_builtin((name, help): (&'static str, SearchHelp)) -> Builtin {
    Builtin::new(name, help.usage, help.about, help.example).lazy(1, MANY, search)
}

fn search(call: &mut Call) -> Result<Value, Fault> {
    let algorithm = algorithm(&Value::Builtin(call.builtin))?;
    let Asked { options, .. } = Asked::read(call, 1, |setting| algorithm.takes(setting), &[])?;
    Ok(Answer::Search(report::run(&call.tree(0)?, algorithm, &options, Budget::default())?).into())
}
