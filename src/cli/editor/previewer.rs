//! Computing previews on a thread of their own, so that no entry can hold up the keys.

use super::keys::PASTE_GAP;
use crate::base::guard;
use crate::cli::interrupt;
use crate::session::preview::PreviewJob;
use std::cell::Cell;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// The time that a key waits for its preview. Keys that are pasted together share it.
const BUDGET: Duration = Duration::from_millis(40);

struct PreviewRequest {
    job: PreviewJob,
    deadline: Instant,
    reply: Sender<Option<String>>,
}

pub struct Previewer {
    requests: Sender<PreviewRequest>,
    /// When the last preview ended, and what was then left of the budget.
    last_end: Cell<Instant>,
    budget_left: Cell<Duration>,
}

impl Previewer {
    pub fn start() -> Previewer {
        let (requests, received) = channel();
        // The thread inherits the mask of `undisturbed`, so no signal reaches it while a file is
        // written. If there can be no thread, every request fails, and there are no previews.
        interrupt::undisturbed(|| {
            std::thread::Builder::new().spawn(move || guard::with_stack(|| serve(&received))).ok()
        });
        Previewer { requests, last_end: Cell::new(Instant::now()), budget_left: Cell::new(BUDGET) }
    }

    /// The value of the job that `make_job` gives, if that is quick to find.
    pub fn value(&self, make_job: impl FnOnce() -> Option<PreviewJob>) -> Option<String> {
        if self.last_end.get().elapsed() > PASTE_GAP {
            self.budget_left.set(BUDGET);
        }
        let budget = self.budget_left.get();
        let deadline = Instant::now() + budget;
        let job = if budget.is_zero() { None } else { make_job() };
        let value = job.and_then(|job| self.wait_for(job, deadline));
        self.last_end.set(Instant::now());
        self.budget_left.set(deadline.saturating_duration_since(Instant::now()));
        value
    }

    fn wait_for(&self, job: PreviewJob, deadline: Instant) -> Option<String> {
        let (reply, replies) = channel();
        self.requests.send(PreviewRequest { job, deadline, reply }).ok()?;
        replies.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()?
    }
}

fn serve(requests: &Receiver<PreviewRequest>) {
    for PreviewRequest { job, deadline, reply } in requests {
        if Instant::now() < deadline {
            // The editor may have stopped waiting.
            reply.send(job.run(deadline)).ok();
        }
    }
}
