//! What the names of functions mean, where the file does not define them.

use crate::import::words::parts;
use crate::search::Side;

/// The side whose choice a function such as `max` or `np.argmin` makes.
pub fn picking_side(name: &str) -> Option<Side> {
    match name {
        "max" | "Max" | "fmax" | "maximum" | "argmax" | "maxOf" | "max_element" => Some(Side::Max),
        "min" | "Min" | "fmin" | "minimum" | "argmin" | "minOf" | "min_element" => Some(Side::Min),
        _ => None,
    }
}

/// Whether the name of a function says that it searches a game tree.
pub fn names_search(name: &str) -> bool {
    let joined = parts(name).concat();
    ["minimax", "minmax", "maxmin", "maximin", "negamax", "alphabeta", "alfabeta", "expecti"]
        .iter()
        .any(|word| joined.contains(word))
        || matches!(joined.as_str(), "maxvalue" | "minvalue" | "ab" | "abprune" | "abpruning")
}

/// Whether a function that the file does not define is likely to search the tree that it is given.
pub fn may_search(name: &str) -> bool {
    let words = ["search", "solve", "best", "evaluate", "prune", "pruning"];
    names_search(name) || has_part(name, &words)
}

/// Whether the name of a function says that it makes the objects of a tree from data.
pub fn names_builder(name: &str) -> bool {
    let verbs = ["build", "create", "make", "construct", "convert", "parse", "from", "generate"];
    has_part(name, &verbs) || parts(name).ends_with(&["to".to_owned(), "tree".to_owned()])
}

/// Whether the name of a list says that each of its items is a tree or a test.
pub fn names_collection(name: &str) -> bool {
    has_part(name, &["trees", "tests", "cases", "examples", "games", "problems", "exercises"])
}

/// Whether a function or a method shows or checks what it is given, and so changes nothing.
pub fn only_reads(name: &str) -> bool {
    let verbs = [
        "print",
        "println",
        "printf",
        "pprint",
        "puts",
        "echo",
        "log",
        "info",
        "debug",
        "write",
        "dump",
        "dumps",
        "show",
        "display",
        "draw",
        "plot",
        "render",
        "visualize",
        "visualise",
        "assert",
        "check",
        "validate",
        "verify",
        "save",
        "export",
        "each",
        "foreach",
        "table",
        "add",
        "append",
        "push",
        "extend",
        "update",
        "len",
        "type",
        "expect",
    ];
    has_part(name, &verbs)
}

/// Whether a method changes the list or the object that it is called on.
pub fn changes_receiver(method: &str) -> bool {
    let verbs = [
        "append",
        "appendleft",
        "extend",
        "insert",
        "remove",
        "pop",
        "popitem",
        "popleft",
        "clear",
        "sort",
        "reverse",
        "update",
        "setdefault",
        "push",
        "shift",
        "unshift",
        "splice",
        "fill",
        "add",
        "set",
        "put",
        "erase",
        "emplace",
        "resize",
        "assign",
        "swap",
        "delete",
        "discard",
        "rotate",
        "shuffle",
        "retain",
        "truncate",
        "drain",
        "dedup",
        "setitem",
        "delitem",
        "iadd",
    ];
    method.ends_with('!')
        || method == "copyWithin"
        || parts(method).first().is_some_and(|verb| verbs.contains(&verb.as_str()))
}

/// Whether a function of a standard library changes a list that it is given.
pub fn changes_argument(function: &str) -> bool {
    let names = [
        "shuffle",
        "randomshuffle",
        "sort",
        "stablesort",
        "qsort",
        "reverse",
        "fill",
        "swap",
        "rotate",
        "heapify",
        "heappush",
        "heappop",
        "insort",
        "memset",
        "scanf",
        "setattr",
        "setitem",
        "assign",
        "iota",
        "transform",
        "setall",
        "nextpermutation",
        "replaceall",
    ];
    names.contains(&parts(function).concat().as_str())
}

/// Whether a function or a method gives items of its data, so that to change them changes it.
pub fn gives_items(name: &str) -> bool {
    matches!(
        name,
        "enumerate"
            | "zip"
            | "iter"
            | "iter_mut"
            | "next"
            | "get"
            | "at"
            | "items"
            | "values"
            | "keys"
            | "entries"
            | "begin"
            | "end"
            | "front"
            | "back"
            | "first"
            | "last"
            | "pop"
            | "popleft"
            | "shift"
            | "choice"
            | "find"
            | "data"
            | "stream"
            | "setdefault"
    )
}

/// Whether a function or a method makes a new list of the items of its data.
pub fn rearranges(name: &str) -> bool {
    matches!(
        name,
        "sorted"
            | "reversed"
            | "filter"
            | "slice"
            | "concat"
            | "list"
            | "tuple"
            | "dict"
            | "set"
            | "copy"
            | "deque"
            | "sample"
            | "subList"
            | "toReversed"
            | "toSorted"
    )
}

/// Whether a function makes a list of its arguments, as `List.of(3, 5)` does.
pub fn lists_arguments(name: &str) -> bool {
    matches!(
        name,
        "asList" | "of" | "listOf" | "mutableListOf" | "arrayOf" | "intArrayOf" | "Array" | "List"
    )
}

/// If a function or a method of this name copies its data: whether the copy is deep.
pub fn copy_depth(name: &str) -> Option<bool> {
    match name {
        "list" | "tuple" | "dict" | "OrderedDict" | "copy" | "clone" | "slice" | "from"
        | "freeze" | "ArrayList" | "to_vec" => Some(false),
        "deepcopy" | "structuredClone" | "array" | "asarray" | "tolist" | "loads" | "parse"
        | "literal_eval" | "eval" => Some(true),
        _ => None,
    }
}

fn has_part(name: &str, words: &[&str]) -> bool {
    parts(name).iter().any(|part| words.contains(&part.as_str()))
}
