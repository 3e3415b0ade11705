//! The languages whose source files are read, and the rules in which they differ.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    /// C and C++.
    C,
    Java,
    JavaScript,
    /// Another programming language. What languages disagree about is refused there.
    Other,
    /// JSON, or a few assignments that show no sign of their language.
    Plain,
}

impl Language {
    /// The language that a file's extension names.
    pub fn of_file(path: &Path) -> Option<Language> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Some(match extension.as_str() {
            "py" | "pyw" => Language::Python,
            "c" | "h" | "cc" | "cpp" | "cxx" | "c++" | "hpp" => Language::C,
            "java" => Language::Java,
            "js" | "mjs" | "cjs" | "jsx" | "ts" | "tsx" => Language::JavaScript,
            "cs" | "go" | "rs" | "kt" | "scala" | "swift" | "dart" | "php" | "rb" => {
                Language::Other
            }
            _ => return None,
        })
    }

    /// The language of the first line of `text` that shows one.
    pub fn of_text(text: &str) -> Language {
        text.lines().find_map(|line| Language::of_line(line.trim())).unwrap_or(Language::Plain)
    }

    fn of_line(line: &str) -> Option<Language> {
        let first_word = line.split([' ', '(', '[', '<', '.', ':']).next()?;
        match first_word {
            ">>>" | "elif" => Some(Language::Python),
            "def" | "print" if line.contains('(') => Some(Language::Python),
            "from" if line.contains(" import ") => Some(Language::Python),
            "import" if !line.contains([';', '"', '\'', '(']) => Some(Language::Python),
            "if" | "for" | "while" if line.ends_with(':') && looks_like_code(line) => {
                Some(Language::Python)
            }
            "#include" => Some(Language::C),
            "#define" if line.contains(char::is_uppercase) => Some(Language::C),
            "vector" | "std" | "constexpr" if looks_like_c(line) => Some(Language::C),
            "const" if line.starts_with("const int ") || line.starts_with("const double ") => {
                Some(Language::C)
            }
            "fn" | "func" | "fun" | "val" if looks_like_code(line) && line.contains('(') => {
                Some(Language::Other)
            }
            "let" if line.contains("vec!") => Some(Language::Other),
            "const" | "let" | "var" | "function" | "export" | "console"
                if looks_like_code(line) =>
            {
                Some(Language::JavaScript)
            }
            "public" | "private" | "static" | "final" | "class" | "int" | "long" | "double"
            | "float" | "boolean" | "Integer" | "List"
                if looks_like_c(line) =>
            {
                Some(Language::Java)
            }
            _ => None,
        }
    }

    /// Whether blocks are written in curly brackets, and a statement may go on over several lines.
    pub(super) fn is_like_c(self) -> bool {
        matches!(self, Language::C | Language::Java | Language::JavaScript)
    }

    /// Whether `(3, 5)` is a pair. In the family of C it is no data.
    pub(super) fn has_tuples(self) -> bool {
        !self.is_like_c()
    }

    /// Whether an assignment within a function makes a variable of that function.
    pub(super) fn assigns_locally(self) -> bool {
        matches!(self, Language::Python | Language::Plain)
    }
}

fn looks_like_code(line: &str) -> bool {
    line.contains(['=', '(', '{', ';'])
}

fn looks_like_c(line: &str) -> bool {
    line.contains([';', '{'])
}
