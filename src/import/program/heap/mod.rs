//! The lists and objects of a program. As in the program itself, several names may lead to one of
//! them, and one may lie within several others.

mod snapshot;

use super::value::{DataId, Link, ProgramValue, Relation};
use super::variables::Slot;
use crate::base::{Fault, Span, excerpt};
use crate::import::Text;
use crate::import::literal::{Literal, LiteralEntry, LiteralKind};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The most items that may be copied when the values of names take their places.
const MOST_COPIED: usize = 5_000_000;

/// The most items of a list that are spread as the arguments of a call.
const MOST_SPREAD: usize = 32;

/// An argument that comes out of a list or a dict, with its keyword if it has one.
pub type Spread<'a> = (Option<&'a str>, ProgramValue<'a>);

/// A stretch of the walk in which, if one statement is reached, all the later ones are too.
pub type Region = usize;

pub struct Data<'a> {
    content: HeapContent<'a>,
    pub span: Span,
    /// The variable to which it was first assigned.
    pub home: Option<Slot<'a>>,
    /// The data that it was written within, or else is a copy of.
    pub source: Option<DataId>,
    /// Only in the region where it was made is a change to it certain, so that it can be applied.
    pub region: Region,
    /// The first change that could not be applied. The content is as it was before that.
    pub change: Option<Fault>,
    /// A call that may have changed it. This counts only if a search follows.
    pub suspicion: Option<Fault>,
}

#[derive(Clone)]
pub enum HeapContent<'a> {
    /// As it was written. It becomes one of the others when an item of it is needed.
    Constant(Rc<Literal<'a>>),
    List(char, Vec<ProgramValue<'a>>),
    Object(ObjectFields<'a>),
}

impl<'a> HeapContent<'a> {
    /// The items, unless it is still a constant.
    fn items(&self) -> Vec<&ProgramValue<'a>> {
        match self {
            HeapContent::Constant(_) => Vec::new(),
            HeapContent::List(_, items) => items.iter().collect(),
            HeapContent::Object(fields) => fields.entries.iter().map(|(.., value)| value).collect(),
        }
    }
}

#[derive(Clone, Default)]
pub struct ObjectFields<'a> {
    /// Each key, where it is written, and its value.
    entries: Vec<(Cow<'a, str>, Span, ProgramValue<'a>)>,
    places: HashMap<Cow<'a, str>, usize>,
}

impl<'a> ObjectFields<'a> {
    pub fn get(&self, key: &str) -> Option<&ProgramValue<'a>> {
        self.places.get(key).map(|place| &self.entries[*place].2)
    }

    /// Adds an entry, also if its key is there already.
    pub fn push(&mut self, key: Cow<'a, str>, span: Span, value: ProgramValue<'a>) {
        self.places.insert(key.clone(), self.entries.len());
        self.entries.push((key, span, value));
    }

    pub fn set(&mut self, key: Cow<'a, str>, span: Span, value: ProgramValue<'a>) {
        match self.places.get(&key) {
            Some(place) => self.entries[*place].2 = value,
            None => self.push(key, span, value),
        }
    }
}

/// Data as it was at one moment, with the values of its names in their places.
#[derive(Clone)]
pub struct Snapshot<'a> {
    pub literal: Result<Rc<Literal<'a>>, Fault>,
    /// A change before that moment, to it or to anything within it, that could not be applied.
    pub change: Option<Fault>,
    /// Equal for two snapshots of the same data only if nothing has happened to it between them.
    pub version: usize,
}

pub struct Heap<'a> {
    text: Text<'a>,
    data: Vec<Data<'a>>,
    /// The latest snapshot of each data that has one, until it or a part of it changes.
    snapshots: HashMap<DataId, Snapshot<'a>>,
    /// The data that snapshots were made of, parts included.
    watched: HashSet<DataId>,
    version: usize,
    copied: usize,
}

impl<'a> std::ops::Index<DataId> for Heap<'a> {
    type Output = Data<'a>;

    fn index(&self, id: DataId) -> &Data<'a> {
        &self.data[id]
    }
}

impl<'a> Heap<'a> {
    pub fn new(text: Text<'a>) -> Heap<'a> {
        Heap {
            text,
            data: Vec::new(),
            snapshots: HashMap::new(),
            watched: HashSet::new(),
            version: 0,
            copied: 0,
        }
    }

    /// The number that the next data will get.
    pub fn next_id(&self) -> DataId {
        self.data.len()
    }

    pub fn add(&mut self, content: HeapContent<'a>, span: Span, region: Region) -> DataId {
        let data =
            Data { content, span, home: None, source: None, region, change: None, suspicion: None };
        self.data.push(data);
        self.data.len() - 1
    }

    /// Adds data that is written out. Those of its items whose ids are `first_item` or higher were
    /// written within it.
    pub fn add_written(
        &mut self,
        content: HeapContent<'a>,
        span: Span,
        region: Region,
        first_item: DataId,
    ) -> DataId {
        let items = content.items().into_iter().filter_map(|item| match *item {
            ProgramValue::Data(item) if item >= first_item => Some(item),
            _ => None,
        });
        let items: Vec<DataId> = items.collect();
        let id = self.add(content, span, region);
        for item in items {
            self.data[item].source.get_or_insert(id);
        }
        id
    }

    pub fn set_home(&mut self, id: DataId, slot: Slot<'a>) {
        self.data[id].home = Some(slot);
    }

    /// A new list or object with the same items. Only a deep copy shares none of them.
    pub fn copy(&mut self, id: DataId, is_deep: bool, region: Region) -> Result<DataId, Fault> {
        let snapshot = is_deep.then(|| self.snapshot(id)).transpose()?;
        let (content, change) = match snapshot {
            Some(Snapshot { literal: Ok(literal), change, .. }) => {
                (HeapContent::Constant(literal), change)
            }
            _ => (self.open(id)?.clone(), self.data[id].change.clone()),
        };
        let copy = self.add(content, self.data[id].span, region);
        self.count_copied(self.len(copy).unwrap_or(0), copy)?;
        self.data[copy].source = Some(id);
        self.data[copy].change = change;
        Ok(copy)
    }

    /// The number of items, unless a change has made it unknown.
    pub fn len(&self, id: DataId) -> Option<usize> {
        let data = &self.data[id];
        let len = match &data.content {
            HeapContent::Constant(literal) => {
                literal.items().map(<[_]>::len).or(literal.entries().map(<[_]>::len))?
            }
            HeapContent::List(_, items) => items.len(),
            HeapContent::Object(fields) => fields.places.len(),
        };
        data.change.is_none().then_some(len)
    }

    pub fn is_object(&self, id: DataId) -> bool {
        match &self.data[id].content {
            HeapContent::Constant(literal) => literal.entries().is_some(),
            content => matches!(content, HeapContent::Object(_)),
        }
    }

    /// The content, with each list or object directly within it as data of its own.
    pub fn open(&mut self, id: DataId) -> Result<&HeapContent<'a>, Fault> {
        if matches!(self.data[id].content, HeapContent::Constant(_)) {
            let empty = HeapContent::List('[', Vec::new());
            if let HeapContent::Constant(literal) =
                std::mem::replace(&mut self.data[id].content, empty)
            {
                if Rc::strong_count(&literal) > 1 {
                    self.count_copied(size(&literal), id)?;
                }
                self.data[id].content = self.taken_apart(Rc::unwrap_or_clone(literal), id);
            }
        }
        Ok(&self.data[id].content)
    }

    fn taken_apart(&mut self, literal: Literal<'a>, id: DataId) -> HeapContent<'a> {
        match literal.kind {
            LiteralKind::List(open, items) => HeapContent::List(
                open,
                items.into_iter().map(|item| self.item_of(id, item)).collect(),
            ),
            LiteralKind::Object(entries) => {
                let mut fields = ObjectFields::default();
                for LiteralEntry { key, span, value } in entries {
                    fields.push(key, span, self.item_of(id, value));
                }
                HeapContent::Object(fields)
            }
            _ => HeapContent::List('[', Vec::new()),
        }
    }

    fn item_of(&mut self, parent: DataId, item: Literal<'a>) -> ProgramValue<'a> {
        if !item.is_container() {
            return ProgramValue::Scalar(item);
        }
        let span = item.span;
        let id = self.add(HeapContent::Constant(Rc::new(item)), span, self.data[parent].region);
        self.data[id].source = Some(parent);
        let change = self.data[parent].change.clone();
        self.data[id].change = change;
        if self.watched.contains(&parent) {
            self.watched.insert(id);
        }
        ProgramValue::Data(id)
    }

    /// The items as the arguments of a call, each with its keyword if it has one. `None` if they are
    /// not known, or too many for a call.
    pub fn spread(&mut self, id: DataId) -> Result<Option<Vec<Spread<'a>>>, Fault> {
        if self.len(id).is_none_or(|len| len > MOST_SPREAD) {
            return Ok(None);
        }
        Ok(match self.open(id)? {
            HeapContent::List(_, items) => {
                Some(items.iter().map(|item| (None, item.clone())).collect())
            }
            HeapContent::Object(fields) => fields
                .entries
                .iter()
                .map(|(key, _, value)| match key {
                    Cow::Borrowed(keyword) => Some((Some(*keyword), value.clone())),
                    Cow::Owned(_) => None,
                })
                .collect(),
            HeapContent::Constant(_) => None,
        })
    }

    /// The content, for a change that is certain.
    pub fn edit(&mut self, id: DataId) -> Result<&mut HeapContent<'a>, Fault> {
        self.open(id)?;
        self.touch(id);
        Ok(&mut self.data[id].content)
    }

    /// Notes a change that cannot be applied, to the value that has this `link`.
    pub fn spoil(&mut self, link: Link, change: &Fault) {
        let changed = match link.relation {
            Relation::Same => vec![link.data],
            Relation::Part => self.within(link.data),
            _ => Vec::new(),
        };
        for id in changed {
            if self.data[id].change.is_none() {
                self.data[id].change = Some(change.clone());
                self.touch(id);
            }
        }
    }

    pub fn suspect(&mut self, id: DataId, suspicion: &Fault) {
        self.data[id].suspicion.get_or_insert_with(|| suspicion.clone());
    }

    fn touch(&mut self, id: DataId) {
        if self.watched.contains(&id) {
            self.version += 1;
            self.snapshots.clear();
            self.watched.clear();
        }
    }

    /// `id`, the data that it is an item or a copy of, and so on.
    pub fn lineage(&self, id: DataId) -> impl Iterator<Item = DataId> {
        std::iter::successors(Some(id), |id| self.data[*id].source)
    }

    /// `id`, and all the data that lies within it.
    pub fn within(&self, id: DataId) -> Vec<DataId> {
        let mut found = vec![id];
        let mut seen = HashSet::from([id]);
        let mut next = 0;
        while let Some(&holder) = found.get(next) {
            let items = self.data[holder].content.items();
            let links = items.into_iter().flat_map(|item| item.links(Span::NOWHERE));
            let shared = links.filter(|link| link.is_shared()).map(|link| link.data);
            found.extend(shared.filter(|id| seen.insert(*id)));
            next += 1;
        }
        found
    }
}

/// The hint for a tree that only running the file would give.
pub const BUILT_BY_CODE: &str = "pass the tree to lazymax.search(tree) in Python, as docs/python.md \
    shows, or write it as plain data, as in tree = [[3, 12], [2, 4]]";

/// The error for data that holds a call of `function`.
pub fn not_run(function: &str) -> Fault {
    Fault::new(format!("`{}` is a call, and no code is run here", excerpt(function)))
        .hint(BUILT_BY_CODE)
}

/// The number of items within `literal`, at any depth.
fn size(literal: &Literal) -> usize {
    literal.descendants().count() - 1
}
