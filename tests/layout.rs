//! Imports run one way, as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            vec![path.with_extension("rs")].into_iter().filter(|path| path.exists()).collect()
        }
    }
}

#[test]
fn each_module_uses_only_what_the_table_allows() {
    let table = include_str!("../docs/architecture.md").split("| module |").nth(1).unwrap();
    let rows = table.lines().skip(2).take_while(|line| line.starts_with('|'));
    let mut above = Vec::new();
    for row in rows {
        let cells: Vec<&str> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        let module = cells[1];
        let allowed = cells[3];
        let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
        assert!(!files.is_empty(), "there is no module {module}");
        for path in files {
            for after in fs::read_to_string(&path).unwrap().split("crate::").skip(1) {
                let used = after.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                let is_allowed =
                    above.contains(&used) && (allowed == "all" || allowed.contains(used));
                let is_the_exception = path.ends_with("report/unfolded.rs") && used == "eval";
                assert!(
                    used == module || is_allowed || is_the_exception,
                    "{} uses `{used}`",
                    path.display()
                );
            }
        }
        above.push(module);
    }
    assert_eq!(above.last(), Some(&"cli"));
}
