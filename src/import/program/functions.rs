//! The functions of a file by name, and which of them call which.

use super::syntax::{Function, FunctionId};
use crate::base::{Fault, guard};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

pub struct Functions<'p, 'a> {
    all: &'p [Function<'a>],
    by_name: HashMap<&'a str, Vec<FunctionId>>,
    /// For each function that has been asked about, the names that its calls can lead to.
    reach: HashMap<FunctionId, HashSet<&'a str>>,
}

impl<'p, 'a> Functions<'p, 'a> {
    pub fn new(all: &'p [Function<'a>]) -> Functions<'p, 'a> {
        let named = all.iter().enumerate().filter(|(_, function)| !function.name.is_empty());
        let by_name = named.map(|(id, function)| (function.name, id)).into_group_map();
        Functions { all, by_name, reach: HashMap::new() }
    }

    pub fn get(&self, id: FunctionId) -> &'p Function<'a> {
        &self.all[id]
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The function that a call of `name` with so many `arguments` means. Of several, one that
    /// takes them comes first, then one of `class`, and then the last.
    pub fn find(&self, name: &str, arguments: usize, class: &str) -> Option<FunctionId> {
        let candidates = self.by_name.get(name)?.iter().copied();
        candidates.max_by_key(|id| (self.takes(*id, arguments), self.all[*id].class == class))
    }

    pub fn constructor(&self, class: &str, arguments: usize) -> Option<FunctionId> {
        let found =
            ["__init__", "constructor", class].map(|name| self.find(name, arguments, class));
        found.into_iter().flatten().find(|id| self.all[*id].class == class)
    }

    pub fn takes(&self, id: FunctionId, arguments: usize) -> bool {
        let parameters = &self.all[id].parameters;
        let required =
            parameters.iter().filter(|one| one.default.is_none() && one.rest.is_none()).count();
        let takes_more = parameters.iter().any(|one| one.rest.is_some());
        required <= arguments && (takes_more || arguments <= parameters.len())
    }

    /// The names that `id` calls, and those that the functions of these names call, and so on.
    pub fn reach(&mut self, id: FunctionId) -> Result<&HashSet<&'a str>, Fault> {
        if !self.reach.contains_key(&id) {
            let mut reached = HashSet::new();
            let mut waiting = self.all[id].callees.iter().copied().collect_vec();
            while let Some(name) = waiting.pop() {
                guard::poll()?;
                if reached.insert(name) {
                    let callees = self.by_name.get(name).into_iter().flatten();
                    waiting.extend(callees.flat_map(|callee| &self.all[*callee].callees));
                }
            }
            self.reach.insert(id, reached);
        }
        Ok(&self.reach[&id])
    }

    pub fn leads_to(&mut self, from: FunctionId, to: FunctionId) -> Result<bool, Fault> {
        let name = self.all[to].name;
        Ok(self.reach(from)?.contains(name))
    }

    /// Whether `id` calls itself, perhaps through others. A function that only hands on to another
    /// of the same name, with more parameters, does not.
    pub fn is_recursive(&mut self, id: FunctionId) -> Result<bool, Fault> {
        let own = &self.all[id];
        let mut namesakes =
            self.by_name.get(own.name).into_iter().flatten().map(|id| &self.all[*id]);
        let hands_on = namesakes.any(|other| {
            !own.class.is_empty()
                && other.class == own.class
                && other.parameters.len() > own.parameters.len()
        });
        Ok(!hands_on && self.leads_to(id, id)?)
    }

    /// Whether `id` is recursive, or leads to a function that is.
    pub fn reaches_recursion(&mut self, id: FunctionId) -> Result<bool, Fault> {
        let names = self.reach(id)?.clone();
        let reached = names.iter().filter_map(|name| self.by_name.get(name)).flatten().copied();
        for other in reached.collect_vec() {
            if self.is_recursive(other)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
