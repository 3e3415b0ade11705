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

#[test]
fn the_questions_are_one_document_and_the_keys_another() {
    let folder = exam("--depth 2 --from right --playground https://example.org/a\"b/#old");
    let scripts = ["exercise-01.lmx", "exercise-02.lmx", "exercise-03.lmx"];
    let expected = [&["exam.html", "exam.tex"][..], &scripts, &["key.html", "key.tex"]].concat();
    assert_eq!(names(folder.path()), expected);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let questions = read("exam.html");
    let keys = read("key.html");
    for part in ["<svg", "Name:", "Value:", "right to left", "<h1>AI &amp; &lt;b&gt;50%"] {
        assert_eq!(questions.matches(part).count(), 3, "{part}");
    }
    assert_eq!(keys.matches("is never read.").count(), 3);
    for document in [&questions, &read("exam.tex")] {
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

#[test]
#[ignore = "needs pdflatex, Chromium and poppler"]
fn each_variant_prints_on_one_page() {
    let link = "--playground https://example.org/~a_b/?c&d";
    for shape in [link, "--branching 3 --chance --root min", "--depth 6", "--depth 1"] {
        let folder = exam(shape);
        let tool = |program: &str, arguments: &str| {
            let mut command = Command::new(program);
            let run = feed(command.args(arguments.split(' ')).current_dir(folder.path()), "");
            assert_eq!(run.status, 0, "{program}: {}{}", run.out, run.err);
            run.out
        };
        for name in ["exam", "key"] {
            let log = tool("pdflatex", &format!("-interaction=nonstopmode -halt-on-error {name}"));
            assert!(log.contains("(3 pages") && !log.contains("Overfull"), "{shape}: {log}");
            let text = tool("pdftotext", &format!("-raw {name}.pdf -")).replace(' ', "");
            assert_eq!(text.matches(&TITLE.replace(' ', "")).count(), 3, "{text}");
        }
        let urls = tool("pdfinfo", "-url exam.pdf");
        assert_eq!(urls.contains("https://example.org/~a_b/?c&d#code=%28max"), shape == link);
        tool(
            "chromium",
            "--headless --no-sandbox --user-data-dir=p --print-to-pdf=web.pdf exam.html",
        );
        assert_eq!(tool("pdftotext", "web.pdf -").matches('\u{c}').count(), 3, "{shape}");
    }
}
