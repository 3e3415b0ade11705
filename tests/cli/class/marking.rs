//! `lazymax mark`.

use crate::quiz::write;
use crate::support::{Run, feed, lazymax};
use itertools::Itertools;
use serde_json::json;
use std::fs;
use tempfile::TempDir;

/// A script as the first release wrote it.
pub const RELEASED: &str = "; Exercise 3 of seed 7.
(def exercise (max (min A: 2.5 B: 19 C: 3) (min D: 1 E: 2 F: 7)))

; Its value, and the leaves that are never read.
(assert (:correct (mark exercise :value 2.5 :pruned [E F]
  :with lazy-negamax :from :left :cut :equal :window [-inf inf])))

exercise
";

pub fn key(script: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("exercise-03.lmx"), script).unwrap();
    folder
}

pub fn mark(key: &TempDir, flags: &[&str], sheet: impl AsRef<[u8]>) -> Run {
    feed(lazymax().args(["mark", "-", "--key"]).arg(key.path()).args(flags), sheet)
}

/// Each row of the output, without its sentence.
pub fn grades(run: &Run) -> Vec<String> {
    assert_eq!(run.status, 0, "{}", run.err);
    let rows = csv::Reader::from_reader(run.out.as_bytes()).into_records();
    rows.map(|row| row.unwrap().iter().take(5).join("|")).collect()
}

#[test]
fn the_sentence_tells_of_slips_and_of_each_mistake_that_fits() {
    let sheet = "student,exercise,value,pruned\nAda,3,2.5,none\nBen,3,-2.5,e f\nCy,3,2.499,e f\n";
    let run = mark(&key(RELEASED), &[], sheet);
    let expected = ["Ada|3|false|0.5|no-pruning", "Ben|3|false|0.5|", "Cy|3|false|0.5|"];
    assert_eq!(grades(&run), expected);
    for part in ["Each of no-pruning, root-alpha", "is negated", "2.499 is only close to 2.5"] {
        assert!(run.out.contains(part), "{}", run.out);
    }
    for part in ["1  with a negated value", "1  with a rounded value"] {
        assert!(run.err.contains(part), "{}", run.err);
    }
}

#[test]
fn each_row_gets_a_score_and_a_mistake_and_the_class_a_tally() {
    let sheet = "student,exercise,value,pruned\nAda,3,2.5,e f\nBen,03,2.5,none\n\
        Cy,exercise-03,2.5,None\nDi,Exercise 3,1,E-F\nEd,3.0,2.5,f\nFay,3,2.5,\nGus,3,,\n";
    let run = mark(&key(RELEASED), &[], sheet);
    assert!(run.out.starts_with("student,exercise,correct,score,mistake,sentence\n"));
    let expected = [
        "Ada|3|true|1|",
        "Ben|3|false|0.5|no-pruning",
        "Cy|3|false|0.5|no-pruning",
        "Di|3|false|0.5|value-changed",
        "Ed|3|false|0.75|",
        "Fay|3|false|0.5|",
        "Gus|3|false|0|",
    ];
    assert_eq!(grades(&run), expected);
    assert!(run.out.contains("Cuts missed: E.") && run.out.contains("no answer under `pruned`"));
    for part in ["1 of 7 answers correct", " 2  no-pruning", " 1  value-changed"] {
        assert!(run.err.contains(part), "{}", run.err);
    }
}

#[test]
fn a_cell_that_cannot_be_read_costs_its_own_part_and_says_why() {
    let sheet = "student,exercise,value,pruned\na,3,four,e f\nb,3,2.5,z\nc,4,2.5,e f\n\
        d,3.5,2.5,e f\ne,3,?,?\nf,3,2.5,\"e,f\"";
    let run = mark(&key(RELEASED), &["--json"], sheet);
    let all = run.objects();
    let expected = [
        ("`four`", json!(0.5)),
        ("`z`", json!(0.5)),
        ("no exercise `4`", json!(0)),
        ("no exercise `3.5`", json!(0)),
        ("`pruned` cannot be read", json!(0)),
    ];
    for (one, (reason, score)) in all.iter().zip(expected) {
        assert!(one["error"].as_str().unwrap().contains(reason), "{one}");
        assert_eq!((&one["correct"], &one["score"]), (&json!(false), &score));
    }
    assert!(run.err.contains("line 3 (b): `pruned` cannot be read"), "{}", run.err);
    let fields = ["type", "student", "exercise", "correct", "value", "missed", "error"];
    assert_eq!(json!(fields.map(|it| &all[5][it])), json!(["mark", "f", 3, true, 2.5, [], null]));
}

#[test]
fn a_dash_is_no_answer_even_where_nothing_is_pruned() {
    let uncut = key(&RELEASED.replace("D: 1 E: 2 F: 7", "D: 7 E: 8 F: 1").replace("[E F]", "[]"));
    let dashes = ["-", "'-", "--", "–", "—", "−", "－"];
    let rows = dashes.map(|dash| format!("a,3,2.5,{dash}\n")).concat();
    let run =
        mark(&uncut, &[], format!("student,exercise,value,pruned\n{rows}b,3,-,none\nc,3,2.5,none"));
    let all = grades(&run);
    assert_eq!(all[..7], ["a|3|false|0.5|"; 7]);
    assert_eq!(all[7..], ["b|3|false|0.5|", "c|3|true|1|"]);
    assert!(!run.out.contains("cannot be read"));
}

#[test]
fn a_value_that_has_become_a_date_is_called_one() {
    let dates = ["2-May", "May-02", "05/02/2026", "2026-05-02", "02. Mai", "46144"];
    let rows = dates.map(|date| format!("a;3;{date};e f\n")).concat();
    let sheet = format!("student;exercise;value;pruned\n{rows}b;3;5/2;e f\nc;3;2,500;e f\n");
    let run = mark(&key(RELEASED), &[], sheet);
    for date in dates {
        let told = format!("`{date}` is a date");
        assert!(run.out.contains(&told) && run.err.contains(&told), "{date}: {run:?}");
    }
    assert_eq!(grades(&run)[5..], ["a|3|false|0.5|", "b|3|true|1|", "c|3|true|1|"]);
}

#[test]
fn a_score_is_rounded_once() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "--seed 7 --fair");
    // The value is blank and the move is wrong. Three of four pruned leaves are a third of 3/4.
    let sheet = "student,exercise,value,pruned,move\na,1,,G H J,right";
    assert_eq!(mark(&folder, &["--json"], sheet).objects()[0]["score"], 0.25);
}

#[test]
fn marks_with_accents_start_with_a_byte_order_mark() {
    let run = mark(&key(RELEASED), &[], "student,exercise,value\nŁucja,3,2.5\n");
    assert!(run.out.starts_with("\u{feff}student,") && run.out.contains("\nŁucja,3,"), "{run:?}");
}

#[test]
fn a_sheet_may_be_as_spreadsheets_save_it() {
    let key = key(RELEASED);
    let plain = "student\texercise\tvalue\tpruned\r\nZoë\t3\t2,5\tE, F\r\n";
    let wide = [0xFEFF].into_iter().chain(plain.encode_utf16()).flat_map(u16::to_le_bytes);
    for sheet in [
        "\u{feff}sep=;\r\nMidterm, by student;;;;\r\n;;;;\r\n; Pruned ;VALUE;Student;Exercise\r\n\r\n;e, f;2,5;Zoë;3\r\n;;;;\r\n".into(),
        "student,exercise,value,pruned,move,notes\rZoë,3,\"2,5\",\"e\nf\",,late".into(),
        wide.collect_vec(),
    ] {
        assert_eq!(grades(&mark(&key, &[], sheet)), ["Zoë|3|true|1|"]);
    }
}

#[test]
fn a_move_is_marked_if_it_is_there() {
    let sheet =
        "student,exercise,value,pruned,move\na,3,2.5,e f,1\nb,3,2.5,e f,right\nc,3,2.5,e f,";
    let expected = ["a|3|true|1|", "b|3|false|0.66|", "c|3|false|0.66|"];
    assert_eq!(grades(&mark(&key(RELEASED), &[], sheet)), expected);
}

#[test]
fn names_stay_text() {
    let key = key(RELEASED);
    let sheet = "student,exercise,value\n=1+1,3,2.5\na;@b\x1b[2J,-3,2.5\n";
    let run = mark(&key, &[], sheet);
    assert_eq!(grades(&run), ["'=1+1|3|true|1|", r"a;'@b\u{1b}[2J|'-3|false|0|"]);
    assert!(run.err.contains("no column is called `pruned`"));
    assert_eq!(mark(&key, &["--json"], sheet).objects()[0]["student"], "=1+1");

    let sheet = "student,exercise,value,＝x\n＋1,3,2.5,＠a\n－1,3,2.5,a;\u{3000}=b\n";
    let out = mark(&key, &[], sheet).out;
    for guarded in [",'＝x\n", "\n'＋1,", ",'＠a\n", "\n'－1,", ",a;'\u{3000}=b\n"] {
        assert!(out.contains(guarded), "{guarded}: {out}");
    }
}

#[test]
fn the_conventions_come_from_the_key() {
    for flags in ["--from right --root min --cut strict --tie", "--chance --from right"] {
        let folder = tempfile::tempdir().unwrap();
        let set = write(folder.path(), &format!("--json --seed 3 --count 4 --document {flags}"));
        let rows = set.objects().into_iter().map(|one| {
            let paths = one["pruned"].as_array().unwrap().iter().join(" ");
            format!("s;{};{};{paths}\n", one["number"], one["value"])
        });
        let run = mark(&folder, &[], format!("student;exercise;value;pruned\n{}", rows.format("")));
        assert!(run.err.starts_with("4 of 4 answers correct"), "{flags}: {run:?}");
    }
}

#[test]
fn a_sheet_or_key_that_cannot_be_trusted_is_refused_whole() {
    let good = "student,exercise,value,pruned\na,3,2.5,e f\n";
    let sound = key(RELEASED);
    let edited = key(&RELEASED.replace("D: 1", "D: 9"));
    let empty = tempfile::tempdir().unwrap();
    let twice = key(RELEASED);
    fs::write(twice.path().join("exercise-003.lmx"), RELEASED).unwrap();
    for (key, sheet, message) in [
        (&sound, "", "no column is called `student`"),
        (&sound, "student,task,value\na,3,1", "no column is called `exercise`"),
        (&sound, "student,exercise,value,Value\n", "two columns are called `value`"),
        (&sound, "student,exercise,value\n\"a,3,1\nb,3,1\n", "line 2 is never closed"),
        (&sound, "PK\x03\x04\0", "a workbook"),
        (&edited, good, "is not a key"),
        (&empty, good, "has no script"),
        (&twice, good, "two scripts for exercise 3"),
    ] {
        let run = mark(key, &[], sheet);
        assert!(run.status == 1 && run.out.is_empty() && run.err.contains(message), "{run:?}");
    }
}
