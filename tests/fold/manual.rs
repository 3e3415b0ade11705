//! `docs/fold.md` shows the code that runs.

const SOURCE: &str = include_str!("../../src/search/fold.rs");
const MANUAL: &str = include_str!("../../docs/fold.md");

/// The function of this name, with its comments and attributes.
fn function(name: &str) -> &'static str {
    let signature = format!("fn {name}<");
    let item = SOURCE.split("\n\n").find(|item| item.contains(&signature)).unwrap();
    assert!(item.ends_with("\n}"), "`{name}` has an empty line, and would be quoted in part");
    item
}

#[test]
fn the_manual_quotes_the_fold_as_it_is() {
    let fold = function("fold");
    assert!(fold.contains("try_fold"));
    assert!(MANUAL.contains(&format!("```rust,ignore\n{fold}\n```")));
}

#[test]
fn the_manual_quotes_negamax_as_it_is() {
    let listing = [function("negamax"), function("choose")].join("\n\n");
    assert!(MANUAL.contains(&format!("```rust,ignore\n{listing}\n```")));
}
