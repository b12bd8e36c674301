//! What is shown of a run that failed.

use super::excerpt;
use super::finding::{Block, Finding};
use judge::{Judgement, Verdict};

pub struct FailedRun<'a> {
    /// As much of it as is shown.
    pub input: Vec<String>,
    pub answer: Option<&'a str>,
    pub judgement: &'a Judgement,
    pub has_tolerance: bool,
    pub is_dialogue: bool,
}

impl FailedRun<'_> {
    /// Shows the input, then the answer against the output, then stderr.
    pub fn finding(self, title: &str, file: &str, next: &str) -> Finding {
        let FailedRun { input, answer, judgement, .. } = self;
        let output = String::from_utf8_lossy(&judgement.run.stdout);
        let mut message = judgement.reason.clone();
        let mut blocks = vec![Block::text("input", input)];
        if let (Some(answer), Some(lines)) = (answer, judgement.lines) {
            let diff = excerpt::diff_from(answer, &output, lines);
            blocks.push(Block::diff("expected (-) and actual (+)", diff));
            if !self.has_tolerance && judge::is_near_miss(answer, &output) {
                message += "; if the statement allows an error, set float-tolerance in Cargo.toml";
            } else if lacks_only_spaces(answer, &output) {
                message += "; only the spaces between the values are missing, and `grid.spaced()` prints a grid with them";
            }
        } else if self.is_dialogue {
            blocks.push(Block::text("dialogue (> solution, < interactor)", excerpt::ends(&output)));
        } else if matches!(
            judgement.verdict,
            Verdict::WrongAnswer | Verdict::Presentation | Verdict::Error
        ) {
            blocks.extend(answer.map(|answer| Block::text("expected", excerpt::head(answer))));
            blocks.extend(
                (!output.is_empty()).then(|| Block::text("actual", excerpt::head(&output))),
            );
        }
        let stderr = Block::stderr(&judgement.run.stderr);
        // A panic's two lines are in the message already.
        let is_told = |block: &Block| message.starts_with("panicked at") && block.lines.len() <= 2;
        blocks.extend(stderr.filter(|block| !is_told(block)));
        Finding::new(title, file, &message, next).with(blocks)
    }
}

fn lacks_only_spaces(answer: &str, output: &str) -> bool {
    let packed = answer.trim_end().bytes().filter(|&byte| byte != b' ');
    packed.eq(output.trim_end().bytes())
}
