//! `figure`: what it draws, the files that it writes, and what other programs make of them.

mod drawing;
mod files;
mod names;
mod negamax;
mod page;
mod programs;
mod steps;

use crate::support::{Run, feed, lazymax};
use std::path::PathBuf;
use std::process::Command;

const BOOK: &str = "(max (min 3 12 8) (min 2 4 6) (min 14 5 2))";

const SIXTEEN: &str = "(max (min (max (min 10 11) (min 9 12)) (max (min 14 15) (min 13 14)))
    (min (max (min 5 2) (min 4 1)) (max (min 3 22) (min 20 21))))";

const RAGGED: &str = r#"A: (max B: (min 3 (max 1 x: 17 "a rather long label": -4.5)) 2 1
    "WWWWWWWWWWWWWWWW": (min (max (min 1 0) (min -2 9 7)) (max 8 (min 4 5)) 6)
    D: (min 中文标签中文标签: 1/3 inf ?))"#;

const DICE: &str = "(max (chance 1/4: (min 8 9) 3/4: (min 2 5))
    (chance 0.9: (min 1 2) 0.1: (min 4 6)) (chance 1 2 3 4 5 6))";

const THREE: &str = "(player 1 (player 2 (player 3 [6 2 2] [5 4 1]) (player 3 [3 1 6] [1 4 5]))
    (player 2 (player 3 [1 7 2] [4 5 1]) (player 3 [0 0 10] [2 2 6])))";

/// Trees of each kind, with the options that make a search prune them.
const SAMPLES: [(&str, &str); 6] = [
    (BOOK, ""),
    (RAGGED, ""),
    ("(uniform 3 4 :seed 7)", ""),
    (DICE, ":with star1 :bounds [0 10]"),
    (THREE, ":sum 10"),
    ("7", ""),
];

/// Labels as they are written, and as a figure shows them.
const HOSTILE: [(&str, &str); 12] = [
    (r#""a?` b!`""#, "a?` b!`"),
    (r#""</script><script>broken=1</script>""#, "</script><script>broken=1</script>"),
    (r#""<!--<script>""#, "<!--<script>"),
    (r#""a_b & 50%""#, "a_b & 50%"),
    (r#""\"\\n""#, r#""\n"#),
    (r#""]]>""#, "]]>"),
    (r#""a--b --> c""#, "a--b --> c"),
    (r#""&lt;&#60;""#, "&lt;&#60;"),
    (r#""\\N\\G\\""#, r"\N\G\"),
    (r#""\\end{document}$#{x""#, r"\end{document}$#{x"),
    (r#""\u0000\n\u001b\u202e""#, r"\u{0}\n\u{1b}\u{202e}"),
    (r#""{marks}{script}""#, "{marks}{script}"),
];

/// Each hostile label on an inner node, on a leaf that is read, and on one that is pruned.
fn hostile_tree() -> String {
    let nodes = HOSTILE.map(|(label, _)| format!("{label}: (min {label}: 1 {label}: 2)"));
    format!("(max {} \"\": (min \" \": 1 \"\\uffff\": 1))", nodes.join(" "))
}

/// An empty folder to work in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, contents: &str) {
        std::fs::write(self.path(file), contents).unwrap();
    }

    fn files(&self) -> usize {
        std::fs::read_dir(self.0.path()).unwrap().count()
    }

    fn run(&self, script: &str) -> Run {
        feed(lazymax().current_dir(self.0.path()), script)
    }

    /// What `figure` writes.
    #[track_caller]
    fn figure(&self, tree: &str, file: &str, options: &str) -> String {
        let run = self.run(&format!("(figure {tree} \"{file}\" {options})"));
        let first = run.out.lines().next().unwrap_or_default();
        assert_eq!((run.status, first, &*run.err), (0, &*format!("wrote {file}"), ""));
        self.read(file)
    }

    /// The first line of the error that `figure` ends with.
    #[track_caller]
    fn refusal(&self, tree: &str, file: &str, options: &str) -> String {
        let run = self.run(&format!("(figure {tree} \"{file}\" {options})"));
        assert_eq!((run.status, run.out.as_str()), (1, ""));
        run.err.lines().next().unwrap().to_owned()
    }

    /// Runs another program, which must succeed.
    #[track_caller]
    fn tool(&self, program: &str, arguments: &[&str]) -> Run {
        let run = feed(Command::new(program).args(arguments).current_dir(self.0.path()), "");
        assert_eq!(run.status, 0, "{program}: {}{}", run.out, run.err);
        run
    }
}

/// The text of each `text` element of `svg`, or of those of one class.
fn texts(svg: &str, class: Option<&str>) -> Vec<String> {
    let document = parse(svg);
    let elements = document.descendants().filter(|node| node.has_tag_name("text"));
    let wanted = elements.filter(|node| class.is_none() || node.attribute("class") == class);
    wanted.filter_map(|node| node.text().map(str::to_owned)).collect()
}

/// The recorded search in the page of a figure.
fn replay(page: &str) -> serde_json::Value {
    let (_, rest) = page.split_once("json\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn parse(svg: &str) -> roxmltree::Document<'_> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(svg, options).unwrap()
}
