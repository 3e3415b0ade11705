//! Source files and JSON: the lists and objects that they hold. No code is run.
//!
//! The [`parser`] makes a syntax tree of the whole file. The [`walk`] goes through it, follows each
//! name to its data, applies or notes every change, and notes the calls that search the data.
//! [`findings`] sums that up for `import::data`, which makes the trees.

mod findings;
mod functions;
mod heap;
mod language;
mod lexer;
mod number;
mod parser;
mod syntax;
mod uses;
mod value;
mod variables;
mod vocabulary;
mod walk;

pub use findings::{Findings, Written};
pub use heap::BUILT_BY_CODE;
pub use language::Language;
pub use uses::SearchCall;

use super::Text;
use crate::base::Fault;

pub fn read(text: Text<'_>, language: Language) -> Result<Findings<'_>, Fault> {
    let program = parser::parse(text, language)?;
    let has_code = !program.functions.is_empty() || language.is_like_c();
    let traced = walk::walk(&program, text, language)?;
    // With the syntax tree gone, each literal can be moved out of the heap and need not be copied.
    drop(program);
    traced.findings(has_code)
}
