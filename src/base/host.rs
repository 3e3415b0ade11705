//! What a session needs of the world outside.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The clock, the interrupt, the files and the limits of a `Session`.
/// Every method has a default.
///
/// ```
/// use lazymax::session::{Host, Session};
///
/// struct Impatient;
///
/// impl Host for Impatient {
///     fn take_interrupt(&self) -> bool {
///         true
///     }
/// }
///
/// let outputs = Session::with_host(Impatient).run("(count (range))");
/// assert!(outputs[0].json().contains("interrupted"));
/// ```
pub trait Host {
    /// The time since some fixed moment. WebAssembly has no clock of its own, so there it stands
    /// still unless the host gives one.
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        if cfg!(target_family = "wasm") { Duration::ZERO } else { START.elapsed() }
    }

    /// Whether the user has asked to stop since the last call. It is called very often.
    fn take_interrupt(&self) -> bool {
        false
    }

    /// Is told, just as often, the nodes of the running search and what it has found so far.
    fn progress(&self, _nodes: u64, _status: &str) {}

    /// Shows what `println` writes, and says whether it has. If not, the text is an output of the
    /// session once its form has ended.
    fn print(&self, _text: &str) -> bool {
        false
    }

    /// The contents of a file, for `:load` and `load-tree`. There are no files by default.
    fn read(&self, _path: &Path) -> io::Result<Vec<u8>> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Writes a file for `figure`, whole or not at all.
    fn write(&self, _path: &Path, _contents: &[u8]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Writes a file for `:save`, whole or not at all. It fails with [`ErrorKind::AlreadyExists`]
    /// if there is one of that name.
    fn create(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        match self.read(path) {
            Ok(_) => Err(ErrorKind::AlreadyExists.into()),
            Err(error) if error.kind() == ErrorKind::NotFound => self.write(path, contents),
            Err(error) => Err(error),
        }
    }

    /// The same path for all the names of one file.
    fn canonical(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// How deep work may go.
    fn limits(&self) -> Limits {
        Limits::default()
    }
}

/// The limits that keep a session within its stack. They can be lowered, and not raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The nesting of brackets, and the depth of a search: 10,000.
    pub depth: u32,
    /// The nesting of calls and forced values: 100,000.
    pub calls: u32,
}

impl Limits {
    pub(crate) const HIGHEST: Limits = Limits { depth: 10_000, calls: 100_000 };

    /// These limits, lowered to `highest` where they are above it.
    pub(crate) fn within(self, highest: Limits) -> Limits {
        Limits { depth: self.depth.min(highest.depth), calls: self.calls.min(highest.calls) }
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits::HIGHEST
    }
}
