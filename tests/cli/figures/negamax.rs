//! Under `:view :mover`, the drawing, the reasons and `why` have one set of numbers.

use super::{BOOK, Desk, SIXTEEN, replay};
use crate::support::text;
use itertools::Itertools;

#[test]
fn the_reason_for_a_cutoff_has_the_alpha_and_beta_of_the_drawing() {
    let search = replay(&Desk::new().figure(SIXTEEN, "t.html", ":view :mover"));
    let frames = search["frames"].as_array().unwrap();
    let cutoffs = frames.iter().filter(|it| it["event"] == "cutoff" && it["reason"].is_string());
    let cutoffs = cutoffs.collect_vec();
    assert_eq!(cutoffs.len(), 5);
    for frame in cutoffs {
        let bounds = &frame["changes"][0]["bounds"];
        let [alpha, beta] = [0, 1].map(|n| bounds[n].as_str().unwrap().replace('−', "-"));
        let reason = frame["reason"].as_str().unwrap();
        assert!(
            reason.contains(&format!("gets {} or more here (α)", &alpha["α = ".len()..])),
            "{frame}"
        );
        assert!(reason.contains(&format!(" to {} with ", &beta["β = ".len()..])), "{frame}");
    }
    assert!(frames.last().unwrap()["reason"].as_str().unwrap().contains("MIN gets -9 or more"));
}

#[test]
fn why_draws_and_tells_the_same_numbers() {
    let pruned = text(&format!("(why {BOOK} [2 2] :view :mover)"));
    assert_eq!(pruned.matches("α -2 ≥ β -3").count(), 2, "{pruned}");
    for part in ["min ≥ -2", "MIN gets -2 or more", "MAX can already hold MIN to -3"] {
        assert!(pruned.contains(part), "{part} in {pruned}");
    }
    let read = text(&format!("(why {BOOK} [3 2] :view :mover)")).split_whitespace().join(" ");
    for part in ["α -14 < β -3", "worth -3 or more to MIN", "so far is -14"] {
        assert!(read.contains(part), "{part} in {read}");
    }
}

#[test]
fn the_table_is_told_from_the_side_of_the_mover() {
    let shared = "(let [s (min 3 5)] (max 4 s (max 1 s)))";
    for (view, entry) in [(":max", "≤ 3 (an upper bound"), (":mover", "≥ -3 (a lower bound")] {
        let trace = text(&format!("(trace {shared} :with progressive :view {view})"));
        assert!(trace.contains(&format!("store [2] in the table: {entry}")), "{trace}");
    }
}
