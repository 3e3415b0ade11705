//! Generated expressions, against Clojure itself.

use crate::support::{feed, json};
use itertools::Itertools;
use std::process::Command;

/// For each type, its plainest expressions and then the others. `$N` is a hole for a number, `$S`
/// for a sequence of numbers, `$V` a vector, `$M` a map, `$B` a test, `$F` a function of a number,
/// `$P` a test of one, `$K` a keyword and `$A` anything.
const GRAMMAR: [(char, &str, &str); 9] = [
    ('K', ":a | :b | :c", ":a | (keyword (name $K)) | (if $B $K $K)"),
    ('F', "inc | dec | - | identity | (fn [x] (* 2 x)) | abs", "
        (comp $F $F) | (partial + $N) | (constantly $N) | (memoize $F) | (fn [x] (max x $N)) | (comp $F $F $F)
        | (fn f ([x] (f x $N)) ([x y] (- x y))) | (fn [& xs] (count xs)) | (fnil $F 0) | (fn [x] (mod x 3))"),
    ('P', "odd? | even? | pos? | neg? | zero? | #{1 2}", "
        (complement $P) | (partial < $N) | (set $S) | (every-pred $P $P) | (some-fn $P $P) | (comp $P $F)"),
    ('B', "true | false | nil", "
        (< $N $N) | (>= $N $N $N) | (= $A $A) | (not= $S $S) | (== $N $N) | (not $A) | (and $B $B) | (or $B $B)
        | (empty? $S) | (every? $P $S) | (some $P $S) | (not-any? $P $S) | (not-every? $P $S) | (contains? $M $K)
        | (contains? $V $N) | (nil? $A) | (some? $A) | (coll? $A) | (vector? $A) | (map? $A) | (number? $A)
        | (sequential? $A) | (= (set $S) (set $S)) | (= $M $M) | (boolean $A) | (distinct? $N $N $N) | (true? $A)"),
    ('N', "0 | 1 | 2 | 3 | -1 | 5", "
        (+ $N $N) | (- $N $N) | (* $N $N) | (max $N $N) | (min $N $N $N) | (quot $N 2) | (rem $N 3) | (mod $N -3)
        | ($F $N) | (count $S) | (count $M) | (nth $V $N $N) | (get $M $K $N) | ($K $M $N) | ($M $K $N)
        | (reduce + $S) | (reduce max $N $S) | (apply min $N $S) | (apply + $N $N $S) | (compare $N $N)
        | (compare $V $V) | (apply max-key $F $N $S) | (apply min-key $F $N $S) | (if $B $N $N) | (if-not $B $N $N)
        | (let [[a b & c] $S] (+ (or a 0) (or b 0) (count c))) | (let [{:keys [a b] :or {a 7 b $N}} $M] (- a b))
        | (loop [i 0 t $N] (if (< i 3) (recur (inc i) ($F t)) t)) | (case $N 0 $N (1 2) $N $N) | (case $K :a $N $N)
        | (loop [[x & r] $S t 0] (if x (recur r (+ t x)) t)) | (condp < $N 3 $N 0 $N $N) | (cond-> $N $B inc $B (* 2))
        | (if-let [x (first $S)] x $N) | (if-some [x $B] $N $N) | (as-> $N x (* x 2) (- $N x)) | (cond $B $N :else $N)
        | (let [a (atom $N)] (swap! a + $N) (doseq [x $S] (swap! a + x)) @a) | (reduce-kv (fn [t k v] (+ t v)) $N $M)
        | (let [a (atom 0) b (swap! a inc) c (reset! a $N)] (dotimes [i 2] (swap! a + i)) (+ b c @a))
        | (letfn [(e [n] (if (pos? n) (o (dec n)) 0)) (o [n] (if (pos? n) (e (dec n)) 1))] (e $N))
        | (reduce (fn [t x] (if ($P x) (reduced t) (+ t x))) 0 $S) | (count (set $S)) | (count (pr-str $A))
        | (bit-and $N $N) | (bit-xor $N $N) | (bit-shift-left $N 2) | (Math/abs (long $N)) | (get-in {:a $M} [:a $K] $N)
        | ((fn [x & {:keys [y] :or {y 4}}] (- x y)) $N) | ((fn [n t] (if (pos? n) (recur (dec n) (+ t n)) t)) $N 0)"),
    ('V', "[] | [1] | [3 1 2] | [2 2 0 -1 5]", "
        [$N $N] | (vec $S) | (conj $V $N) | (mapv $F $S) | (filterv $P $S) | (into $V $S) | (assoc $V 0 $N)
        | (subvec (conj $V $N) 1) | (pop (conj $V $N $N)) | ((juxt $F $F) $N) | (update (conj $V 1) 0 $F)
        | (mapv + $S $S) | (replace {1 $N} $V) | (let [[a :as all] $V] all) | (empty $V) | (vector $N)
        | (subvec $V $N $N) | (subvec (conj (subvec (into $V (range 40)) 2 38) $N) 33) | (pop $V)"),
    ('S', "nil | () | '(1 2 3) | [4 0 4] | (range 5)", "
        $V | (map $F $S) | (map + $S $S) | (filter $P $S) | (remove $P $S) | (take $N $S) | (drop $N $S) | (rest $S)
        | (next $S) | (seq $S) | (cons $N $S) | (conj $S $N) | (concat $S $S) | (reverse $S) | (sort $S) | (sort > $S)
        | (sort-by $F $S) | (sort-by $F > $S) | (distinct $S) | (dedupe $S) | (take-while $P $S) | (drop-while $P $S)
        | (butlast $S) | (drop-last $N $S) | (take-last $N $S) | (take-nth 2 $S) | (interleave $S $S) | (interpose $N $S)
        | (mapcat (fn [x] [x $N]) $S) | (flatten [$S [$N $S]]) | (reductions + $S) | (reductions - $N $S) | (vals $M)
        | (take 5 (cycle $S)) | (take 3 (iterate $F $N)) | (repeat $N $N) | (range $N $N) | (range $N $N -2)
        | (map-indexed * $S) | (keep (fn [x] (when ($P x) x)) $S) | (keep-indexed (fn [i x] (when ($P i) x)) $S) | (list $N $N)
        | (for [x $S y $S :when ($P y) :let [z (+ x y)]] z) | (for [x $S :while ($P x) y [1 2]] (* x y))
        | (for [x $S y $S :while (< y x)] y) | (lazy-seq $S) | (lazy-cat $S $S) | (nthrest $S $N) | (nthnext $S $N)
        | (not-empty $S) | (into () $S) | (sort (disj (set $S) $N)) | (list* $N $S) | ((fn [& xs] xs)) | (when $B $S)
        | (some->> $S (map $F)) | (cond->> $S $B (map $F)) | (#(map inc %&) $N $N) | (doall (map $F $S))"),
    ('M', "{} | {:a 1} | {:b 2 :a 0}", "
        {:c $N :a $N} | (assoc $M $K $N) | (dissoc $M $K) | (merge $M $M) | (merge-with + $M $M) | (conj $M [$K $N])
        | (update $M $K (fnil + 0) $N) | (select-keys $M [$K $K]) | (zipmap [:a :b :c] $S) | (update-vals $M $F)
        | (into {} (for [[k v] $M :when ($P v)] [k ($F v)])) | (assoc nil $K $N) | (:a (assoc-in {} [:a $K] $N))"),
    ('A', "nil | 1 | :a | \"x\" | 'y | [1]", "
        $N | $S | $V | $M | $B | (first $S) | (second $S) | (last $S) | (peek $V) | (get $V $N) | ($K $M) | ($K $N)
        | (keys $M) | (seq $M) | (find $M $K) | (partition 2 $S) | (partition 2 1 $S) | (partition 3 3 [0] $S)
        | (partition-all 2 $S) | (partition-by $P $S) | (split-at $N $S) | (split-with $P $S) | (str $N $K $V nil)
        | (sort (frequencies $S)) | (sort-by key (group-by $F $S)) | (update-in {:a $M} [:a $K] (fnil inc 0))
        | (some-> $M (get $K) inc) | (when-let [[a b] (seq $S)] [b a]) | (when-first [x $S] x) | (when-not $B $A) | [$A $A]
        | (get {$V $N} $S) | (get (zipmap (range 20) (range 5 25)) $N) | (clojure.string/join \",\" $S) | (do $A $A)
        | (let [{a :a [x] :v :as m} {:a $N :v $S}] [a x (count m)]) | (ffirst [$S]) | (map vector $S $S) | (or $A $A)"),
];

/// An expression of type `kind`, by a linear congruential generator in `state`.
fn expression(kind: char, depth: u32, state: &mut u64) -> String {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    let (_, plain, others) = GRAMMAR.iter().find(|(own, ..)| *own == kind).unwrap();
    let choices = if depth == 0 { plain } else { others }.split('|').collect_vec();
    let mut parts = choices[(*state >> 33) as usize % choices.len()].trim().split('$');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| {
        let depth = depth.saturating_sub(1 + u32::from(*state >> 62 == 0));
        text + &expression(part.chars().next().unwrap(), depth, state) + &part[1..]
    })
}

/// What Clojure prints for an expression that throws.
const THROWS: &str = "throws";

/// What `pr-str` gives for each of `expressions`, or `None` where Clojure throws.
fn clojures_answers(expressions: &[String]) -> Vec<Option<String>> {
    let mut lines = expressions
        .iter()
        .map(|text| format!("(println (try (pr-str {text}) (catch Exception e \"{THROWS}\")))"));
    let run = feed(Command::new("clojure").arg("-"), lines.join("\n"));
    assert_eq!((run.status, run.out.lines().count()), (0, expressions.len()), "{}", run.err);
    run.out.lines().map(|line| (line != THROWS).then(|| line.to_owned())).collect()
}

/// How lazymax differs from Clojure on `expression`, if it does. Where Clojure throws, it must fail
/// too.
fn difference(expression: &str, clojures: Option<&str>) -> Option<String> {
    let ours = json(&format!("(ns oracle) (pr-str {expression})"));
    let agrees = match clojures {
        Some(text) => ours["value"] == text,
        None => ours["type"] == "error",
    };
    let clojures = clojures.unwrap_or(THROWS);
    (!agrees).then(|| format!("{expression}\n  Clojure {clojures}, lazymax {ours}"))
}

#[test]
fn a_value_or_a_failure_on_one_side_alone_is_a_difference() {
    assert!(difference("(inc 1)", Some("2")).is_none());
    assert!(difference("(inc nil)", None).is_none());
    assert!(difference("(inc 1)", Some("3")).is_some());
    assert!(difference("(inc 1)", None).is_some());
    assert!(difference("(inc nil)", Some("2")).is_some());
}

#[test]
#[ignore = "needs clojure"]
fn generated_expressions_have_the_values_that_clojure_gives() {
    let mut state = 1;
    let kinds = "NSAVMBSNA".chars().cycle().zip([1, 2, 3, 2].into_iter().cycle()).take(3000);
    let all = kinds.map(|(kind, depth)| expression(kind, depth, &mut state)).collect_vec();
    let answers = clojures_answers(&all);
    let differences = all
        .iter()
        .zip(&answers)
        .filter_map(|(expression, answer)| difference(expression, answer.as_deref()))
        .sorted_by_key(String::len)
        .collect_vec();
    let shortest = differences.iter().take(20).join("\n");
    assert!(differences.is_empty(), "{} differ:\n{shortest}", differences.len());
    assert!(answers.iter().filter(|answer| answer.is_none()).count() < 100);
}
