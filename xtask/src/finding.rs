//! One thing that is wrong, in the form that every report shows.

use crate::excerpt;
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

    pub fn compile_error(subject: &str, file: &str, message: &str, again: &str) -> Finding {
        let next = format!("mend the first error, then run `{again}`");
        let lines = excerpt::first(&message.trim_end().replace('\t', "    "), 40);
        let title = format!("{subject}: {}", Verdict::CompileError);
        Finding::new(&title, file, "it does not compile", &next)
            .with([Block::text("compiler", lines)])
    }
}

/// What a failed run shows: the input, then the answer against the output, then stderr.
pub fn evidence(input: &str, answer: Option<&str>, judgement: &Judgement) -> Vec<Block> {
    let output = String::from_utf8_lossy(&judgement.run.stdout);
    let mut blocks = vec![Block::text("input", excerpt::head(input))];
    if let (Some(answer), Some(lines)) = (answer, judgement.lines) {
        blocks.push(Block::diff("-expected +actual", excerpt::diff_from(answer, &output, lines)));
    } else {
        blocks.extend(answer.map(|answer| Block::text("expected", excerpt::head(answer))));
        blocks.extend((!output.is_empty()).then(|| Block::text("actual", excerpt::head(&output))));
    }
    blocks.extend(Block::stderr(&judgement.run.stderr));
    blocks
}
