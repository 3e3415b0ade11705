//! Every place where lazymax and Clojure give the same text different meanings.
//!
//! Other code asks one of the questions below, and never tests which dialect it has. The table in
//! `docs/clojure.md` tells users of the same differences.

/// Whose meaning a text has where the two languages disagree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Everything is lazy, and `max`, `min` and bare lists are trees.
    #[default]
    Lazymax,
    /// The meaning of a `.clj` file, of all that follows `(ns …)`, and of the prelude.
    Clojure,
}

/// How a text is read.
impl Dialect {
    /// Whether the notation for trees applies: `max(3, 5)`, `(3 5)`, `MIN: [3 5]` and `[[3] [5]]`
    /// are trees, `?` is an unknown leaf, `inf` is a number, and `max` and `min` cannot be defined.
    pub fn has_tree_notation(self) -> bool {
        self == Dialect::Lazymax
    }

    /// Whether all of Clojure's reader applies: `^hint`, `\c`, `#'name`, `::key`, `7N` and `0xFF`.
    pub fn has_clojure_reader(self) -> bool {
        self == Dialect::Clojure
    }

    /// Whether `(fn [x])` is a function that gives `nil`, and not an error.
    pub fn allows_empty_body(self) -> bool {
        self == Dialect::Clojure
    }

    /// Whether `(require …)` and `(use …)` are accepted at the top level. They do nothing.
    pub fn allows_require(self) -> bool {
        self == Dialect::Clojure
    }
}

/// What a name means.
impl Dialect {
    /// Whether `max` means `clojure.core/max`, and likewise for each built-in that has such a twin.
    pub fn prefers_clojure_core(self) -> bool {
        self == Dialect::Clojure
    }

    /// Whether older code sees the new value of a name that is defined again.
    pub fn sees_latest_definition(self) -> bool {
        self == Dialect::Clojure
    }
}

/// How a program runs.
impl Dialect {
    /// Whether a definition, a binding, an argument or an item is computed where it is written, and
    /// not when it is first needed.
    pub fn is_strict(self) -> bool {
        self == Dialect::Clojure
    }

    /// Whether the pattern `& more` binds `nil` when no item is left, and not an empty sequence.
    pub fn empty_rest_is_nil(self) -> bool {
        self == Dialect::Clojure
    }

    /// Whether a missing part is `nil`, and not an error: `b` in `(let [[a b] [1]] …)`, `(:key 5)`
    /// and `(nth nil 0)`.
    pub fn missing_part_is_nil(self) -> bool {
        self == Dialect::Clojure
    }

    /// Whether an index such as 9/2 is rounded towards zero, and not refused.
    pub fn truncates_indices(self) -> bool {
        self == Dialect::Clojure
    }
}
