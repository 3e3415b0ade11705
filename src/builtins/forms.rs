//! The help for the forms, which `eval::compile` implements, and two built-ins that belong with
//! them.

use crate::answer::Answer;
use crate::base::Fault;
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::print::{brief, peek};
use crate::eval::value::Value;
use itertools::Itertools;

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "def",
        "(def NAME X)",
        "Names a value. It is computed when first needed, and once. Within X, NAME means what it meant before.",
        "(def t (max (min 3 12 8) (min 2 4 6)))",
    ),
    Builtin::new(
        "defn",
        "(defn NAME [PARAMETER…] BODY…)",
        "Names a function, which may have a docstring, and a list ([PARAMETER…] BODY…) for \
         each arity. Functions may call each other, whichever is defined first.",
        "(defn double [x] (* 2 x))",
    ),
    Builtin::new(
        "fn",
        "(fn [PARAMETER…] BODY)",
        "A function; #(+ % 1) is short for (fn [x] (+ x 1)). A name may come first, and `& \
         more` last. A parameter [a b] or {:keys [a b]} takes its value apart.",
        "(map (fn [[a b]] (+ a b)) [[1 2] [3 4]])",
    ),
    Builtin::new(
        "let",
        "(let [NAME X …] BODY)",
        "Names values within BODY. Each is computed only if it is needed.",
        "(let [low (min 3 12)] (max low 2))",
    ),
    Builtin::new(
        "if",
        "(if TEST THEN ELSE)",
        "THEN unless TEST is false or nil, and otherwise ELSE, or nil without one.",
        "(if (< 1 2) :yes :no)",
    ),
    Builtin::new(
        "cond",
        "(cond TEST X … :else X)",
        "The X after the first TEST that holds, or nil.",
        "(cond (< 5 0) -1 (> 5 0) 1 :else 0)",
    ),
    Builtin::new(
        "and",
        "(and X…)",
        "The first X that is false or nil, or else the last.",
        "(and (< 1 2) (< 2 3))",
    ),
    Builtin::new(
        "or",
        "(or X…)",
        "The first X that is neither false nor nil, or else the last.",
        "(or nil 5)",
    ),
    Builtin::new(
        "->",
        "(-> X STEP…)",
        "Passes X through the steps, as the first argument of each.",
        "(-> (uniform 3 4) (order :best) alpha-beta :leaves)",
    ),
    Builtin::new(
        "->>",
        "(->> X STEP…)",
        "Passes X through the steps, as the last argument of each.",
        "(->> (range 10) (filter odd?) (reduce +))",
    ),
    Builtin::new(
        "assert",
        "(assert TEST MESSAGE)",
        "Fails the script unless TEST holds. MESSAGE may be left out.",
        "(assert (= (max (min 3 12) (min 2 ?)) 3))",
    ),
    Builtin::new(
        "error",
        "(error MESSAGE…)",
        "Fails, if it is ever computed.",
        "(max 3 (min 2 (error \"never read\")))",
    )
    .lazy(1, MANY, error),
    Builtin::new(
        "peek",
        "(peek X)",
        "Prints X without computing anything, with _ for what is not computed yet.",
        "(peek (max 1 (+ 1 1)))",
    )
    .lazy(1, 1, |call| Ok(Answer::Value(peek(call.take(0))?).into())),
    Builtin::new("do", "(do X…)", "Computes each in turn, and gives the last.", "(do 1 2)"),
    Builtin::new(
        "loop",
        "(loop [NAME X …] BODY…)",
        "As `let`, and a `recur` goes round again.",
        "(loop [n 5 product 1] (if (zero? n) product (recur (dec n) (* n product))))",
    ),
    Builtin::new(
        "recur",
        "(recur X…)",
        "Goes back to the nearest `loop` or function with new values. It takes no stack.",
        "((fn [n] (if (< n 100) (recur (* 2 n)) n)) 1)",
    ),
    Builtin::new(
        "letfn",
        "(letfn [(NAME [PARAMETER…] BODY…) …] BODY…)",
        "Names functions that may call each other.",
        "(letfn [(twice [x] (* 2 x))] (twice 4))",
    ),
    Builtin::new(
        "for",
        "(for [NAME SEQ … :when TEST :while TEST :let [NAME X]] X)",
        "The lazy sequence of X for each combination.",
        "(for [x [1 2 3] y [10 20] :when (odd? x)] (+ x y))",
    ),
    Builtin::new(
        "doseq",
        "(doseq [NAME SEQ …] BODY…)",
        "As `for`, at once and for its effects.",
        "(doseq [x [1 2]] (println x))",
    ),
    Builtin::new(
        "dotimes",
        "(dotimes [NAME N] BODY…)",
        "BODY for each number below N.",
        "(dotimes [i 2] (println i))",
    ),
    Builtin::new(
        "while",
        "(while TEST BODY…)",
        "BODY for as long as TEST holds.",
        "(let [n (atom 3)] (while (pos? @n) (swap! n dec)))",
    ),
    Builtin::new("when", "(when TEST BODY…)", "BODY if TEST holds, or nil.", "(when (< 1 2) :yes)"),
    Builtin::new(
        "when-not",
        "(when-not TEST BODY…)",
        "BODY unless TEST holds.",
        "(when-not false 1)",
    ),
    Builtin::new(
        "if-not",
        "(if-not TEST THEN ELSE)",
        "`if` with the opposite test.",
        "(if-not nil 1 2)",
    ),
    Builtin::new(
        "if-let",
        "(if-let [NAME X] THEN ELSE)",
        "THEN with X named, unless X is false or nil.",
        "(if-let [x (first [])] x 0)",
    ),
    Builtin::new(
        "when-let",
        "(when-let [NAME X] BODY…)",
        "`if-let` with no ELSE.",
        "(when-let [x (seq [4])] (first x))",
    ),
    Builtin::new(
        "if-some",
        "(if-some [NAME X] THEN ELSE)",
        "THEN with X named, unless X is nil.",
        "(if-some [x false] x 0)",
    ),
    Builtin::new(
        "when-some",
        "(when-some [NAME X] BODY…)",
        "`if-some` with no ELSE.",
        "(when-some [x 1] (inc x))",
    ),
    Builtin::new(
        "when-first",
        "(when-first [NAME SEQ] BODY…)",
        "BODY with the first item named, if there is one.",
        "(when-first [x [7 8]] x)",
    ),
    Builtin::new(
        "case",
        "(case X CONSTANT Y … DEFAULT)",
        "The Y after the constant that equals X. A list stands for any of its constants.",
        "(case :o :x 1 (:o :O) -1 0)",
    ),
    Builtin::new(
        "condp",
        "(condp F X A Y … DEFAULT)",
        "The Y after the first A for which (F A X) holds.",
        "(condp < 5 9 :high 3 :middle :low)",
    ),
    Builtin::new(
        "cond->",
        "(cond-> X TEST STEP …)",
        "As ->, with only the steps whose tests hold.",
        "(cond-> 1 true inc false (* 100))",
    ),
    Builtin::new(
        "cond->>",
        "(cond->> X TEST STEP …)",
        "As ->>, with only the steps whose tests hold.",
        "(cond->> [1 2] true (map inc))",
    ),
    Builtin::new(
        "some->",
        "(some-> X STEP…)",
        "As ->, up to the first nil.",
        "(some-> {:a 1} :b inc)",
    ),
    Builtin::new(
        "some->>",
        "(some->> X STEP…)",
        "As ->>, up to the first nil.",
        "(some->> [1 2] (map inc) first)",
    ),
    Builtin::new(
        "as->",
        "(as-> X NAME STEP…)",
        "Passes X through steps that call it NAME.",
        "(as-> 3 n (* n n) (- 10 n))",
    ),
    Builtin::new(
        "lazy-seq",
        "(lazy-seq BODY…)",
        "The sequence that BODY gives, computed when it is first read.",
        "(take 3 ((fn from [n] (lazy-seq (cons n (from (inc n))))) 5))",
    ),
    Builtin::new(
        "lazy-cat",
        "(lazy-cat SEQ…)",
        "`concat`, with each part computed when it is reached.",
        "(lazy-cat [1] [2])",
    ),
    Builtin::new(
        "quote",
        "(quote X)",
        "X as data, in which a name is a symbol. 'X is short for it.",
        "(first '(a b))",
    ),
    Builtin::new(
        "comment",
        "(comment X…)",
        "Ignores its forms, and gives nil. #_ strikes out one form.",
        "(comment (error \"never\"))",
    ),
    Builtin::new(
        "defn-",
        "(defn- NAME [PARAMETER…] BODY…)",
        "The same as `defn`.",
        "(defn- half [x] (/ x 2))",
    ),
    Builtin::new(
        "defonce",
        "(defonce NAME X)",
        "`def`, unless NAME is defined.",
        "(defonce table (atom {}))",
    ),
    Builtin::new(
        "declare",
        "(declare NAME…)",
        "Says that these are defined further on.",
        "(declare min-value)",
    ),
    Builtin::new(
        "ns",
        "(ns NAME)",
        "Gives the rest of the script, or of the session, Clojure's meaning where the two \
         languages disagree.",
        "(ns game.search)",
    ),
];

fn error(call: &mut Call) -> Result<Value, Fault> {
    let parts: Vec<String> = (0..call.len()).map(|index| call.read(index, brief)).try_collect()?;
    Err(Fault::new(parts.join(" ")))
}
