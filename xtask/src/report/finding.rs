//! One thing that is wrong, in the form that every report shows.

use crate::base::screen;
use crate::report::excerpt;
use judge::Verdict;

#[derive(Clone)]
pub struct Finding {
    /// What failed and how, such as `boj1941 sample-1: WA`.
    pub title: String,
    /// The file at fault, from the root.
    pub file: String,
    pub message: String,
    /// What to say of it in one line, where a like one is shown whole.
    pub brief: String,
    pub blocks: Vec<Block>,
    /// What to do now, if anything.
    pub next: String,
}

#[derive(Clone)]
pub struct Block {
    pub label: &'static str,
    /// From `excerpt`, so short and printable.
    pub lines: Vec<String>,
    pub is_diff: bool,
}

impl Block {
    pub fn text(label: &'static str, lines: Vec<String>) -> Block {
        Block { label, lines, is_diff: false }
    }

    pub fn diff(label: &'static str, lines: Vec<String>) -> Block {
        Block { label, lines, is_diff: true }
    }

    pub fn stderr(text: &str) -> Option<Block> {
        let text = without_backtrace_advice(text).collect::<Vec<_>>().join("\n");
        (!text.trim().is_empty()).then(|| Block::text("stderr", excerpt::ends(&text)))
    }
}

/// The judge turns backtraces off, so Rust's advice to ask for one would do nothing.
pub fn without_backtrace_advice(stderr: &str) -> impl Iterator<Item = &str> {
    stderr.lines().filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"))
}

impl Finding {
    pub fn new(title: &str, file: &str, message: &str, next: &str) -> Finding {
        let [title, file, message] = [title, file, message].map(judge::visible);
        let next = screen::pasteable(next);
        Finding { title, file, brief: message.clone(), message, blocks: Vec::new(), next }
    }

    /// Adds the start of a case's input, if there is one, and the difference between two texts.
    pub fn with_diff(self, input: Option<&str>, before: &str, after: &str) -> Finding {
        let start = |input: &str| {
            let mut lines: Vec<String> = input.lines().take(4).map(excerpt::line).collect();
            lines.get_mut(3).into_iter().for_each(|line| *line = "…".into());
            Block::text("input", lines)
        };
        let input = input.filter(|input| !input.is_empty()).map(start);
        let diff = Block::diff("before (-) and after (+)", excerpt::diff(before, after));
        Finding { brief: excerpt::first_difference(before, after), ..self }.with(input).with([diff])
    }

    pub fn with(mut self, blocks: impl IntoIterator<Item = Block>) -> Finding {
        self.blocks.extend(blocks);
        self
    }

    /// The blocks as plain text.
    pub fn details(&self) -> String {
        let block = |block: &Block| format!("{}:\n{}\n", block.label, block.lines.join("\n"));
        self.blocks.iter().map(block).collect()
    }

    /// The first line of `error` is the message, and the rest its details.
    pub fn of_error(title: &str, file: &str, error: &str, next: &str) -> Finding {
        let (message, details) = error.split_once('\n').unzip();
        let details = details.map(|text| Block::text("details", excerpt::ends(text)));
        Finding::new(title, file, message.unwrap_or(error), next).with(details)
    }

    pub fn compile_error(subject: &str, file: &str, message: &str, again: &str) -> Finding {
        let next = format!("mend the first error, then run `{again}`");
        let lines = excerpt::first(&message.trim_end().replace('\t', "    "), 40);
        let title = format!("{subject}: {}", Verdict::CompileError);
        Finding::new(&title, file, "it does not compile", &next)
            .with([Block::text("compiler", lines)])
    }
}
