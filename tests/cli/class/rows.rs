//! Every row of a sheet is accounted for.

use super::columns::refusal;
use super::marking::{RELEASED, grades, key, mark};
use crate::support::Run;

const HEADINGS: &str = "student,exercise,value,pruned\n";

fn marked(rows: &str) -> Run {
    mark(&key(RELEASED), &[], format!("{HEADINGS}{rows}"))
}

#[test]
fn a_quote_that_swallows_rows_is_refused() {
    for (rows, message) in [
        (
            "a,3,2.5,\"e, f\nb,3,2.5,e f\nc,3,2.5,\"e, f\"\n",
            "line 2 swallows the rows up to line 4",
        ),
        ("a,3,2.5,\"e f\nb,3,2.5,e f\"\n", "line 2 swallows the rows up to line 3"),
        ("\"a,3,2.5,e f\nb\",3,2.5,e f\n", "line 2 swallows the rows up to line 3"),
        ("a,3,2.5,\"e f\n\"b, c\",,2.5,e f\n", "line 2 swallows the rows up to line 3"),
        ("a,3,2.5,e f\n\nb,3,2.5,\"e f\n", "line 4 is never closed"),
    ] {
        let said = refusal(&[], &format!("{HEADINGS}{rows}"));
        assert!(said.contains(message), "{said}");
    }
    assert!(refusal(&[], &format!("\"Midterm\n{HEADINGS}a,3,2.5,e f\n")).contains("never closed"));
}

#[test]
fn cells_of_several_lines_and_quotes_in_a_cell_are_read() {
    let run = marked("\"Ada\nL\",3,2.5,\"e,\nf\"\nBo \"B\" C,3,2.5,\"\"\"e\"\"\n\"\"f\"\"\"\n");
    assert_eq!(grades(&run), [r"Ada\nL|3|true|1|", "Bo \"B\" C|3|true|1|"]);

    let sheet =
        "student,exercise,value,pruned,comment,id,year\na,3,2.5,e f,\"late,\nsorry\",17,2\n";
    assert_eq!(grades(&mark(&key(RELEASED), &[], sheet)), ["a|3|true|1|"]);
}

#[test]
fn totals_and_repeated_headings_are_no_students_and_are_mentioned() {
    let run = marked(
        "a,3,2.5,e f\nStudent,Exercise,Value,Pruned leaves\nb,3,2.5,e f\n\
         Total,6,5,n/a\nClass average:,3,2.5,#DIV/0!\nMean,3,2.5,\nMax,,2.5,\n,,5,\n",
    );
    assert_eq!(grades(&run), ["a|3|true|1|", "b|3|true|1|"]);
    for note in ["line 3 repeats the headings", "line 5 is `Total`", "line 9 has no student"] {
        assert!(run.err.contains(note), "{}", run.err);
    }
}

#[test]
fn a_student_who_is_called_like_a_total_or_not_at_all_is_marked() {
    let run = marked("Sum,3,2.5,\nTotal,3,2.5,e f\n,3,2.5,e f\nAbsent,,,\nMax,3,2.5\n");
    let expected = [
        "Sum|3|false|0.5|",
        "Total|3|true|1|",
        "|3|true|1|",
        "Absent||false|0|",
        "Max|3|false|0.5|",
    ];
    assert_eq!(grades(&run), expected);
    assert!(run.err.contains("line 4 is marked, but names no student"), "{}", run.err);
    assert!(run.err.contains("line 6 ends before `pruned`"), "{}", run.err);
}

#[test]
fn a_student_who_occurs_twice_is_mentioned() {
    let run = marked("Jo Doe,3,2.5,e f\nAl,3,2.5,e f\njo  doe,3,1,e f\n");
    assert_eq!(grades(&run).len(), 3);
    assert!(run.err.contains("`Jo Doe` occurs twice, on lines 2 and 4"), "{}", run.err);
    assert!(!run.err.contains("`Al`"));
}

#[test]
fn rows_that_the_headings_do_not_cover_are_refused() {
    let sorted = format!("a,3,2.5,e f\n{HEADINGS}z,3,2.5,e f\n");
    assert!(refusal(&[], &sorted).contains("line 1 looks like a student's row"));
    let mixed = format!("{HEADINGS}a,3,2.5,e f\nb;3;2,5;e f\n");
    assert!(refusal(&[], &mixed).contains("line 3 has another separator"));
    let pasted = format!("{HEADINGS}a,3,2.5,e f\nstudent,value,exercise,pruned\nb,3,3,e f\n");
    assert!(refusal(&[], &pasted).contains("line 3 has other headings than line 1"));
}
