//! Taking an option out of a text.

use crate::base::Fault;
use crate::playground::host::WorkerHost;
use crate::playground::protocol::TextSubject;
use crate::playground::subject::{SubjectTree, with_tree_of};
use crate::tree::notation;
use itertools::Itertools;

/// How many nodes of the old tree and the new one are compared.
const COMPARED: usize = 2000;

/// The text of `old` without the option `name`. It is taken out of the `:set` lines, and if that is
/// not enough, out of the calls too.
pub fn without_option(host: &WorkerHost, old: &TextSubject, name: &str) -> Result<String, Fault> {
    let old_tree = with_tree_of(host, old, start_of_tree)?;
    for in_calls in [false, true] {
        let lines = old.text.split_inclusive('\n');
        let text = lines.map(|line| line_without(line, name, in_calls)).join("");
        let new = TextSubject { text, ..old.clone() };
        let is_gone = with_tree_of(host, &new, |subject| {
            let is_set = subject.text.options.iter().any(|it| it.is_from_text && it.name == name);
            Ok(!is_set && start_of_tree(subject)? == old_tree)
        })?;
        if is_gone {
            return Ok(new.text);
        }
    }
    Err(Fault::new(format!("no `:{name}` in the text can simply be left out"))
        .hint("change the text itself"))
}

fn start_of_tree(subject: &SubjectTree) -> Result<String, Fault> {
    Ok(notation::write(&subject.tree, COMPARED)?.text)
}

/// A `:set` that has nothing left to set goes as a whole.
fn line_without(line: &str, name: &str, in_calls: bool) -> String {
    let is_set = line.trim_start().starts_with(":set ");
    let shorter = if is_set {
        cut_out(line, &format!(" :{name} ")).or_else(|| cut_out(line, &format!(" {name} ")))
    } else {
        cut_out(line, &format!(" :{name} ")).filter(|_| in_calls)
    };
    match shorter {
        Some(shorter) if shorter.trim() == ":set" => String::new(),
        Some(shorter) => shorter,
        None => line.to_owned(),
    }
}

/// `line` without `keyword` and the word or the pair that follows it.
fn cut_out(line: &str, keyword: &str) -> Option<String> {
    let (before, rest) = line.split_once(keyword)?;
    let value = rest.trim_start();
    let end = if value.starts_with('[') {
        value.find(']')? + 1
    } else {
        value.find(|c: char| c.is_whitespace() || c == ')').unwrap_or(value.len())
    };
    Some([before, &value[end..]].concat())
}
