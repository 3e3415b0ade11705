//! Finding the leaf that `what-if` is to vary.

use super::{Varied, too_large};
use crate::base::{Fault, attempt, excerpt, guard};
use crate::search::Depth;
use crate::tree::{GameTree, Open, Path, Turn, Worth};
use itertools::Itertools;
use std::rc::Rc;

/// The most nodes of a tree, which is searched twice for each of its leaves.
const MAX_NODES: usize = 1000;

/// What the varied leaf is called, and each place at which it stands.
pub struct VariedLeaf {
    pub name: Rc<str>,
    pub paths: Vec<Path>,
}

impl VariedLeaf {
    pub fn find(tree: &GameTree, depth: Option<u32>, varied: Varied) -> Result<VariedLeaf, Fault> {
        let mut list = LeafList::default();
        list.visit(tree, depth, &mut Path::default())?;
        match varied {
            Varied::Name(name) if list.names().contains(&name) => Ok(list.unknown_called(&name)),
            Varied::Name(name) => list.leaf_at(tree, labelled(tree, &name)?),
            Varied::Only => list.only_unknown(tree),
            Varied::At(path) => list.leaf_at(tree, path),
        }
    }
}

fn labelled(tree: &GameTree, name: &str) -> Result<Path, Fault> {
    attempt(tree.find(name))?.map_err(|_| {
        Fault::new(format!("`{}` names no unknown and no one leaf of this tree", excerpt(name)))
            .hint("an unknown is a whole leaf that has no value, as in (min x 4)")
    })
}

/// The leaves of a tree, down to a depth limit.
#[derive(Default)]
struct LeafList {
    numbers: Vec<Path>,
    /// Each with its name, unless it is a `?`.
    unknowns: Vec<(Path, Option<Rc<str>>)>,
    nodes: usize,
}

impl LeafList {
    /// A part that cannot be computed is left for a search to complain of, if one needs it.
    fn visit(&mut self, tree: &GameTree, depth: Option<u32>, path: &mut Path) -> Result<(), Fault> {
        guard::check_stack()?;
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return Err(too_large());
        }
        let open = match depth {
            Some(0) => tree.at_limit().and_then(|leaf| match leaf.open()? {
                Open::Inner(..) => Ok(Open::Leaf(leaf.value()?.into())),
                leaf => Ok(leaf),
            }),
            _ => tree.open(),
        };
        match attempt(open)? {
            Ok(Open::Leaf(Worth::Score(_))) => self.numbers.push(path.clone()),
            Ok(Open::Unknown(name)) => self.unknowns.push((path.clone(), name)),
            Ok(Open::Inner(Turn::Side(_) | Turn::Chance, children)) => {
                let depth = depth.below(|| tree.is_free());
                for (index, child) in children.enumerate() {
                    let Ok(child) = attempt(child)? else { break };
                    path.0.push(index);
                    self.visit(&child, depth, path)?;
                    path.0.pop();
                }
            }
            Ok(_) => {
                return Err(Fault::new("`what-if` takes a tree of max, min and chance nodes only")
                    .at(tree.span()));
            }
            Err(_) => {}
        }
        Ok(())
    }

    fn names(&self) -> impl Iterator<Item = &Rc<str>> {
        self.unknowns.iter().filter_map(|(_, name)| name.as_ref())
    }

    fn paths_of_unknowns(&self, name: Option<&Rc<str>>) -> Vec<Path> {
        let same = self.unknowns.iter().filter(|(_, other)| other.as_ref() == name);
        same.map(|(path, _)| path.clone()).collect()
    }

    fn unknown_called(&self, name: &Rc<str>) -> VariedLeaf {
        VariedLeaf { name: name.clone(), paths: self.paths_of_unknowns(Some(name)) }
    }

    /// The one `?`, or else the one name that all unknowns have.
    fn only_unknown(&self, tree: &GameTree) -> Result<VariedLeaf, Fault> {
        if self.unknowns.is_empty() {
            return Err(Fault::new("this tree has no unknown")
                .hint("write one as a leaf, as in (min x 4), or name a leaf by its path"));
        }
        match (self.paths_of_unknowns(None).as_slice(), self.names().all_equal_value()) {
            ([path], _) => self.leaf_at(tree, path.clone()),
            ([], Ok(name)) => Ok(self.unknown_called(name)),
            _ => Err(Fault::new("this tree has more than one unknown")
                .hint("name the one to vary, as in (what-if (min x 4 ?) x)")),
        }
    }

    /// A named unknown at `path` varies wherever it stands. Any other leaf varies alone.
    fn leaf_at(&self, tree: &GameTree, path: Path) -> Result<VariedLeaf, Fault> {
        let unknown = self.unknowns.iter().find(|(other, _)| *other == path);
        if let Some((_, Some(name))) = unknown {
            return Ok(self.unknown_called(name));
        }
        if unknown.is_none() && !self.numbers.contains(&path) {
            return Err(Fault::new(format!("{path} is not a leaf of this search"))
                .hint("`what-if` varies one leaf, or one unknown wherever it stands"));
        }
        let label = tree.at(&path)?.tag().label;
        let name = label.filter(|label| label.starts_with(char::is_alphabetic));
        Ok(VariedLeaf { name: name.unwrap_or_else(|| "x".into()), paths: vec![path] })
    }
}
