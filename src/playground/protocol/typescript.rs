//! Generates the page's TypeScript types and its menus of options, and fails if the file in `web` is stale.

use super::{EngineMessage, PageRequest};
use crate::report::SETTINGS;
use itertools::Itertools;
use serde_json::json;
use std::collections::BTreeMap;
use std::fs;
use ts_rs::{Config, TS, TypeVisitor};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/protocol.generated.ts");

const COMMAND: &str = "BLESS=1 cargo test --all-features --lib typescript";

/// The declarations of the types that it visits and of all that those use, by name.
struct TypeScriptDeclarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for TypeScriptDeclarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_built_in = T::output_path().is_none();
        if is_built_in {
            return;
        }
        let docs = T::docs().unwrap_or_default();
        let declaration = format!("{docs}export {}", T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

fn generated() -> String {
    // JSON has no `bigint`.
    let config = Config::new().with_large_int("number");
    let mut declarations = TypeScriptDeclarations { config, by_name: BTreeMap::new() };
    declarations.visit::<PageRequest>();
    declarations.visit::<EngineMessage>();
    let types = declarations.by_name.values().join("\n\n");
    let types = types.lines().map(str::trim_end).join("\n");
    let menus = option_menus();
    format!("// Generated from src/playground/protocol by `{COMMAND}`.\n\n{types}\n\n{menus}\n")
}

/// The options that have a menu in the page.
fn option_menus() -> String {
    let menus = SETTINGS.iter().filter_map(|row| {
        let choices = row
            .alternatives()
            .iter()
            .map(|one| json!({ "word": one.word, "caption": one.caption }));
        Some(json!({
            "name": row.name,
            "label": row.menu?,
            "isForWatching": !row.setting.is_watchable(),
            "choices": choices.collect_vec(),
        }))
    });
    format!("export const OPTION_MENUS = [\n  {},\n] as const;", menus.format(",\n  "))
}

#[test]
fn the_pages_types_are_up_to_date() {
    if std::env::var_os("BLESS").is_some() {
        fs::write(FILE, generated()).unwrap();
    }
    let written = fs::read_to_string(FILE).unwrap().replace("\r\n", "\n");
    assert!(written == generated(), "{FILE} is stale: run `{COMMAND}`");
}
