//! Pairs of scripts whose times should be equal, or should double with the size of their input.

use super::{ROUNDS, WITH_NUMBERS, command};

pub fn compare_pairs() {
    let game =
        format!("{WITH_NUMBERS} (lazy-negamax (unfold start :moves moves :score score) :depth 12)");
    let redefined = format!("(def bit-shift-right 0) {game}");
    compare("a game, without and with a built-in's name defined", &game, &redefined);
    compare("300 searches to depth 9, and 900 to depth 8", &searches(300, 9), &searches(900, 8));
    compare("subvec in a loop, 200,000 and 400,000 items", &slices(200_000), &slices(400_000));
    compare("progressive on a chain, 4,000 and 8,000 plies", &chain(4000), &chain(8000));
    compare("span on shared nodes, 20,000 and 40,000 uses", &shared(20_000), &shared(40_000));
}

/// Minimax enters three times as many nodes for each further ply.
fn searches(count: u32, depth: u32) -> String {
    format!(
        "(reduce + (map (fn [i] (:value (minimax (uniform 3 {depth} :seed i)))) (range {count})))"
    )
}

fn slices(items: u32) -> String {
    format!(
        "(loop [v (vec (range {items})) sum 0]
           (if (empty? v) sum (recur (subvec v 1) (+ sum (first v)))))"
    )
}

fn chain(plies: u32) -> String {
    format!("(progressive (uniform 1 {plies}))")
}

/// One subtree of `size` leaves, which lies under each of `size` nodes.
fn shared(size: u32) -> String {
    format!(
        "(def shared (apply max (range {size})))
         (first (span (apply max (map (fn [i] (min i shared)) (range {size})))))"
    )
}

fn compare(title: &str, first: &str, second: &str) {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        for (seconds, script) in best.iter_mut().zip([first, second]) {
            *seconds = seconds.min(command(&["-e", script]).seconds);
        }
    }
    let [first, second] = best;
    println!("{title}: {first:.4} s and {second:.4} s: {:.2}×", second / first);
}
