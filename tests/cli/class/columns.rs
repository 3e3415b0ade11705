//! Every column of a sheet is accounted for.

use super::marking::{RELEASED, grades, key, mark};
use crate::support::Run;
use serde_json::json;

fn with_columns(columns: &[&str], sheet: &str) -> Run {
    let flags: Vec<&str> = columns.iter().flat_map(|column| ["--column", column]).collect();
    mark(&key(RELEASED), &flags, sheet)
}

/// The message and the hint of the one error that the sheet gets.
#[track_caller]
pub fn refusal(flags: &[&str], sheet: &str) -> String {
    let run = mark(&key(RELEASED), &[&["--json"], flags].concat(), sheet);
    let [error] = &run.objects()[..] else { panic!("{sheet}: {run:?}") };
    assert!(run.status == 1 && error["type"] == "error", "{sheet}: {run:?}");
    format!("{}; {}", error["message"].as_str().unwrap(), error["hint"].as_str().unwrap())
}

#[test]
fn a_part_that_may_be_under_another_heading_is_refused() {
    for (headings, cells, flag) in [
        ("answer,pruned", "99,e f", "--column value='answer'"),
        ("answer,pruned", "dunno,e f", "--column value='answer'"),
        ("Wert,pruned", "2-May,e f", "--column value='Wert'"),
        ("score,pruned", "99,e f", "--column value='score'"),
        ("value,Student answer,pruned", ",99,e f", "--column value='Student answer'"),
        ("value,Crossed out", "2.5,a b", "--column pruned='Crossed out'"),
        ("value,Leaves read", "2.5,a b c d", "--column pruned='Leaves read'"),
        ("value,pruned,Best move for MAX", "2.5,e f,no idea", "--column move='Best move for MAX'"),
        ("Expected value,pruned", "99,e f", "--column value='Expected value'"),
        ("What number do you get?,pruned", "99,e f", "--column value='What number do you get?'"),
        ("value,cuts,Which are never read?", "2.5,1,a", "--column pruned='Which are never read?'"),
        ("value,pruned,Move (2 points)", "2.5,e f,B", "--column move='Move (2 points)'"),
        ("value,pruned,Q4", "2.5,e f,2", "--column move='Q4'"),
        ("value,pruned,Zug", "2.5,e f,right", "--column move='Zug'"),
        ("value,pruned,move,MAX's pick", "2.5,e f,,right", "--column move='#6'"),
    ] {
        let said = refusal(&[], &format!("student,exercise,{headings}\na,3,{cells}\n"));
        assert!(said.contains(flag) && said.contains("#1 `student`, #2 `exercise`"), "{said}");
    }
}

#[test]
fn a_part_that_is_not_asked_is_settled_by_none() {
    let sheet = "student,exercise,value,pruned,Q4\na,3,2.5,e f,2\n";
    assert_eq!(grades(&with_columns(&["move=none"], sheet)), ["a|3|true|1|"]);
    assert_eq!(grades(&with_columns(&["move=Q4"], sheet)), ["a|3|false|0.66|"]);
}

#[test]
fn columns_that_plainly_hold_no_answer_are_not_refused() {
    let others = "ID,Email,Timestamp,Group,Section,Attempt,Comments,Points - Best move,#,Hobby,\
        Matrikel,Result";
    let cells = "1,a@b.example,2026-02-15 9:00,2,A,1,right,1,1,chess,123456,pass";
    for (headings, answers) in [("value,pruned", "2.5,e f"), ("value", "2.5"), ("pruned", "e f")] {
        let sheet = format!("student,exercise,{headings},{others}\na,3,{answers},{cells}\n");
        assert_eq!(grades(&with_columns(&[], &sheet)), ["a|3|true|1|"], "{headings}");
    }
    let asked = "student,exercise,value,pruned,Which lab are you in?\na,3,2.5,e f,2\n";
    assert_eq!(grades(&with_columns(&[], asked)), ["a|3|true|1|"]);
    let numbered = ",student,exercise,value,pruned,,\n1,a,3,2.5,e f,,\n";
    assert_eq!(grades(&with_columns(&[], numbered)), ["a|3|true|1|"]);
}

#[test]
fn a_list_that_is_spread_over_cells_is_refused() {
    for (more, message) in [
        ("", "line 3 has `f` in column #5, which has no heading"),
        (",,", "line 3 has `f` in column #5, which has no heading"),
        (",Unnamed: 4", "on line 3, the pruned leaves seem to go on"),
        (",pruned 2", "on line 3, the pruned leaves seem to go on"),
        (",comment", "on line 3, the pruned leaves seem to go on"),
    ] {
        let sheet = format!("student,exercise,value,pruned{more}\na,3,2.5,e f\nb,3,2.5,e,f\n");
        assert!(refusal(&[], &sheet).contains(message), "{more}");
    }
}

#[test]
fn other_columns_are_carried_through_under_headings_of_their_own() {
    let sheet = "id,student,Score,exercise,value,pruned,note,note,\n007,a,9,3,2.5,e f,\"x,y\",z,\n";
    let run = with_columns(&[], sheet);
    let lines: Vec<&str> = run.out.lines().collect();
    assert_eq!(
        lines[0],
        "student,exercise,correct,score,mistake,sentence,id,Score (#3),note,note (#8)"
    );
    assert!(lines[1].ends_with(",007,9,\"x,y\",z"), "{}", lines[1]);
    assert!(run.err.contains("value from `value`, pruned from `pruned`"), "{}", run.err);

    let object = &mark(&key(RELEASED), &["--json"], sheet).objects()[0];
    let columns = json!({"id": "007", "Score (#3)": "9", "note": "x,y", "note (#8)": "z"});
    assert_eq!((&object["score"], &object["columns"]), (&json!(1), &columns));
}

#[test]
fn moodles_responses_are_marked_by_naming_their_columns() {
    let sheet = "\u{feff}\"Last name\",\"First name\",\"Email address\",Status,Started,Duration,\
        Grade/3.00,\"Response 1\",\"Right answer 1\",\"Response 2\",\"Response 3\"\n\
        Doe,Jo,jo@x.example,Finished,\"15 February 2026 9:00 AM\",\"2 mins\",1,3,1,2.5,\"e, f\"\n\
        Roe,Al,al@x.example,Finished,\"15 February 2026 9:00 AM\",\"3 mins\",-,3,1,2.5,-\n\
        \"Overall average\",,,,,,1.00,,,,\n";
    let said = refusal(&[], sheet);
    assert!(said.contains("--column exercise=") && said.contains("#8 `Response 1`"), "{said}");
    let run = with_columns(&["exercise=Response 1", "value=response 2", "pruned=#11"], sheet);
    assert_eq!(grades(&run), ["Jo Doe|3|true|1|", "Al Roe|3|false|0.5|"]);
    assert!(run.err.contains("student from `First name` and `Last name`"), "{}", run.err);
}

#[test]
fn the_exports_of_forms_and_canvas_are_marked_by_naming_their_columns() {
    let google = "Timestamp,Total score,Who?,Tree,Tree [Score],Root,Root [Score],Root [Feedback],Cut\n\
        2026/02/15 9:00:00,0.00 / 0,a,3,-- / 0,2.5,-- / 0,,E;F\n";
    let microsoft = "ID,Start time,Email,Name,Total points,Who?,Tree,Points - Tree,Root,Cut\n\
        1,2/15/26 9:00:00,anonymous,,2,a,3,1,2.5,E;F;\n";
    let canvas = "Who?,id,section,attempt,Tree,1.0,Root,1.0,Cut,1.0,n correct,n incorrect,score\n\
        \"    Points Possible\",,,,3.00,,1.00,,1.00,,,,(read only)\n\
        a,1,AI,1,3,1.0,2.5,1.0,\"E,F\",1.0,2,1,2.0\n";
    for sheet in [google, microsoft, canvas] {
        let run =
            with_columns(&["student=Who?", "exercise=Tree", "value=Root", "pruned=Cut"], sheet);
        assert_eq!(grades(&run), ["a|3|true|1|"], "{sheet}");
    }
}

#[test]
fn a_flag_that_names_no_one_column_is_refused() {
    let sheet = "student,exercise,Q,Q\na,3,2.5,e f\n";
    for (flags, message) in [
        (&["--column=value=Q9"][..], "no column is called `Q9`"),
        (&["--column=value=Q"], "--column value='#3'"),
        (&["--column=value=#5"], "there is no column #5"),
        (&["--column=value=#3", "--column=value=#4"], "names `value` twice"),
        (&["--column=value=#3", "--column=pruned=#3"], "to both `value` and `pruned`"),
        (&["--column=value=none", "--column=pruned=none"], "`value` or `pruned`"),
    ] {
        assert!(refusal(flags, sheet).contains(message), "{flags:?}");
    }
    assert_eq!(grades(&with_columns(&["value=#3", "pruned=#4"], sheet)), ["a|3|true|1|"]);

    let by_place = ["--column=student=#1", "--column=exercise=#2", "--column=value=#3"];
    assert!(refusal(&by_place, "a,3,2.5\nb,3,2.5\n").contains("line 1 looks like a student's row"));
}
