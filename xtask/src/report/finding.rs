//! One thing that is wrong, in the form that every report shows.

use crate::report::excerpt;
use judge::{Judgement, Verdict};

#[derive(Clone)]
pub struct Finding {
    /// What failed and how, such as `boj1941 sample-1: WA`.
    pub title: String,
    /// The file at fault, from the root.
    pub file: String,
    pub message: String,
    pub blocks: Vec<Block>,
    /// What to do now.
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
        (!text.trim().is_empty()).then(|| Block::text("stderr", excerpt::ends(text)))
    }
}

impl Finding {
    pub fn new(title: &str, file: &str, message: &str, next: &str) -> Finding {
        let [title, file, message, next] = [title, file, message, next].map(judge::visible);
        Finding { title, file, message, blocks: Vec::new(), next }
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

/// A failed run.
pub struct Evidence<'a> {
    pub input: &'a str,
    /// A shrunk input is the point of the finding, so more of it is shown.
    pub is_shrunk: bool,
    pub answer: Option<&'a str>,
    pub judgement: &'a Judgement,
    pub has_tolerance: bool,
}

impl Evidence<'_> {
    /// Shows the input, then the answer against the output, then stderr.
    pub fn finding(&self, title: &str, file: &str, next: &str) -> Finding {
        let Evidence { input, answer, judgement, .. } = *self;
        let output = String::from_utf8_lossy(&judgement.run.stdout);
        let mut message = judgement.reason.clone();
        let input = if self.is_shrunk { excerpt::first(input, 60) } else { excerpt::head(input) };
        let mut blocks = vec![Block::text("input", input)];
        if let (Some(answer), Some(lines)) = (answer, judgement.lines) {
            let diff = excerpt::diff_from(answer, &output, lines);
            blocks.push(Block::diff("expected (-) and actual (+)", diff));
            if !self.has_tolerance && judge::is_near_miss(answer, &output) {
                message += "; if the statement allows an error, set float-tolerance in Cargo.toml";
            }
        } else {
            blocks.extend(answer.map(|answer| Block::text("expected", excerpt::head(answer))));
            blocks.extend(
                (!output.is_empty()).then(|| Block::text("actual", excerpt::head(&output))),
            );
        }
        blocks.extend(Block::stderr(&judgement.run.stderr));
        Finding::new(title, file, &message, next).with(blocks)
    }
}
