//! `lazymax quiz`: the exercises, the drill and the files.

use crate::support::{Run, feed, lazymax, run};
use itertools::{Itertools, iproduct};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

pub fn quiz(flags: &str, input: &str) -> Run {
    feed(lazymax().arg("quiz").args(flags.split_whitespace()), input)
}

pub fn trees(flags: &str) -> Vec<String> {
    let run = quiz(&format!("--json {flags}"), "");
    assert_eq!(run.status, 0, "{flags}: {}", run.err);
    run.objects().iter().map(|object| object["tree"].as_str().unwrap().to_owned()).collect()
}

pub fn values(tree: &str) -> Vec<i64> {
    tree.split([' ', ')']).filter_map(|word| word.parse().ok()).collect()
}

/// Negamax on a row of leaves, as a witness. It gives MAX's value, and notes each cutoff.
struct Witness {
    branching: usize,
    is_shallow: bool,
    /// For each cutoff, how many leaves it skips and whether it is on a tie.
    cuts: Vec<(usize, bool)>,
}

impl Witness {
    fn cuts(leaves: &[i64], branching: usize, is_shallow: bool) -> Vec<(usize, bool)> {
        let mut witness = Witness { branching, is_shallow, cuts: Vec::new() };
        witness.value(leaves, 1, -i64::MAX, i64::MAX);
        witness.cuts
    }

    fn value(&mut self, leaves: &[i64], sign: i64, alpha: i64, beta: i64) -> i64 {
        let size = leaves.len() / self.branching;
        if size == 0 {
            return sign * leaves[0];
        }
        let mut best = -i64::MAX;
        for (part, left) in leaves.chunks(size).zip((0..self.branching).rev()) {
            let (low, high) =
                if self.is_shallow { (best, i64::MAX) } else { (alpha.max(best), beta) };
            best = best.max(-self.value(part, -sign, -high, -low));
            if best >= beta && left > 0 {
                self.cuts.push((left * size, best == beta));
                break;
            }
        }
        best
    }
}

fn leaves_of_exercises(flags: &str) -> String {
    trees(flags).iter().map(|tree| values(tree).iter().join(" ")).join("; ")
}

#[test]
fn a_seed_gives_the_same_exercises_for_ever() {
    assert_eq!(
        leaves_of_exercises("--seed 7 --count 2"),
        "10 4 1 18 15 5 19 6 3 7 17 2 12 13 9 8; 7 9 6 11 5 4 1 20 2 18 13 3 8 16 19 10"
    );
    assert_eq!(
        leaves_of_exercises("--seed 1 --deep --tie --cutoffs 1"),
        "12 14 13 2 3 3 15 17 12 1 18 16 20 12 16 19"
    );
    assert_eq!(
        leaves_of_exercises("--seed 2 --branching 3"),
        "13 18 1 19 4 7 9 20 14 16 10 5 3 2 6 11 12 15 17 8 1 6 19 16 8 2 5"
    );
    assert_eq!(trees("--seed 7 --depth 2"), ["(max (min A: 17 B: 19) (min C: 1 D: 2))"]);
}

#[test]
fn a_run_without_a_seed_tells_the_one_that_repeats_it() {
    let first = quiz("--json", "");
    assert_eq!(quiz(&format!("--json --seed {}", first.objects()[0]["seed"]), ""), first);
    let drill = quiz("", "");
    let seed = drill.out.split("The seed is ").nth(1).unwrap().split('.').next().unwrap();
    assert_eq!(quiz(&format!("--seed {seed}"), ""), drill);
}

fn total_skipped(cuts: &[(usize, bool)]) -> usize {
    cuts.iter().map(|cut| cut.0).sum::<usize>()
}

#[test]
fn every_wish_is_met_by_every_exercise_or_refused() {
    let shapes = [(2, 2, 1), (2, 4, 5), (3, 3, 6), (5, 2, 4)];
    for ((branching, depth, most), is_deep, has_tie) in
        iproduct!(shapes, [false, true], [false, true])
    {
        for cutoffs in 0..=most + 1 {
            let deep = if is_deep { "--deep" } else { "" };
            let tie = if has_tie { "--tie" } else { "" };
            let flags = format!(
                "--seed 3 --count 5 --branching {branching} --depth {depth} \
                 --cutoffs {cutoffs} {deep} {tie}"
            );
            if cutoffs > most || is_deep && depth < 4 || cutoffs == 0 && (is_deep || has_tie) {
                let refused = quiz(&flags, "");
                assert!(refused.status == 1 && refused.err.contains("impossible"), "{flags}");
                continue;
            }
            let trees = trees(&flags);
            assert_eq!(trees.iter().unique().count(), 5);
            for leaves in trees.iter().map(|tree| values(tree)) {
                let [real, shallow] = [false, true].map(|is| Witness::cuts(&leaves, branching, is));
                assert_eq!((leaves.len(), real.len()), (branching.pow(depth), cutoffs), "{flags}");
                assert_eq!(real.iter().any(|cut| cut.1), has_tie, "{flags}");
                assert!(!is_deep || total_skipped(&shallow) < total_skipped(&real), "{flags}");
            }
        }
    }
}

#[test]
fn a_count_is_refused_only_if_no_tree_has_it() {
    for (branching, depth) in [(2_usize, 3), (3, 2)] {
        let rows = (0..branching.pow(depth)).map(|_| 0..4).multi_cartesian_product();
        let found: BTreeSet<usize> =
            rows.map(|row| Witness::cuts(&row, branching, false).len()).collect();
        let allowed = (0..6).filter(|&cutoffs| {
            let flags =
                format!("--json --branching {branching} --depth {depth} --cutoffs {cutoffs}");
            quiz(&flags, "").status == 0
        });
        assert_eq!(allowed.collect::<BTreeSet<_>>(), found);
    }
}

#[test]
fn the_extremes_of_a_large_shape_are_reached() {
    let refusal = quiz("--branching 3 --depth 5 --cutoffs 999", "").err;
    let most: usize = refusal.split_whitespace().rev().nth(1).unwrap().parse().unwrap();
    for (cutoffs, more) in [(0, ""), (1, "--deep --tie"), (most, "--deep --tie")] {
        let tree =
            &trees(&format!("--seed 1 --branching 3 --depth 5 --cutoffs {cutoffs} {more}"))[0];
        assert_eq!(Witness::cuts(&values(tree), 3, false).len(), cutoffs);
    }
}

#[test]
fn what_cannot_be_set_is_refused() {
    for (flags, status, message) in [
        ("--depth 1 --tie", 1, "impossible"),
        ("--branching 100 --depth 4000000000", 1, "limit of 1,024 leaves"),
        ("--json --depth 1 --count 1000", 1, "different exercises"),
        ("--branching 1", 2, "--branching"),
        ("--count 0", 2, "--count"),
        ("--format tex", 2, "--out"),
    ] {
        let run = quiz(flags, "");
        assert!(run.status == status && run.err.contains(message), "{flags}: {run:?}");
    }
}

#[test]
fn the_json_holds_the_real_answer() {
    for exercise in quiz("--json --seed 5 --count 5 --branching 3", "").objects() {
        let real: Value = run(&["--json"], exercise["tree"].as_str().unwrap()).objects().remove(0);
        assert_eq!(exercise["type"], "exercise");
        assert!(["value", "cutoffs", "pruned"].iter().all(|field| exercise[field] == real[field]));
    }
}

#[test]
fn the_drill_takes_sloppy_answers_and_asks_again_after_a_typo() {
    for replies in [
        "4\nD G H J M N O P\n",
        " 4.0 \r\np,o, n;m j h and g, d.\r\n",
        "four\n\n4\nd z\n\nd, G-H, j, m - p",
    ] {
        let run = quiz("--seed 7 --count 1", replies);
        assert!(run.status == 0 && run.out.ends_with("\n1 of 1 correct.\n"), "{}", run.out);
        assert_eq!(run.out.contains("There is no leaf Z."), replies.contains('z'));
    }
}

#[test]
fn the_drill_marks_goes_on_and_ends_cleanly() {
    for end in ["", "q\n", "6\nQuit\n"] {
        let run = quiz("--seed 7", &format!("4\nNone\n{end}"));
        assert_eq!((run.status, run.err.as_str()), (0, ""));
        for part in
            ["Not correct.", "[2 2] (M to P)", "no-pruning", "Exercise 2", "0 of 1 correct."]
        {
            assert!(run.out.contains(part), "{part}: {}", run.out);
        }
    }
}

#[cfg(unix)]
#[test]
fn control_c_ends_the_drill_with_the_score() {
    let mut command = lazymax();
    command.args(["quiz", "--seed", "7"]).env("TERM", "xterm").env("NO_COLOR", "1");
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    for (prompt, keys) in
        [("Value: ", "4\r"), ("read: ", "d g h j m-p\r"), ("Exercise 2", ""), ("Value: ", "\x03")]
    {
        terminal.exp_string(prompt).unwrap();
        terminal.send(keys).unwrap();
        terminal.flush().unwrap();
    }
    assert!(terminal.exp_eof().unwrap().contains("1 of 1 correct."));
}

pub fn write(folder: &Path, flags: &str) -> Run {
    feed(lazymax().arg("quiz").args(flags.split_whitespace()).arg("--out").arg(folder), "")
}

pub fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
}

#[test]
fn each_exercise_gets_a_question_a_key_and_a_script_that_asserts() {
    let top = tempfile::tempdir().unwrap();
    for format in ["svg", "tex", "dot", "html", "txt", "lmx"] {
        let folder = top.path().join("new").join(format);
        assert_eq!(write(&folder, &format!("--seed 7 --count 2 --format {format}")).status, 0);
        let ends = [format!("-key.{format}"), format!("-question.{format}"), ".lmx".to_owned()];
        let expected =
            iproduct!(1..=2, ends).map(|(n, end)| format!("exercise-0{n}{end}")).collect_vec();
        assert_eq!(names(&folder), expected);
        let [key, question, script] =
            [0, 1, 2].map(|n| fs::read_to_string(folder.join(&expected[n])).unwrap());
        assert!(question.len() < key.len() && !question.contains('≤'), "{format}");
        assert_eq!(run(&[], &script).status, 0);
        assert_eq!(run(&[], &script.replace("A: 10", "A: 0")).status, 1);
    }
}

#[test]
fn no_file_is_written_while_one_is_in_the_way() {
    let folder = tempfile::tempdir().unwrap();
    let mine = folder.path().join("exercise-03.lmx");
    fs::write(&mine, "mine").unwrap();
    for flags in ["--count 3", "--count 3 --force"] {
        let refused = write(folder.path(), flags);
        assert!(refused.status == 1 && refused.err.contains("quiz did not write"), "{refused:?}");
        assert_eq!(names(folder.path()), ["exercise-03.lmx"]);
        assert_eq!(fs::read_to_string(&mine).unwrap(), "mine");
    }
    assert!(write(&mine, "").err.contains("it is a file"));
}
