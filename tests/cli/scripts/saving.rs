//! `:save`, whose script must give the values that the session has.

use crate::support::{Desk, feed, lazymax};
use lazymax::session::Session;
use std::fs;
use std::path::Path;

struct Saved {
    session: Session,
    desk: Desk,
    /// What `:save` has said.
    report: String,
}

impl Saved {
    /// Enters each of `entries`, whether or not it fails, and then saves the session.
    fn after(files: &[(&str, &str)], entries: &[&str]) -> Saved {
        let desk = Desk::default();
        desk.files
            .borrow_mut()
            .extend(files.iter().map(|&(name, text)| (name.into(), text.into())));
        let mut session = Session::with_host(desk.clone());
        for entry in entries {
            session.run(entry);
        }
        let report = session.transcript(":save saved.lmx").unwrap();
        Saved { session, desk, report }
    }

    fn script(&self) -> String {
        String::from_utf8(self.desk.files.borrow()[Path::new("saved.lmx")].clone()).unwrap()
    }

    /// Checks that `probe` gives the same after the script as in the session that was saved.
    #[track_caller]
    fn agrees_on(mut self, probe: &str) {
        let script = self.script();
        assert_eq!(self.report, "wrote saved.lmx\n", "{script}");
        let mut restored = Session::new();
        restored.transcript(&script).unwrap();
        let expected = self.session.transcript(probe).unwrap();
        assert_eq!(restored.transcript(probe), Ok(expected), "{script}");
    }
}

#[test]
fn a_script_has_the_definitions_and_settings_that_still_matter() {
    let entries = [
        "(defn f [x] 1)",
        "(f 1) (max 1 2)",
        "(defn f \"Two.\" [x]\n  2)",
        "(def lost 1) (nonsense)",
        ":set cut strict lines 50",
        "(def t (max 1 2)) (def t (edit t [1] 7))",
    ];
    let script = "(defn f \"Two.\" [x]\n  2)\n:set cut strict\n:set lines 50\n\
                  (def t (max 1 2))\n(def t (edit t [1] 7))\n";
    assert_eq!(Saved::after(&[], &entries).script(), script);
}

#[test]
fn a_value_keeps_the_definitions_and_settings_of_its_time() {
    let entries = [
        "(def a 1) (defn f [] a) (def b (f)) (def a 2)",
        "(def tie (:leaves (alpha-beta (max 3 (min 3 4)))))",
        ":set cut strict",
        "(def late (inc c)) (def c 4)",
        "late",
        "(def c 9) (defonce c 0) (defn inc [x] 0)",
    ];
    Saved::after(&[], &entries).agrees_on("[a b (f) tie late c (inc 1)]\n:set");
}

#[test]
fn it_is_saved_in_every_way_that_it_can_be_made() {
    let files = [("t.py", "tree = [[3, 12], [2, 4]]")];
    for entry in [
        "(uniform 2 3 :seed 4)",
        "[[3 12] [2 4]]",
        "min(max(1, 2), 3)",
        "MIN\n  P\n    6\n    8\n  Q: 7",
        "(alpha-beta [[3 12] [2 4]] :depth 5)",
        "(figure (min 1 2) \"t.svg\")",
        "(max 1 2) (edit it [1] 5)\n:trace\n:compare",
        ":step (max 4 5)",
        ":load t.py",
    ] {
        let saved = Saved::after(&files, &[entry, "(def g it)", "(max 0 0)"]);
        assert!(!saved.script().contains("figure"), "{entry}");
        saved.agrees_on("(prn g (turn g) (:pruned (alpha-beta g)))");
    }
}

#[test]
fn atoms_and_random_draws_are_repeated() {
    let entries = [
        "(def a (atom 0)) (def before @a) (def r (rand))",
        "before",
        "(rand-int 6)",
        "(swap! a + r)",
    ];
    Saved::after(&[], &entries).agrees_on("[before @a r (rand)]");
}

#[test]
fn loaded_files_and_dialects_are_written_into_the_script() {
    let files = [("m.clj", "(def m (max 1 2))"), ("t.lmx", "(def t (max 1 2))")];
    let entries = [":load m.clj", ":load t.lmx", "(ns mine)", "(def n (max 3 4))"];
    Saved::after(&files, &entries).agrees_on("(prn m t n (max 5 6))");
}

#[test]
fn what_cannot_be_repeated_is_told() {
    let saved = Saved::after(&[], &["(def a (atom 0))", "(swap! a inc) (nonsense)"]);
    assert!(saved.report.contains("`(swap! a inc)` is not saved"), "{}", saved.report);
    assert!(saved.script().contains("; `(swap! a inc)` is not saved"));
}

#[test]
fn a_file_is_replaced_only_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("s.lmx");
    fs::write(&file, "mine").unwrap();
    let refused = feed(lazymax().current_dir(&folder), "(def a 1)\n:save s.lmx");
    assert!(refused.status == 1 && refused.err.contains("exists already"), "{refused:?}");
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
    feed(lazymax().current_dir(&folder), "(def a 1)\n:save! s.lmx");
    assert_eq!(fs::read_to_string(&file).unwrap(), "(def a 1)\n");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_script_in_another_folder_still_finds_its_trees() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("out")).unwrap();
    fs::write(folder.path().join("t.json"), "[[3, 12], [2, 4]]").unwrap();
    feed(lazymax().current_dir(&folder), "(def t (load-tree \"t.json\"))\n:save out/s.lmx");
    let run = feed(lazymax().current_dir(&folder).args(["out/s.lmx", "-e", "(value t)"]), "");
    assert_eq!(run.out, "3\n", "{}", run.err);
}

#[test]
fn a_tree_file_that_has_changed_since_it_was_read_is_told() {
    let files = [("tr.lmx", "(max 1 2)")];
    let change = "(figure (max 8 9) \"tr.lmx\")";
    for definition in
        ["(def t (load-tree \"tr.lmx\"))", "(def t (first (mapv load-tree [\"tr.lmx\"])))"]
    {
        let saved = Saved::after(&files, &[definition, "(value t)", change]);
        assert!(saved.script().contains("`tr.lmx`, and that file has changed"), "{definition}");
        assert!(saved.report.contains("may give other values"), "{definition}");
        let unchanged = Saved::after(&files, &[definition, "(value t)"]);
        assert_eq!(unchanged.report, "wrote saved.lmx\n");
    }
    Saved::after(&files, &["(value (load-tree \"tr.lmx\"))", change, "(def a 1)"]).agrees_on("a");
}
