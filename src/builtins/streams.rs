//! The streams behind the lazy sequence functions.

use crate::base::{Fault, Num};
use crate::eval::call::{Callee, Slots};
use crate::eval::seq::{Cursor, ENDLESS, Hint, Pull, Stream, exactly, sum};
use crate::eval::settle::Settler;
use crate::eval::thunk::{Lazy, Work};
use crate::eval::value::Value;
use crate::tree::Children;

pub struct Map(pub Callee, pub Cursor);

impl Stream for Map {
    fn pull(&mut self) -> Result<Pull, Fault> {
        Ok(self.1.next()?.map(|item| Lazy::later(Work::Call(self.0.clone(), item))).into())
    }

    fn hint(&self) -> Hint {
        self.1.hint()
    }
}

/// The next item of each of several sequences, as a vector.
pub struct Zip {
    pub sources: Vec<Cursor>,
    pub held: Slots,
}

impl Stream for Zip {
    fn pull(&mut self) -> Result<Pull, Fault> {
        for source in &mut self.sources[self.held.len()..] {
            let Some(item) = source.next()? else { return Ok(Pull::End) };
            self.held.push(item);
        }
        Ok(Pull::Item(Value::Vector(self.held.drain(..).collect()).into()))
    }

    fn hint(&self) -> Hint {
        let hints = || self.sources.iter().map(Cursor::hint);
        let most = hints().filter_map(|(_, most)| most).min();
        let most = most.map(|most| most.saturating_add(self.held.len().min(1)));
        (hints().map(|(least, _)| least).min().unwrap_or(0), most)
    }
}

/// `filter`, or `take-while` if it ends at the first item that fails the test.
pub struct Sieve {
    pub test: Callee,
    pub source: Cursor,
    pub ends_at_failure: bool,
    /// An item whose test did not finish.
    pub held: Option<Lazy>,
}

impl Stream for Sieve {
    fn pull(&mut self) -> Result<Pull, Fault> {
        loop {
            let item = match self.held.take() {
                None => self.source.next()?,
                held => held,
            };
            let Some(item) = item else { return Ok(Pull::End) };
            match self.test.call(item.clone()).and_then(|passes| passes.is_true()) {
                Ok(true) => return Ok(Pull::Item(item)),
                Ok(false) if self.ends_at_failure => return Ok(Pull::End),
                Ok(false) => {}
                Err(fault) => {
                    self.held = Some(item);
                    return Err(fault);
                }
            }
        }
    }

    fn hint(&self) -> Hint {
        (0, sum(self.source.hint(), exactly(self.held.iter().count())).1)
    }
}

pub struct Take(pub usize, pub Cursor);

impl Stream for Take {
    fn pull(&mut self) -> Result<Pull, Fault> {
        let Some(left) = self.0.checked_sub(1) else { return Ok(Pull::End) };
        let item = self.1.next()?;
        self.0 = left;
        Ok(item.into())
    }

    fn hint(&self) -> Hint {
        let (least, most) = self.1.hint();
        (least.min(self.0), Some(most.unwrap_or(usize::MAX).min(self.0)))
    }
}

pub struct Skip(pub usize, pub Cursor);

impl Stream for Skip {
    fn pull(&mut self) -> Result<Pull, Fault> {
        while self.0 > 0 && self.1.next()?.is_some() {
            self.0 -= 1;
        }
        Ok(Pull::Become(std::mem::take(&mut self.1)))
    }

    fn hint(&self) -> Hint {
        let (least, most) = self.1.hint();
        (least.saturating_sub(self.0), most.map(|most| most.saturating_sub(self.0)))
    }
}

/// The parts, last first.
pub struct Concat(pub Vec<Cursor>);

impl Stream for Concat {
    fn pull(&mut self) -> Result<Pull, Fault> {
        while let [_, .., part] = self.0.as_mut_slice() {
            match part.next()? {
                Some(item) => return Ok(Pull::Item(item)),
                None => self.0.pop(),
            };
        }
        Ok(Pull::Become(self.0.pop().unwrap_or_default()))
    }

    fn hint(&self) -> Hint {
        self.0.iter().map(Cursor::hint).fold(exactly(0), sum)
    }
}

#[derive(Clone)]
pub struct Range {
    pub next: Num,
    pub step: Num,
    /// `None` if it is endless.
    pub left: Option<usize>,
}

impl Stream for Range {
    fn pull(&mut self) -> Result<Pull, Fault> {
        if self.left == Some(0) {
            return Ok(Pull::End);
        }
        let after = self.next.add(&self.step)?;
        self.left = self.left.map(|left| left - 1);
        Ok(Pull::Item(std::mem::replace(&mut self.next, after).into()))
    }

    fn hint(&self) -> Hint {
        self.left.map_or(ENDLESS, exactly)
    }

    fn duplicate(&self) -> Option<Cursor> {
        Some(Cursor::Stream(Box::new(self.clone())))
    }
}

pub struct Repeat(pub Lazy);

impl Stream for Repeat {
    fn pull(&mut self) -> Result<Pull, Fault> {
        Ok(Pull::Item(self.0.clone()))
    }

    fn hint(&self) -> Hint {
        ENDLESS
    }

    fn duplicate(&self) -> Option<Cursor> {
        Some(Cursor::Stream(Box::new(Repeat(self.0.clone()))))
    }
}

/// The items after the first. Each is computed as it is pulled, so that no chain of work builds up.
pub struct Iterate {
    pub step: Callee,
    pub last: Lazy,
    pub settler: Settler,
}

impl Stream for Iterate {
    fn pull(&mut self) -> Result<Pull, Fault> {
        self.last = self.settler.settle(self.step.call(self.last.clone())?)?.into();
        Ok(Pull::Item(self.last.clone()))
    }

    fn hint(&self) -> Hint {
        ENDLESS
    }
}

/// The children of a node.
pub struct Offspring(pub Children);

impl Stream for Offspring {
    fn pull(&mut self) -> Result<Pull, Fault> {
        Ok(self.0.next().transpose()?.map(Lazy::from).into())
    }

    fn hint(&self) -> Hint {
        self.0.size_hint()
    }
}
