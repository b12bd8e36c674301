//! What the engine tells xtask of a run, as the last line on its stderr.

use super::recipe::{escape, unescape};
use super::SiteId;
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

const PREFIX: &str = "backwards:";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// The validator read to the end of the input.
    Complete,
    TooLarge,
    /// At a refusal, or by a crash.
    #[default]
    Stopped,
}

const ENDINGS: [Ending; 3] = [Ending::Complete, Ending::TooLarge, Ending::Stopped];

#[derive(Clone, Debug, Default)]
pub struct Log {
    pub ending: Ending,
    pub bytes: u64,
    /// Numbers and characters.
    pub values: u64,
    pub refusals: u64,
    /// The lines of the checks that refused.
    pub broken_checks: BTreeSet<u32>,
    /// In the order of their first reads.
    pub sites: Vec<SiteLog>,
}

#[derive(Clone, Debug, Default)]
pub struct SiteLog {
    pub id: SiteId,
    pub name: String,
    pub reads: u64,
    /// The widest bounds. For a word they number its letters, or its alternatives.
    pub low: i128,
    pub high: i128,
    pub largest: i128,
    /// The letters of a word; `None` for a number.
    pub alphabet: Option<String>,
    /// How many values came after its last one and before the first refusal.
    pub distance_to_refusal: Option<u64>,
}

impl Log {
    pub fn is_legal(&self) -> bool {
        self.ending == Ending::Complete && self.refusals == 0
    }

    pub fn site(&self, id: SiteId) -> Option<&SiteLog> {
        self.sites.iter().find(|site| site.id == id)
    }

    /// The last log on a program's stderr; with none, that of a crash.
    pub fn find(stderr: &str) -> Log {
        stderr.lines().rev().find_map(Log::parse).unwrap_or_default()
    }

    fn parse(line: &str) -> Option<Log> {
        let mut parts = line.strip_prefix(PREFIX)?.split('\t').map(|part| part.split(' '));
        let head = &mut parts.next()?;
        let (ending, bytes, values) =
            (*ENDINGS.get(next::<usize>(head)?)?, next(head)?, next(head)?);
        let refusals = next(head)?;
        let broken_checks = head.map(|line| line.parse().ok()).collect::<Option<_>>()?;
        let sites = parts.map(|mut words| SiteLog::parse(&mut words)).collect::<Option<_>>()?;
        Some(Log { ending, bytes, values, refusals, broken_checks, sites })
    }
}

impl SiteLog {
    fn parse(words: &mut std::str::Split<char>) -> Option<SiteLog> {
        Some(SiteLog {
            id: next(words)?,
            name: unescape(words.next()?)?,
            reads: next(words)?,
            low: next(words)?,
            high: next(words)?,
            largest: next(words)?,
            distance_to_refusal: next(words),
            alphabet: words.next().and_then(unescape),
        })
    }
}

fn next<T: FromStr>(words: &mut std::str::Split<char>) -> Option<T> {
    words.next()?.parse().ok()
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Log { ending, bytes, values, refusals, broken_checks, sites } = self;
        write!(f, "{PREFIX}{} {bytes} {values} {refusals}", *ending as usize)?;
        broken_checks.iter().try_for_each(|line| write!(f, " {line}"))?;
        for SiteLog { id, name, reads, low, high, largest, alphabet, distance_to_refusal } in sites
        {
            let distance = distance_to_refusal.map_or("-".into(), |values| values.to_string());
            write!(f, "\t{id} {} {reads} {low} {high} {largest} {distance}", escape(name))?;
            if let Some(alphabet) = alphabet {
                write!(f, " {}", escape(alphabet))?;
            }
        }
        Ok(())
    }
}
