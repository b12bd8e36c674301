//! The programs that a person sent for one problem, with BOJ's verdict on each.

use super::{read_json, whole_number};
use crate::sources::boj;
use crate::sources::plan::{NewFile, Plan};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;
use xtask::base::files::{self, file_name};

/// Each costs `judge` a search, and the last are the nearest to right.
const MOST_REJECTED: usize = 3;

const ACCEPTED: &str = "맞았습니다!!";
/// A compile error says nothing of the tests.
const REJECTIONS: [&str; 6] = [
    "틀렸습니다",
    "시간 초과",
    "메모리 초과",
    "출력 초과",
    "출력 형식이 잘못되었습니다",
    "런타임 에러",
];

struct Submission {
    id: u64,
    record: PathBuf,
    result: String,
    language: String,
    title: Option<String>,
    /// In bytes, as BOJ counted.
    length: usize,
    /// In ms and KB, if it was accepted.
    usage: Option<(u64, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Accepted,
    Rejected,
    /// A score, where the full one is not known.
    Unclear,
    Useless,
}

pub fn take(folder: &Path, number: u32, full_score: Option<f64>, plan: &mut Plan) -> Result<()> {
    let paths: Vec<PathBuf> = files::list(folder)?.iter().map(|name| folder.join(name)).collect();
    let (records, sources): (Vec<&PathBuf>, Vec<&PathBuf>) = paths
        .iter()
        .partition(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")));
    let mut submissions: Vec<Submission> = records
        .into_iter()
        .filter_map(|record| plan.unless_broken(record, Submission::read(record, number)))
        .collect();
    submissions.sort_by_key(|submission| std::cmp::Reverse(submission.id));

    let with = |wanted| {
        submissions
            .iter()
            .filter(move |submission| outcome(&submission.result, full_score) == wanted)
    };
    let mut take_last = |wanted, role, most| {
        let taken = with(wanted).filter(|submission| {
            let added = submission.add_to(plan, role, &sources);
            plan.unless_broken(&submission.record, added) == Some(true)
        });
        taken.take(most).count()
    };
    let has_reference = take_last(Outcome::Accepted, "correct", 1) > 0;
    take_last(Outcome::Rejected, "rejected", MOST_REJECTED);
    if !has_reference && with(Outcome::Accepted).next().is_none() {
        plan.notes.push(match with(Outcome::Unclear).next() {
            Some(Submission { id, result, .. }) => format!(
                "submission {id} got {result}, and the backup does not say what the full score is. If that is it, \
                 copy the program into the kit, under a name that starts with `correct`"
            ),
            None => "the backup has no accepted submission".into(),
        });
    }
    Ok(())
}

impl Submission {
    fn read(record: &Path, number: u32) -> Result<Submission> {
        let json = read_json(record, number)?;
        let text = |key: &str| {
            let text = json[key].as_str().with_context(|| format!("it has no `{key}`"))?;
            anyhow::Ok(
                text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect::<String>(),
            )
        };
        Ok(Submission {
            id: whole_number(&json["submissionId"]).context("it has no `submissionId`")?,
            record: record.into(),
            result: text("result")?,
            language: text("language")?.trim_end_matches(" / 수정").into(),
            title: text("problemTitle").ok(),
            length: whole_number(&json["codeLength"]).unwrap_or(0) as usize,
            usage: whole_number(&json["time"])
                .zip(whole_number(&json["memory"]))
                .filter(|(_, kb)| *kb > 0),
        })
    }

    /// Tells whether it is new: people sent one program twice.
    fn add_to(&self, plan: &mut Plan, role: &str, sources: &[&PathBuf]) -> Result<bool> {
        let (tag, extension) = boj::language(&self.language)
            .with_context(|| format!("the judge does not run {}", self.language))?;
        // By its stem, since the backup gives some languages `.txt`.
        let source = sources.iter().find(|source| source.file_stem() == self.record.file_stem());
        let source = source.context("its source file is missing")?;
        let content = files::read(source)?;
        anyhow::ensure!(!content.trim_ascii().is_empty(), "{} is empty", file_name(source));
        // Git may have taken the CR out of each line.
        let size = content.len();
        let lines = content.iter().filter(|&&byte| byte == b'\n').count();
        anyhow::ensure!(
            size >= self.length || size + lines == self.length,
            "{} is cut off or was edited: it has {size} of the {} bytes that were sent",
            file_name(source),
            self.length
        );
        if plan.kit.iter().any(|file| file.content == content) {
            return Ok(false);
        }
        let name = format!("{role}_{}.{extension}", self.id);
        let usage = self.usage.map(|(ms, kb)| format!(" on-boj={ms}ms,{kb}KB"));
        plan.judged_as.insert(name.clone(), format!("{tag}{}", usage.unwrap_or_default()));
        let title =
            self.title.clone().filter(|title| !title.is_empty() && plan.statement.is_none());
        plan.unconfirmed.extend(title.map(|title| (name.clone(), title)));
        plan.kit.push(NewFile { name, content });
        Ok(true)
    }
}

fn outcome(result: &str, full_score: Option<f64>) -> Outcome {
    if let Some(rest) = result.strip_prefix(ACCEPTED) {
        // Some problems accepted a share of their tests, as in `(195/201)`.
        let counts = rest.trim_matches([' ', '(', ')']).split_once('/');
        let has_passed_all = counts.is_none_or(|(passed, all)| passed == all);
        return if has_passed_all { Outcome::Accepted } else { Outcome::Useless };
    }
    match (result.strip_suffix('점').and_then(|score| score.parse::<f64>().ok()), full_score) {
        (Some(score), Some(full)) if score >= full => Outcome::Accepted,
        (Some(_), Some(_)) => Outcome::Rejected,
        (Some(_), None) => Outcome::Unclear,
        _ if REJECTIONS.iter().any(|start| result.starts_with(start)) => Outcome::Rejected,
        _ => Outcome::Useless,
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome::{self, *};
    use rstest::rstest;

    #[rstest]
    #[case("맞았습니다!!", None, Accepted)]
    #[case("맞았습니다!! (201/201)", None, Accepted)]
    #[case("맞았습니다!! (195/201)", None, Useless)]
    #[case("런타임 에러 (Segfault)", None, Rejected)]
    #[case("컴파일 에러", None, Useless)]
    #[case("100점", None, Unclear)]
    #[case("100점", Some(140.0), Rejected)]
    #[case("25점", Some(25.0), Accepted)]
    fn only_a_full_score_is_accepted(
        #[case] result: &str,
        #[case] full: Option<f64>,
        #[case] expected: Outcome,
    ) {
        assert_eq!(super::outcome(result, full), expected);
    }
}
