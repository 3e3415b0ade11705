//! Sheets as people type them, against an exam that `quiz` has set.
//!
//! Exercise 1 has the value 5, the cuts G H J N and the move left. Exercise 2 has 4, D G H L and
//! left. Exercise 3 has 16, D H O P and right.

use super::marking::{grades, mark};
use crate::quiz::write;
use tempfile::TempDir;

const HEADINGS: &str = "student,exercise,value,pruned";
const ADA: &str = "Ada,1,5,G H J N";
const BEN: &str = "Ben,2,4,D G H L";

struct Exam(TempDir);

impl Exam {
    fn new(flags: &str) -> Exam {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(
            write(folder.path(), &format!("--seed 7 --count 3 --format lmx {flags}")).status,
            0
        );
        Exam(folder)
    }

    fn midterm() -> Exam {
        Exam::new("--fair")
    }

    #[track_caller]
    fn refuses(&self, sheet: &str, message: &str) {
        let run = mark(&self.0, &[], sheet);
        let said = run.err.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            run.status == 1 && run.out.is_empty() && said.contains(message),
            "{sheet}\n{run:?}"
        );
    }

    #[track_caller]
    fn gives_full_marks(&self, flags: &[&str], sheet: &str, students: usize) {
        let run = mark(&self.0, flags, sheet);
        assert!(run.err.starts_with(&format!("{students} of {students} ")), "{sheet}\n{run:?}");
    }
}

#[test]
fn ditto_marks_swallow_nobody() {
    let exam = Exam::midterm();
    for sheet in [
        format!("{HEADINGS},comments\n{ADA},\"\n{BEN},\"\n"),
        format!("group,{HEADINGS}\n\",{ADA}\n\",{BEN}\n"),
        format!("{HEADINGS}\nAda,1,5,\"\nBen,1,5,\"\n"),
        format!("{HEADINGS}\nAda,\",5,G H J N\nBen,\",5,G H J N\n"),
        format!("{HEADINGS},comments\n{ADA},\"late\nBen,,4,D G H L,ill\"\n"),
        format!("{HEADINGS},comments\n{ADA},\"late\nBen, 2, 4, D G H L, ill\"\n"),
    ] {
        exam.refuses(&sheet, "line 2 swallows the rows up to line 3");
    }
    exam.refuses(&format!("group,room,{HEADINGS}\n\",\",{ADA}\n"), "a lone quote on line 2");
}

#[test]
fn a_comment_may_show_the_working() {
    let exam = Exam::midterm();
    for comment in [
        "I read\n10,5,9,3,17,18,1,13,16,2,8,4",
        "My working:\nmins, 5, 3, 17, 1",
        "Well,\nfirst, I went left, then, at last, right",
        "\nlate\n",
    ] {
        let sheet = format!("{HEADINGS},comments\n{ADA},\"{comment}\"\n{BEN},\n");
        exam.gives_full_marks(&[], &sheet, 2);
    }
}

#[test]
fn a_list_that_runs_into_the_next_column_is_refused() {
    let exam = Exam::midterm();
    for (headings, cells) in [
        ("id,email,comments", "G,H,J,N"),
        ("id", "G,H"),
        ("group", "G,H"),
        ("comments", "G H J,N"),
        ("comments", "G H J, and N"),
        ("comments", "G H,J N"),
        ("comments", "G H,A"),
        ("id,pruned 2", "G H,1041,J N"),
    ] {
        exam.refuses(&format!("{HEADINGS},{headings}\nAda,1,5,{cells}\n"), "seem to go on");
    }
    for (heading, first, second) in [("Group ID", "A", "B"), ("Late", "N", "N"), ("Note", "A", "B")]
    {
        exam.gives_full_marks(
            &[],
            &format!("{HEADINGS},{heading}\n{ADA},{first}\n{BEN},{second}"),
            2,
        );
    }
    // Cy has missed N, and is not late.
    let sheet = format!("{HEADINGS},Late\n{ADA},N\nCy,1,5,G H J,N\n");
    assert_eq!(grades(&mark(&exam.0, &[], sheet)).len(), 2);
}

#[test]
fn a_decimal_comma_without_quotes_is_refused() {
    let exam = Exam::new("--chance --depth 4 --fair");
    for sheet in [
        "student,exercise,pruned,value,comments\nAda,1,N O P,5,5\n",
        "student,exercise,pruned,value,group\nAda,1,N O P,5,5\n",
        "student,exercise,value,pruned,id\nAda,1,5,5,N O P\n",
    ] {
        exam.refuses(sheet, "the value seems to go on");
    }
    exam.gives_full_marks(&[], "student,exercise,pruned,value,group\nAda,1,N O P,5.5,5\n", 1);
}

#[test]
fn two_columns_for_one_role_must_agree() {
    let exam = Exam::midterm();
    let variants = "student,exercise,variant,value,pruned\nAda,1,2,4,D G H L\nBen,1,3,16,D H O P\n";
    exam.refuses(variants, "--column exercise='variant'");
    exam.gives_full_marks(&["--column=exercise=variant"], variants, 2);
    exam.refuses(&format!("{HEADINGS},root value\n{ADA},10\n"), "--column value='root value'");
    exam.refuses(&format!("{HEADINGS},move,best move\n{ADA},left,right\n"), "disagree on line 2");
    exam.gives_full_marks(&[], &format!("{HEADINGS},root value,cuts\n{ADA},5.0,3\n"), 1);
}

#[test]
fn a_part_is_found_under_any_heading() {
    let exam = Exam::midterm();
    for (headings, cells, part) in [
        ("value,Leaf IDs", "5,G H J N", "pruned"),
        ("value,Leaf name", "5,A", "pruned"),
        ("value,notes", "5,G H J N", "pruned"),
        ("value,Section", "5,G H J N", "pruned"),
        ("value,Blätter", "5,G und H", "pruned"),
        ("value,Blätter", "5,keine", "pruned"),
        ("value,G,H,J,N", "5,x,x,x,x", "pruned"),
        ("Points for MAX,pruned", "9,G H J N", "value"),
        ("Number,pruned", "5,G H J N", "value"),
        ("value,pruned,Best option (1 mark)", "5,G H J N,2", "move"),
        ("value,pruned,Child ID", "5,G H J N,2", "move"),
        ("value,pruned,Zug", "5,G H J N,rechts", "move"),
        ("value,pruned,Q4", "5,G H J N,links", "move"),
    ] {
        exam.refuses(
            &format!("student,exercise,{headings}\nAda,1,{cells}\n"),
            &format!("{part}=none"),
        );
    }
}

#[test]
fn numbers_and_titles_that_are_no_answers_are_not_refused() {
    let exam = Exam::midterm();
    let headings = "Gruppe,Groupe,Shift,Versuch,HW1,cutoffs,Resit,Lp.,S/N,Roll,Unnamed: 0";
    let numbers = ",1".repeat(11);
    exam.gives_full_marks(&[], &format!("{HEADINGS},{headings}\n{ADA}{numbers}\n"), 1);
    let titles = "Max points,1,1,1\nWeek,2,Points,10\nSeed,3,Count,30";
    exam.gives_full_marks(&[], &format!("{titles}\n{HEADINGS}\n{ADA}\n"), 1);
    let margin = format!(",,{HEADINGS}\nGroup A,1.,{ADA}\n,2.,{BEN}\n");
    exam.gives_full_marks(&[], &margin, 2);
    assert!(mark(&exam.0, &[], margin).out.contains(",Group A,1.\n"));
}

#[test]
fn moves_and_names_are_read_as_they_are_meant() {
    let exam = Exam::midterm();
    exam.gives_full_marks(&[], &format!("{HEADINGS},move\n{ADA},L\nCy,3,16,D H O P,R\n"), 2);
    exam.gives_full_marks(&[], &format!("{HEADINGS},move\n{ADA},-\n{BEN},-\n"), 2);
    let sheet = "Name,Surname,exercise,value,pruned\nAda,King,1,5,G H J N\n";
    assert_eq!(grades(&mark(&exam.0, &[], sheet)), ["Ada King|1|true|1|"]);
}

#[test]
fn a_value_may_have_a_sign_that_allows_it() {
    let sheet = format!("{HEADINGS}\nAda,1,≤ 5,G H J N\nBen,1,< 5,G H J N\nCy,1,5 4,G H J N\n");
    let run = mark(&Exam::midterm().0, &[], sheet);
    assert_eq!(grades(&run), ["Ada|1|true|1|", "Ben|1|false|0.5|", "Cy|1|false|0.5|"]);
    assert!(run.err.contains("2  with a cell that cannot be read"), "{run:?}");
}

#[test]
fn a_cell_that_cannot_be_read_is_explained_in_its_own_terms() {
    let exam = Exam::midterm();
    let sheet = format!("{HEADINGS},move\nAda,1,5/0,6 15 7 20,up\nBen,1,02.11.,G,left\n");
    let out = mark(&exam.0, &[], sheet).out;
    for reason in ["0 below the line", "not their values", "left or right", "`02.11.` is a date"] {
        assert!(out.contains(reason), "{reason}: {out}");
    }
    let run = mark(&exam.0, &["--column=value=none", "--column=pruned=none"], HEADINGS);
    assert!(run.err.contains("nothing to mark"), "{run:?}");
}
