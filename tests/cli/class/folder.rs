//! A folder holds one exam.

use crate::quiz::{names, write};
use crate::support::{feed, lazymax};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const KINDS: [&str; 7] = [
    "--document",
    "--format svg",
    "--format tex",
    "--format dot",
    "--format html",
    "--format txt",
    "--format lmx",
];

const SEALED: &str = "<svg><title>A game tree</title></svg>\n\
    <!-- By this checksum, lazymax quiz knows that the file is unchanged: 95785b4d1d12397c -->\n";

fn contents(folder: &Path) -> BTreeMap<String, String> {
    let texts =
        names(folder).into_iter().map(|name| fs::read_to_string(folder.join(name)).unwrap());
    names(folder).into_iter().zip(texts).collect()
}

fn exam(flags: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let run = write(folder.path(), flags);
    assert_eq!(run.status, 0, "{}", run.err);
    folder
}

/// A copy of what version 0.1.0 wrote for `--seed 7 --depth 2`, as documents and as loose files.
fn released() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/class/released");
    for (name, text) in contents(&kept) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[track_caller]
fn assert_refused(folder: &Path, flags: &str, message: &str) {
    let before = contents(folder);
    let run = write(folder, flags);
    assert!(run.status == 1 && run.err.contains(message), "{run:?}");
    assert_eq!(contents(folder), before);
}

#[test]
fn force_leaves_just_what_a_new_folder_would_hold() {
    let folder = exam("--seed 1 --depth 2 --count 100 --format lmx");
    for (seed, kind) in KINDS.iter().cycle().take(KINDS.len() + 1).enumerate() {
        let flags = format!("--seed {seed} --depth 2 --count {} {kind}", 3 - seed % 2);
        assert_refused(folder.path(), &flags, "--force");
        assert_eq!(write(folder.path(), &format!("{flags} --force")).status, 0, "{flags}");
        assert_eq!(contents(folder.path()), contents(exam(&flags).path()), "{flags}");
    }
}

#[test]
fn a_teachers_own_files_are_never_touched() {
    let folder = exam("--seed 1 --count 2");
    let own = ["answers.csv", "exam.tex", "exercise-01-notes.txt", "exercise-02-key.txt"];
    for name in own {
        fs::write(folder.path().join(name), "mine").unwrap();
    }
    let copy = folder.path().join("exercise-31.lmx");
    fs::copy(folder.path().join("exercise-01.lmx"), &copy).unwrap();
    assert_refused(folder.path(), "--seed 2 --force --document", "quiz did not write it");

    let run = write(folder.path(), "--seed 2 --force");
    assert!(run.status == 0 && run.err.contains("removed 3 files"), "{run:?}");
    let after = contents(folder.path());
    assert!(own.iter().all(|name| after[*name] == "mine") && copy.exists());
    assert_eq!(after.len(), own.len() + 1 + 3);
}

#[test]
fn a_file_that_only_looks_like_part_of_the_exam_is_not_removed() {
    let loose = contents(exam("--seed 1 --count 2 --format tex").path());
    let flags = "--seed 1 --count 2 --document --title A&B --playground https://x.example/";
    let documents = contents(exam(flags).path());
    let script = &documents["exercise-01.lmx"];
    for (name, text) in [
        ("exercise-02-key.tex", loose["exercise-02-key.tex"].clone()),
        ("exercise-1.lmx", script.clone()),
        ("exercise-001.lmx", script.clone()),
        ("exercise-01.lmx", format!("{script}; my note\n")),
        ("exam.tex", documents["exam.tex"].replace("Search the", "Please search the")),
    ] {
        let folder = exam(flags);
        fs::write(folder.path().join(name), text).unwrap();
        assert_refused(folder.path(), "--seed 2 --force", &format!("{name}` looks like part"));
    }
    assert_eq!(write(exam(flags).path(), "--seed 2 --force").status, 0);
}

#[test]
fn force_knows_its_own_files_under_every_convention() {
    for flags in ["--chance --from right --document", "--root min --cut strict --tie --branching 3"]
    {
        let folder = exam(&format!("--seed 1 --count 2 {flags}"));
        assert_eq!(write(folder.path(), "--seed 2 --force").status, 0, "{flags}");
    }
}

#[test]
fn no_page_of_another_exam_is_left_beside_the_key() {
    let folder = exam("--seed 1 --count 2 --document");
    fs::write(folder.path().join("exam.pdf"), "printed").unwrap();
    assert_refused(folder.path(), "--seed 2 --count 2 --document --force", "exam.pdf");
    // The printed pages stay right if the exercises stay.
    assert_eq!(write(folder.path(), "--seed 1 --count 3 --document --force").status, 0);

    let folder = exam("--seed 1 --count 2");
    fs::remove_file(folder.path().join("exercise-02.lmx")).unwrap();
    assert_refused(folder.path(), "--seed 2 --force", "may be part of another exam");
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let other = exam("--seed 1");
    let folder = tempfile::tempdir().unwrap();
    let name = "exercise-01.lmx";
    std::os::unix::fs::symlink(other.path().join(name), folder.path().join(name)).unwrap();
    assert_refused(folder.path(), "--seed 2 --force", "is a link");
}

#[test]
fn a_folder_of_the_first_release_is_marked_and_replaced_whole() {
    let folder = released();
    let sheet = "student,exercise,value,pruned\nAda,1,17,D\nBen,2,2,D\n";
    let run = feed(lazymax().args(["mark", "-", "--key"]).arg(folder.path()), sheet);
    assert!(run.status == 0 && run.err.contains("2 of 2 answers correct"), "{run:?}");
    assert_eq!(write(folder.path(), "--seed 8 --force").status, 0);
    assert_eq!(contents(folder.path()), contents(exam("--seed 8").path()));
}

#[test]
fn a_page_of_the_first_release_is_not_replaced_once_it_is_changed() {
    for (name, from, to) in [
        ("exercise-01-key.html", "PACE = 1200", "PACE = 600"),
        ("exercise-01-key.html", "--lit: #ffe98a", "--lit: pink"),
        ("exercise-01-key.html", "Press Play", "Click Play"),
        ("exercise-01-key.html", "\"best\":false,", ""),
        ("exercise-01-question.html", "</main>", "</main><p>Good luck</p>"),
        ("exercise-01-question.html", ">17<", ">18<"),
    ] {
        let folder = released();
        edit(&folder.path().join(name), from, to);
        assert_refused(folder.path(), "--seed 8 --force", ".html` looks like part");
    }
}

#[track_caller]
fn edit(file: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(from), "{from} in {text}");
    fs::write(file, text.replacen(from, to, 1)).unwrap();
}

#[test]
fn a_sealed_file_is_not_replaced_once_it_is_changed_or_is_of_another_exam() {
    for (kind, name) in [
        ("--format svg", "exercise-01-key.svg"),
        ("--format dot", "exercise-01-question.dot"),
        ("--format html", "exercise-01-key.html"),
        ("--document", "exam.tex"),
    ] {
        let refusal = format!("{name}` looks like part");
        let folder = exam(&format!("--seed 1 --depth 2 {kind}"));
        let file = folder.path().join(name);
        edit(&file, "\n", " \n");
        assert_refused(folder.path(), "--seed 3 --force", &refusal);
        let other = exam(&format!("--seed 2 --depth 2 {kind}"));
        fs::copy(other.path().join(name), &file).unwrap();
        assert_refused(folder.path(), "--seed 3 --force", &refusal);
    }
}

#[test]
fn a_sealed_file_is_replaced_however_it_was_drawn() {
    let folder = released();
    // No version draws this, but its seal is right for the script beside it.
    fs::write(folder.path().join("exercise-01-question.svg"), SEALED).unwrap();
    assert_eq!(write(folder.path(), "--seed 8 --force").status, 0);
    assert_eq!(contents(folder.path()), contents(exam("--seed 8").path()));
}

#[test]
fn a_folder_that_mixes_two_exams_marks_nobody() {
    let other = exam("--seed 8 --depth 2 --count 2 --document");
    for name in ["exercise-02.lmx", "key.tex"] {
        let folder = released();
        fs::copy(other.path().join(name), folder.path().join(name)).unwrap();
        let sheet = "student,exercise,value,pruned\nAda,1,17,D\nBen,2,1,D\n";
        let run = feed(lazymax().args(["mark", "-", "--key"]).arg(folder.path()), sheet);
        assert!(run.status == 1 && run.out.is_empty(), "{run:?}");
        assert!(run.err.contains(&format!("`{name}` is of seed 8")), "{run:?}");
    }
}
