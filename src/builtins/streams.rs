//! The streams behind the lazy sequence functions.

use crate::base::{Fault, Num};
use crate::eval::call::Callback;
use crate::eval::seq::{ENDLESS, Pull, SeqCursor, SizeHint, Stream, add_hints, exactly};
use crate::eval::settle::Settler;
use crate::eval::thunk::{Lazy, LazyVec};
use crate::eval::value::Value;
use crate::tree::Children;

/// `map`. Each item is a call that is made when its value is needed.
pub struct MappedItems {
    pub function: Callback,
    pub source: SeqCursor,
}

impl Stream for MappedItems {
    fn pull(&mut self) -> Result<Pull, Fault> {
        Ok(self.source.next()?.map(|item| Lazy::call(self.function.clone(), item)).into())
    }

    fn size_hint(&self) -> SizeHint {
        self.source.size_hint()
    }
}

/// The next item of each of several sequences, as a vector.
pub struct Zip {
    pub sources: Vec<SeqCursor>,
    /// The items for the next vector so far. They are kept if a later source fails.
    pub pulled: LazyVec,
}

impl Stream for Zip {
    fn pull(&mut self) -> Result<Pull, Fault> {
        for source in &mut self.sources[self.pulled.len()..] {
            let Some(item) = source.next()? else { return Ok(Pull::End) };
            self.pulled.push(item);
        }
        Ok(Pull::Item(Value::Vector(self.pulled.drain(..).collect()).into()))
    }

    fn size_hint(&self) -> SizeHint {
        let hints = self.sources.iter().map(SeqCursor::size_hint);
        let most = hints.clone().filter_map(|(_, most)| most).min();
        let most = most.map(|most| most.saturating_add(self.pulled.len().min(1)));
        (hints.map(|(least, _)| least).min().unwrap_or(0), most)
    }
}

/// What happens at an item for which the test is false.
#[derive(PartialEq, Eq)]
pub enum OnFailure {
    /// `filter`.
    Skip,
    /// `take-while`.
    End,
}

pub struct Filter {
    pub test: Callback,
    pub source: SeqCursor,
    pub on_failure: OnFailure,
    /// An item whose test raised an error or was interrupted. The next pull starts with it again.
    pub unfinished: Option<Lazy>,
}

impl Stream for Filter {
    fn pull(&mut self) -> Result<Pull, Fault> {
        loop {
            let item = match self.unfinished.take() {
                None => self.source.next()?,
                unfinished => unfinished,
            };
            let Some(item) = item else { return Ok(Pull::End) };
            match self.test.call(item.clone()).and_then(|passes| passes.is_true()) {
                Ok(true) => return Ok(Pull::Item(item)),
                Ok(false) if self.on_failure == OnFailure::End => return Ok(Pull::End),
                Ok(false) => {}
                Err(fault) => {
                    self.unfinished = Some(item);
                    return Err(fault);
                }
            }
        }
    }

    fn size_hint(&self) -> SizeHint {
        (0, add_hints(self.source.size_hint(), exactly(self.unfinished.iter().count())).1)
    }
}

pub struct Take {
    pub left: usize,
    pub source: SeqCursor,
}

impl Stream for Take {
    fn pull(&mut self) -> Result<Pull, Fault> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(Pull::End) };
        let item = self.source.next()?;
        self.left = left;
        Ok(item.into())
    }

    fn size_hint(&self) -> SizeHint {
        let (least, most) = self.source.size_hint();
        (least.min(self.left), Some(most.unwrap_or(usize::MAX).min(self.left)))
    }
}

/// `drop`.
pub struct Skip {
    pub left: usize,
    pub source: SeqCursor,
}

impl Stream for Skip {
    fn pull(&mut self) -> Result<Pull, Fault> {
        while self.left > 0 && self.source.next()?.is_some() {
            self.left -= 1;
        }
        Ok(Pull::Become(std::mem::take(&mut self.source)))
    }

    fn size_hint(&self) -> SizeHint {
        let (least, most) = self.source.size_hint();
        (least.saturating_sub(self.left), most.map(|most| most.saturating_sub(self.left)))
    }
}

pub struct Concat {
    pub parts_last_first: Vec<SeqCursor>,
}

impl Stream for Concat {
    fn pull(&mut self) -> Result<Pull, Fault> {
        while let [_, .., part] = self.parts_last_first.as_mut_slice() {
            match part.next()? {
                Some(item) => return Ok(Pull::Item(item)),
                None => self.parts_last_first.pop(),
            };
        }
        // The last part takes this stream's place, so that recursion through it does not nest.
        Ok(Pull::Become(self.parts_last_first.pop().unwrap_or_default()))
    }

    fn size_hint(&self) -> SizeHint {
        self.parts_last_first.iter().map(SeqCursor::size_hint).fold(exactly(0), add_hints)
    }
}

#[derive(Clone)]
pub struct NumberRange {
    pub next: Num,
    pub step: Num,
    /// `None` if it is endless.
    pub left: Option<usize>,
}

impl Stream for NumberRange {
    fn pull(&mut self) -> Result<Pull, Fault> {
        if self.left == Some(0) {
            return Ok(Pull::End);
        }
        let after = self.next.add(&self.step)?;
        self.left = self.left.map(|left| left - 1);
        Ok(Pull::Item(std::mem::replace(&mut self.next, after).into()))
    }

    fn size_hint(&self) -> SizeHint {
        self.left.map_or(ENDLESS, exactly)
    }

    fn duplicate(&self) -> Option<SeqCursor> {
        Some(SeqCursor::Stream(Box::new(self.clone())))
    }
}

pub struct Repeat(pub Lazy);

impl Stream for Repeat {
    fn pull(&mut self) -> Result<Pull, Fault> {
        Ok(Pull::Item(self.0.clone()))
    }

    fn size_hint(&self) -> SizeHint {
        ENDLESS
    }

    fn duplicate(&self) -> Option<SeqCursor> {
        Some(SeqCursor::Stream(Box::new(Repeat(self.0.clone()))))
    }
}

/// The items of `iterate` after the first. Each is computed as it is pulled, so that no chain of
/// work builds up.
pub struct Iterate {
    pub step: Callback,
    pub last: Lazy,
    pub settler: Settler,
}

impl Stream for Iterate {
    fn pull(&mut self) -> Result<Pull, Fault> {
        self.last = self.settler.settle(self.step.call(self.last.clone())?)?.into();
        Ok(Pull::Item(self.last.clone()))
    }

    fn size_hint(&self) -> SizeHint {
        ENDLESS
    }
}

/// The children of a node.
pub struct NodeChildren(pub Children);

impl Stream for NodeChildren {
    fn pull(&mut self) -> Result<Pull, Fault> {
        Ok(self.0.next().transpose()?.map(Lazy::from).into())
    }

    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}
