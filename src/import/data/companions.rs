//! The dicts of values and of turns that belong to a dict of children.

use super::DataItem;
use super::classify::Found;
use crate::base::{Fault, excerpt};
use crate::import::graph::{Graph, Turns, Values};
use itertools::Itertools;
use std::collections::HashSet;

/// How many items away from its tree such a dict may stand.
const NEAR: usize = 16;

#[derive(Default)]
pub struct Companions {
    /// The places of the dicts of values that earlier trees have taken.
    used: HashSet<usize>,
}

impl Companions {
    /// Gives the item `at`, if it is a graph, the values and the turns that are listed near it. If
    /// one of these cannot be trusted, this gives the reason.
    pub fn complete(
        &mut self,
        items: &mut [DataItem<'_>],
        at: usize,
    ) -> Result<Option<Fault>, Fault> {
        let Ok(Found::Graph(graph, _)) = &items[at].found else { return Ok(None) };
        let turns = near(items, at)
            .find_map(|place| Some((place, turns_for(graph, &items[place])?.clone())));
        let values =
            self.choose_values(items, at, graph)?.map(|(place, values)| (place, values.clone()));
        let places =
            turns.iter().map(|(place, _)| *place).chain(values.iter().map(|(place, _)| *place));
        let refusal = places.into_iter().find_map(|place| items[place].source.refusal.clone());
        let values_name = values
            .as_ref()
            .and_then(|(place, _)| items[*place].around.name.as_deref())
            .map(excerpt);
        if let Ok(Found::Graph(graph, account)) = &mut items[at].found {
            graph.turns = turns.map(|(_, turns)| turns).unwrap_or_default();
            if let Some((place, values)) = values {
                self.used.insert(place);
                graph.values = values;
            }
            account.words.extend(values_name.map(|name| format!(" whose values are in `{name}`")));
        }
        Ok(refusal)
    }

    /// The dict of values for `graph`, which is the item `at`, and its place. A dict that is passed
    /// to a search is preferred. Ties go to the one that values the most leaves, then to one that
    /// holds nothing but leaves, and then to one that no other tree has taken.
    fn choose_values<'i, 'a>(
        &self,
        items: &'i [DataItem<'a>],
        at: usize,
        graph: &Graph,
    ) -> Result<Option<(usize, &'i Values<'a>)>, Fault> {
        let dicts = near(items, at).filter_map(|place| match &items[place].found {
            Ok(Found::Values(values)) => Some((place, values)),
            _ => None,
        });
        let dicts = dicts.collect_vec();
        if dicts.is_empty() {
            return Ok(None);
        }
        let leaves: HashSet<&str> = graph.unvalued().collect();
        let fitting = dicts.into_iter().filter(|(_, values)| count_given(&leaves, values) > 0);
        let mut best = fitting.max_set_by_key(|(place, values)| {
            let given = count_given(&leaves, values);
            (items[*place].is_searched(), given, given == values.len(), !self.used.contains(place))
        });
        if best.first().is_some_and(|(place, _)| !self.used.contains(place)) {
            best.sort_by_key(|(place, _)| *place);
        }
        let Some(&(first, values)) = best.first() else { return Ok(None) };
        let rivals = best
            .iter()
            .filter(|(place, rival)| !self.used.contains(place) && differ(&leaves, values, rival));
        let rivals = rivals.map(|(place, _)| *place).collect_vec();
        // Several dicts of leaves are not ambiguous if each other one belongs to a later tree.
        let later =
            items[at + 1..].iter().take(2 * NEAR).filter(|item| has_leaves_among(item, &leaves));
        if rivals.len() > later.count() {
            let [one, other] = [first, rivals[0]]
                .map(|place| excerpt(items[place].around.name.as_deref().unwrap_or("{…}")));
            let both = if one == other {
                format!("two states of `{one}`")
            } else {
                format!("both `{one}` and `{other}`")
            };
            return Err(Fault::new(format!("{both} give values to the leaves of this tree"))
                .hint("remove the one that is not meant, or make it a comment")
                .at(items[at].span));
        }
        Ok(Some((first, values)))
    }
}

/// The places around `at`, the nearest first.
fn near(items: &[DataItem], at: usize) -> impl Iterator<Item = usize> + use<> {
    (at.saturating_sub(NEAR)..items.len().min(at + NEAR)).sorted_by_key(|place| place.abs_diff(at))
}

fn turns_for<'i, 'a>(graph: &Graph, item: &'i DataItem<'a>) -> Option<&'i Turns<'a>> {
    match &item.found {
        Ok(Found::Turns(turns)) if turns.keys().any(|name| graph.has(name)) => Some(turns),
        _ => None,
    }
}

fn count_given(leaves: &HashSet<&str>, values: &Values) -> usize {
    leaves.iter().filter(|name| values.contains_key(**name)).count()
}

fn differ(leaves: &HashSet<&str>, one: &Values, other: &Values) -> bool {
    leaves.iter().any(|name| {
        one.get(*name).map(|(value, _)| value) != other.get(*name).map(|(value, _)| value)
    })
}

fn has_leaves_among(item: &DataItem, leaves: &HashSet<&str>) -> bool {
    matches!(&item.found, Ok(Found::Graph(graph, _)) if graph.unvalued().any(|name| leaves.contains(name)))
}
