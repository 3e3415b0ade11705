//! Trees in other notations, within a script.

use super::keywords::Keywords;
use super::nodes::{shaped, shaping};
use crate::base::{Fault, excerpt};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, whole};
use crate::eval::compile::evaluate_alone;
use crate::eval::scope::Scope;
use crate::eval::value::Value;
use crate::import::{self, Language, Shaping, Text};
use crate::syntax::{Form, Parser, Shape, head_turn, normalized};
use crate::tree::GameTree;
use itertools::Itertools;
use std::path::Path;
use std::rc::Rc;

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "read-tree",
        "(read-tree TEXT :root :max|:min :branching B :which NAME)",
        "The tree that TEXT holds, in any notation. Of several, :which picks one by its name or its number.",
        "(read-tree \"{'A': ['B', 'C'], 'B': [3, 12], 'C': [2, 4]}\" :root :min)",
    )
    .lazy(1, MANY, |call| {
        let text = Rc::new(normalized(call.text(0)?.to_string())?);
        let source = call.place.scope().texts().keep("<read-tree>", text.clone());
        read(call, Text::whole(&text, source), None)
    }),
    Builtin::new(
        "load-tree",
        "(load-tree FILE :root :max|:min :branching B :which NAME)",
        "The same from a file. Within a script, FILE is relative to that script.",
        "(defn homework [] (load-tree \"homework.py\" :branching [2 3]))",
    )
    .lazy(1, MANY, |call| {
        let file = call.text(0)?;
        let loaded = call.place.scope().texts().load(&file, call.span());
        let (source, text) = loaded.map_err(|fault| call.blame(0, fault))?;
        read(call, Text::whole(&text, source), Language::of_file(Path::new(file.as_str())))
    }),
];

fn read(call: &Call, text: Text, language: Option<Language>) -> Result<Value, Fault> {
    let keywords = Keywords::read(call, 1, &["root", "branching", "which"])?;
    let shaping = shaping(call, &keywords)?;
    let trees = match import::read(text, language, &shaping, &super::meaning)? {
        Some(imported) => imported,
        None => own_notation(call, text, &shaping)?,
    };
    let picked = keywords.value(call, "which", |which| pick(&trees, &which))?;
    match (picked, trees.as_slice()) {
        (Some(tree), _) => Ok(tree.into()),
        (None, [only]) => Ok(only.clone().into()),
        (None, []) => Err(Fault::new("there is no tree in this text").hint(import::NOTATIONS)),
        (None, _) => Err(Fault::new(format!("there are {} trees in this text", trees.len()))
            .hint(format!("pick one, as in :which {}", choices(&trees)))),
    }
}

/// The trees that stand alone in a script. Nothing else of it is run.
fn own_notation(call: &Call, text: Text, shaping: &Shaping) -> Result<Vec<GameTree>, Fault> {
    let mut parser = Parser::new(text.all, text.source);
    let mut trees = Vec::new();
    while let Some(form) = parser.next_form()? {
        let script = Fault::new("this is a script, and not just a tree").hint("run it with :load");
        trees.push(written_tree(&form, shaping, call.place.scope())?.ok_or(script.at(form.span))?);
    }
    Ok(trees)
}

/// The tree that a form of our own notation is, under `shaping`. `None` if the form is a call.
pub fn written_tree(
    form: &Form,
    shaping: &Shaping,
    scope: &Scope,
) -> Result<Option<GameTree>, Fault> {
    let tree = match &form.shape {
        Shape::Call(items) if items[0].name().and_then(head_turn).is_none() => return Ok(None),
        Shape::LiteralVector(row) if row.summary().height == 1 => {
            row.check_commas()?;
            let leaves = row.items().into_iter().flatten().cloned().collect();
            import::row(leaves, shaping, None, form.span)
        }
        Shape::LiteralVector(tree) | Shape::Tree(tree)
            if tree.summary().height > 1 && shaping.branching.is_some() =>
        {
            shaping.check_no_branching().map(|()| tree.clone())
        }
        _ => shaped(evaluate_alone(form, scope)?, shaping, form.span),
    };
    tree.map(Some).map_err(|fault| fault.at(form.span))
}

fn pick(trees: &[GameTree], which: &Value) -> Result<GameTree, Fault> {
    let Value::Text(name) = which else {
        return whole(which, "a tree's number", (1, trees.len())).map(|at| trees[at - 1].clone());
    };
    trees
        .iter()
        .filter(|tree: &&GameTree| {
            tree.provenance().and_then(|from| from.name).as_ref() == Some(name)
        })
        .exactly_one()
        .cloned()
        .map_err(|_| {
            Fault::new(format!("`{}` does not name one of the trees", excerpt(name)))
                .hint(format!("write :which {}", choices(trees)))
        })
}

fn choices(trees: &[GameTree]) -> String {
    let names = trees.iter().filter_map(|tree| tree.provenance()?.name).unique().take(6);
    ["1".to_owned()]
        .into_iter()
        .chain(names.map(|name| format!("\"{}\"", excerpt(&name))))
        .join(" or ")
}
