//! Where each alpha and beta came from.

use super::{Event, Record};

/// The nodes whose values set a window's bounds. A bound that came with the search has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origins {
    pub alpha: Option<usize>,
    pub beta: Option<usize>,
}

impl Record {
    /// The origins of the window after each step.
    pub fn origins(&self) -> Vec<Origins> {
        let mut latest = vec![(Origins::default(), None); self.nodes.len()];
        let mut all = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            let parent = self.nodes[step.node].parent.map(|parent| latest[parent]);
            let held = latest[step.node].0;
            let origins = match (&step.event, &step.window, parent) {
                (event, Some(now), Some((above, Some(before)))) if event.is_entry() => {
                    let before: &crate::search::Window<_> = before;
                    Origins {
                        alpha: above.alpha.filter(|_| now.alpha == before.alpha),
                        beta: above.beta.filter(|_| now.beta == before.beta),
                    }
                }
                (event, ..) if event.is_entry() => Origins::default(),
                (Event::Weigh { child, before: Some(before), .. }, Some(now), _) => Origins {
                    alpha: if now.alpha == before.alpha { held.alpha } else { Some(*child) },
                    beta: if now.beta == before.beta { held.beta } else { Some(*child) },
                },
                _ => held,
            };
            latest[step.node] = (origins, step.window.as_ref());
            all.push(origins);
        }
        all
    }
}
