//! Scripts that read back, limits, and files that are written whole or not at all.

use super::{BOOK, DICE, Desk, RAGGED, THREE, hostile_tree};
use crate::support::{feed, lazymax};

#[test]
fn the_extension_picks_the_format_in_any_case() {
    let desk = Desk::new();
    let starts = [("a.SVG", "<svg"), ("a.TeX", "% "), ("a.dot", "// "), ("a.b.Html", "<!DOCTYPE")];
    for (file, start) in starts {
        assert!(desk.figure(BOOK, file, "").starts_with(start), "{file}");
    }
    for file in ["a.png", "svg", "a.svg/", ""] {
        assert!(desk.refusal(BOOK, file, "").contains("does not end in the name of a format"));
    }
    let script = "(map #(figure 1 %) [\"b.svg\" \"c.lmx\"])";
    let run = feed(lazymax().arg("--json").current_dir(desk.path("")), script);
    assert_eq!(run.objects()[1], serde_json::json!({"type": "figure", "file": "c.lmx"}));
    assert_eq!(desk.files(), 6);
}

#[test]
fn a_script_reads_back_as_an_equal_tree() {
    let desk = Desk::new();
    assert_eq!(desk.figure("[[3 12] [2 4]]", "t.lmx", ""), "(max (min 3 12) (min 2 4))\n");
    assert_eq!(desk.figure("(max (min :static 4 1 2) 3)", "t.lmx", ":depth 1"), "(max 4 3)\n");
    desk.run(":set depth 1\n(figure (max (min :static 4 1 2) 3) \"t.lmx\")");
    assert_eq!(desk.read("t.lmx"), "(max (min :static 4 1 2) 3)\n");
    let generated = ["(uniform 4 7)", "(uniform 1 5000)", "(limit (ludo) 2)"];
    let written = [RAGGED, DICE, THREE, &hostile_tree(), "(max (min :static 4 x ?) 1)"];
    for tree in written.into_iter().chain(generated) {
        let script = desk.figure(tree, "t.lmx", "");
        assert_eq!(desk.run(&format!("(= {tree} {script})")).out, "true\n", "{tree}");
    }
}

#[test]
fn a_script_that_would_read_otherwise_is_refused() {
    let desk = Desk::new();
    let bare = desk.refusal("(at (player 1 (chance [1 2] [3 4])) [1])", "t.lmx", "");
    assert!(bare.contains("only under a player node"), "{bare}");
    assert!(desk.refusal("(max (* 1e999 1e999))", "t.lmx", "").contains("1,000 digits"));
    assert_eq!(desk.files(), 0);
}

#[test]
fn a_tree_that_is_too_large_is_refused_with_the_limit() {
    let desk = Desk::new();
    let endless = "(unfold 1 :moves (fn [n] [n]) :score inc)";
    let pruned = format!("(max 3 (min 2 {endless}))");
    let trees = [
        ("(uniform 2000 1)", "2,000 nodes"),
        ("(uniform 4000000000 9)", "2,000 nodes"),
        ("(apply max (range))", "2,000 nodes"),
        ("(connect-four)", "2,000 nodes"),
        ("(uniform 1 101)", "100 plies"),
        (endless, "100 plies"),
        (&pruned, "100 plies"),
    ];
    for (tree, limit) in trees {
        for options in ["", ":blank true"] {
            assert!(desk.refusal(tree, "t.svg", options).ends_with(limit), "{tree} {options}");
        }
    }
    for tree in ["(uniform 10 7)", endless] {
        assert!(desk.refusal(tree, "t.lmx", "").ends_with("1,000,000 nodes or 10,000 plies"));
    }
    let chinese = format!("(max {})", format!("{}: 1 ", "中".repeat(100)).repeat(51));
    assert!(desk.refusal(&chinese, "t.tex", "").contains("limit of 8,000 marks"));
    assert_eq!(desk.files(), 0);
    desk.figure("(uniform 1999 1)", "t.svg", "");
    desk.figure("(uniform 1 100)", "t.svg", "");
    desk.figure("(connect-four)", "t.svg", ":depth 3");
}

#[test]
fn a_failure_says_why_and_leaves_what_was_there() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("folder.svg")).unwrap();
    desk.write("old.svg", "old");
    assert!(desk.refusal(BOOK, "no/t.svg", "").ends_with("`no/t.svg`: its folder does not exist"));
    assert!(desk.refusal(BOOK, "folder.svg", "").ends_with("it is a folder"));
    assert!(desk.refusal("(max 1 ?)", "old.svg", "").contains("unknown leaf"));
    assert_eq!((desk.read("old.svg").as_str(), desk.files()), ("old", 2));
}

#[cfg(unix)]
mod unix {
    use super::{BOOK, Desk, feed};
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    fn mode(desk: &Desk, file: &str) -> u32 {
        fs::metadata(desk.path(file)).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn a_new_file_has_ordinary_permissions_and_an_old_one_keeps_its_own() {
        let desk = Desk::new();
        desk.write("old.svg", "old");
        desk.figure(BOOK, "new.svg", "");
        assert_eq!(mode(&desk, "new.svg"), mode(&desk, "old.svg"));
        fs::set_permissions(desk.path("old.svg"), Permissions::from_mode(0o660)).unwrap();
        desk.figure(BOOK, "old.svg", "");
        assert_eq!(mode(&desk, "old.svg"), 0o660);
        fs::set_permissions(desk.path("old.svg"), Permissions::from_mode(0o444)).unwrap();
        assert!(desk.refusal(BOOK, "old.svg", "").ends_with("it is read-only"));
    }

    #[test]
    fn a_link_is_written_through() {
        let desk = Desk::new();
        fs::create_dir(desk.path("links")).unwrap();
        symlink("../real.lmx", desk.path("links/t.lmx")).unwrap();
        for tree in ["(max 1)", "(max 2)"] {
            desk.figure(tree, "links/t.lmx", "");
            assert_eq!(desk.read("real.lmx").trim(), tree);
        }
        assert!(desk.path("links/t.lmx").is_symlink());
        symlink("loop.svg", desk.path("loop.svg")).unwrap();
        assert!(desk.refusal(BOOK, "loop.svg", "").contains("symbolic links"));
    }

    #[test]
    fn a_write_that_runs_out_of_room_leaves_the_old_file() {
        let desk = Desk::new();
        desk.write("t.html", "old");
        let limited =
            ["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\"", env!("CARGO_BIN_EXE_lazymax")];
        let script = format!("(figure {BOOK} \"t.html\")");
        let run = feed(Command::new("sh").args(limited).current_dir(desk.path("")), script);
        assert!(run.err.starts_with("error: cannot write `t.html`: file too large"), "{run:?}");
        assert_eq!((run.status, desk.read("t.html").as_str(), desk.files()), (1, "old", 1));
    }
}
