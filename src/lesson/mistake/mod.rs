//! The one catalogue of mistakes, which `mark`, `verify` and `lazymax check` all name.

mod flaw;
mod search;
mod style;
mod variant;

pub(super) use flaw::Flaw;
pub(super) use style::SearchStyle;
pub(super) use variant::{SearchVariant, VariantResult};

/// Each mistake with its name, and in two sentences what it is and how to mend it.
macro_rules! mistakes {
    ($($mistake:ident $name:literal $advice:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mistake {
            $($mistake),*
        }

        impl Mistake {
            pub fn name(self) -> &'static str {
                match self { $(Mistake::$mistake => $name),* }
            }

            pub fn advice(self) -> &'static str {
                match self { $(Mistake::$mistake => $advice),* }
            }
        }
    };
}

mistakes! {
    StrictCutoff "strict-cutoff"
        "A tie is enough for a cutoff, since a move that can at best equal an earlier one is \
        never chosen. Cut as soon as α ≥ β, and do not wait for α > β."
    CutOnTie "cut-on-tie"
        "Under :cut :strict a tie is not enough for a cutoff. Read on while α = β, and cut only \
        once α > β."
    ShallowOnly "shallow-only"
        "A bound holds all the way down from the node that set it, not only for that node's \
        children. Hand both α and β to every child, the inherited one too."
    SwappedUpdates "swapped-updates"
        "α is the most that MAX is sure of, and β the least that MIN can hold MAX to. Raise α \
        only at max nodes, and lower β only at min nodes."
    BoundsPassedUp "bounds-passed-up"
        "α and β only travel down, and all that a child hands back is its value. When you \
        return to a node, go on with the α and β that it had, and weigh that value against them."
    NoPruning "no-pruning"
        "You read the whole tree, but some of it cannot change the choice at the root. After \
        each child, update the bounds and test for a cutoff, which skips the children that are left."
    ValueChanged "value-changed"
        "A pruned node counts for nothing, and a node that cuts still hands up what it has found \
        so far. Carry the values up again, from the leaves that were read alone."
    OneSidedPruning "one-sided-pruning"
        "Only one of the two players ever cuts, so half of the cutoffs are lost. Raise α at max \
        nodes, lower β at min nodes, and test for the cutoff in both."
    RootAlphaDropped "root-alpha-dropped"
        "Each move of the root is searched in the full window, so what the earlier moves have \
        found prunes nothing. Raise α after each move of the root too, and hand it to the next."
    BoundTakenAsTie "bound-taken-as-tie"
        "A move that is cut off gives only a bound, which may equal the best value though the \
        move is worse. Take a later move only if its value is greater than the best: use >, not \
        ≥."
    BestStartsAtZero "best-starts-at-zero"
        "The best so far starts at 0, so a node gives 0 where all its children are worse than \
        that. Start at -∞ for MAX and at ∞ for MIN; the MIN_VALUE of floats is about 0."
    SmallInfinity "small-infinity"
        "A finite number stands for infinity, and some leaves lie beyond it. Use a real infinity, \
        or a number beyond every value that a leaf can have."
    AlwaysMax "always-max"
        "The turn stops changing, so one player picks at the other's nodes too. Hand the other \
        player's turn to every child."
    RootKeepsTurn "root-keeps-turn"
        "The root makes a move, and then searches the new position for the same player. Hand the \
        other player's turn to the root's children. If you do that already, the root picks the \
        move that is best for the other player."
    PlayersSwapped "players-swapped"
        "MIN picks where MAX should, and MAX where MIN should. Start with MAX at the root, and \
        have MAX take the greatest child."
    FirstChildOnly "first-child-only"
        "A node ends after its first child, as when the return stands inside the loop. Return \
        once the loop has ended, and leave it early only at a cutoff."
    LastValueReturned "last-value-returned"
        "A node hands up the value of the child that it read last. Keep the best value in a \
        variable of its own, and return that."
    LeafNotNegated "leaf-not-negated"
        "Negamax needs every value from the side of the player to move, but the leaves are left \
        as MAX sees them. Multiply a leaf by the colour: 1 where MAX is to move, and -1 where \
        MIN is."
    ValueNotNegated "value-not-negated"
        "A child's value is from the other player's side, and is used as it comes. Negate the \
        result of the recursive call."
    WindowNotSwapped "window-not-swapped"
        "The child gets (-α, -β), so MIN stops at its first child, as it also would with a return \
        inside its loop. Negating the bounds reverses their order, so hand it (-β, -α)."
    WindowNotNegated "window-not-negated"
        "The child gets the bounds with their signs unchanged, though it sees every value \
        negated. Hand it (-β, -α)."
    BoundCachedAsExact "bound-cached-as-exact"
        "A value outside its window is only a bound, but it is remembered and used again as if it \
        were exact. Store with each value whether it is exact, a lower bound or an upper bound, \
        and use a bound only where it settles the new window."
    LooksTooDeep "looks-too-deep"
        "The search goes on below the depth that it was given. Count every ply, at MAX and at MIN, \
        and give the position's own value as soon as the depth is used up."
    WindowThroughChance "window-through-chance"
        "The outcomes of chance are searched in the parent's window, so bounds are averaged as if \
        they were values. Search each outcome from -∞ to ∞."
}

impl Mistake {
    /// Whether only a negamax can make it, and not a pair of loops for MAX and MIN.
    pub fn is_of_negamax(self) -> bool {
        use Mistake::{LeafNotNegated, ValueNotNegated, WindowNotNegated, WindowNotSwapped};
        matches!(self, LeafNotNegated | ValueNotNegated | WindowNotSwapped | WindowNotNegated)
    }
}
