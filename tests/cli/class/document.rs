//! All variants as one document.

use crate::quiz::{names, quiz, trees};
use crate::support::{feed, lazymax};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const TITLE: &str = r"AI & <b>50%</b> \end{document}#";

fn exam(flags: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut command = lazymax();
    command.args(["quiz", "--seed", "424242", "--count", "3", "--document", "--title", TITLE]);
    let run = feed(command.args(flags.split_whitespace()).arg("--out").arg(folder.path()), "");
    assert_eq!(run.status, 0, "{}", run.err);
    folder
}

fn read_file(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn the_questions_are_one_document_and_the_keys_another() {
    let folder = exam("--depth 2 --from right --playground https://example.org/a\"b/#old");
    let scripts = ["exercise-01.lmx", "exercise-02.lmx", "exercise-03.lmx"];
    let expected = [&["exam.html", "exam.tex"][..], &scripts, &["key.html", "key.tex"]].concat();
    assert_eq!(names(folder.path()), expected);
    let questions = read_file(&folder, "exam.html");
    let keys = read_file(&folder, "key.html");
    for part in ["<svg", "Name:", "Value:", "right to left", "<h1>AI &amp; &lt;b&gt;50%"] {
        assert_eq!(questions.matches(part).count(), 3, "{part}");
    }
    assert_eq!(keys.matches("is never read.").count(), 3);
    for document in [&questions, &read_file(&folder, "exam.tex")] {
        assert!(!["424242", "The value", "≤", "\\le"].iter().any(|part| document.contains(part)));
    }
    for tree in trees("--seed 424242 --count 3 --depth 2 --from right") {
        let code = tree.replace(' ', "%20").replace('(', "%28").replace(')', "%29");
        let link = format!(
            "\"https://example.org/a%22b/#code={}&amp;tab=practise&amp;from=right\"",
            code.replace(':', "%3A")
        );
        assert!(questions.contains(&link), "{link}");
    }
}

#[test]
fn a_link_needs_a_whole_address() {
    let run = quiz("--out never --document --playground example.org", "");
    assert!(run.status == 2 && run.err.contains("https://"), "{run:?}");
}

fn run_tool(folder: &TempDir, program: &str, arguments: &str) -> String {
    let mut command = Command::new(program);
    let run = feed(command.args(arguments.split(' ')).current_dir(folder.path()), "");
    assert_eq!(run.status, 0, "{program}: {}{}", run.out, run.err);
    run.out
}

#[test]
#[ignore = "needs pdflatex, Chromium and poppler"]
fn each_variant_prints_on_one_page() {
    let link = "--playground https://example.org/~a_b/?c&d";
    for shape in [link, "--branching 3 --chance --root min", "--depth 6", "--depth 1"] {
        let folder = exam(shape);
        for name in ["exam", "key"] {
            let log = run_tool(
                &folder,
                "pdflatex",
                &format!("-interaction=nonstopmode -halt-on-error {name}"),
            );
            assert!(log.contains("(3 pages") && !log.contains("Overfull"), "{shape}: {log}");
            let text =
                run_tool(&folder, "pdftotext", &format!("-raw {name}.pdf -")).replace(' ', "");
            assert_eq!(text.matches(&TITLE.replace(' ', "")).count(), 3, "{text}");
        }
        let urls = run_tool(&folder, "pdfinfo", "-url exam.pdf");
        assert_eq!(urls.contains("https://example.org/~a_b/?c&d#code=%28max"), shape == link);
        run_tool(
            &folder,
            "chromium",
            "--headless --no-sandbox --user-data-dir=p --print-to-pdf=web.pdf exam.html",
        );
        assert_eq!(
            run_tool(&folder, "pdftotext", "web.pdf -").matches('\u{c}').count(),
            3,
            "{shape}"
        );
    }
}
