//! The Python package that runs a user's file. The binary carries it, and unpacks it for each check.

use std::fs;
use std::io;
use std::path::PathBuf;
use tempfile::TempDir;

const PACKAGE: &str = "lazymax_check";

macro_rules! modules {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../../python/lazymax_check/", $name, ".py")))),*]
    };
}

const MAIN: &str = include_str!("../../../python/lazymax_check/__main__.py");

/// Each module's name and text.
const MODULES: &[(&str, &str)] = &modules! {
    "__init__" "aima" "answers" "call_faults" "changes" "code_faults" "code_style" "conventions"
    "coroutines" "cs188" "cs50" "dataflow" "deepening" "driver" "evidence" "exactness" "findings"
    "fit" "functions" "gameless" "graft" "guesses" "instrument" "key_functions" "leaves" "limits"
    "move_faults" "move_loop" "orderings" "plan" "plan_data" "plan_graft" "planner"
    "player_faults" "program" "questions" "reading" "real_game" "recorder" "refusals" "repetition"
    "replies" "roots" "search_finder" "searches" "server" "shapes" "skeleton" "snapshot" "source"
    "stand_in" "switches" "table_faults" "tables" "trees" "turn_orders" "turn_tests" "undo_faults"
    "unknown" "window"
};

/// A temporary folder with the harness, and a scratch folder beside it. Dropping it removes both.
pub struct Harness {
    folder: TempDir,
}

impl Harness {
    pub fn unpack() -> io::Result<Harness> {
        let harness = Harness { folder: tempfile::Builder::new().prefix("lazymax-").tempdir()? };
        let package = harness.program().join(PACKAGE);
        fs::create_dir_all(&package)?;
        fs::create_dir(harness.scratch())?;
        fs::write(harness.program().join("__main__.py"), MAIN)?;
        for (name, text) in MODULES {
            fs::write(package.join(format!("{name}.py")), text)?;
        }
        Ok(harness)
    }

    /// The folder that Python is to run. It heads the module path, in place of the current folder.
    pub fn program(&self) -> PathBuf {
        self.folder.path().join("harness")
    }

    /// The folder in which the user's file runs.
    pub fn scratch(&self) -> PathBuf {
        self.folder.path().join("scratch")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    #[test]
    fn every_module_of_the_package_is_carried() {
        let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("python").join(PACKAGE);
        for entry in fs::read_dir(package).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            if let Some(module) = name.strip_suffix(".py").filter(|it| *it != "__main__") {
                assert!(MODULES.iter().any(|(carried, _)| *carried == module), "{module}");
            }
        }
    }
}
