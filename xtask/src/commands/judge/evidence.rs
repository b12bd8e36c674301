//! What the verdict of `judge` rests on, and what was not tested.

use crate::base::files::file_name;
use crate::inputs::grow::reach::Reaches;
use crate::judging::attempt::Attempt;
use crate::judging::rule::{self, Outcome};
use crate::report::evidence::Evidence;
use crate::searching::Search;
use crate::workspace::kit::{usage_on_boj, Role};
use anyhow::Result;
use judge::Verdict;
use std::collections::HashSet;

/// A stored recipe or a singlegen counts among the largest, so a second run counts as the first did.
pub fn of(search: &Search) -> Evidence {
    let outcomes = search.attempts().map(|attempt| (&attempt.outcome, attempt.case.is_made()));
    let mut evidence = Evidence { verdict: Some(rule::conclude(outcomes)), ..Evidence::default() };
    let (mut legal, mut seen): (Vec<&Attempt>, _) =
        (search.attempts().filter(is_legal).collect(), HashSet::new());
    let is_large = |Attempt { case, .. }: &Attempt| {
        case.is_singlegen()
            || case.recipe().is_some() && !case.is_middle() && !case.name.contains("smallest")
    };
    legal.sort_by_key(|attempt| (!attempt.case.is_fixture(), !is_large(attempt)));
    for attempt in legal.iter().filter(|attempt| seen.insert(&attempt.digest)) {
        let (case, references) = (&attempt.case, attempt.answered_by.iter());
        evidence.answers_from.extend(references.map(|(file, _)| file_name(file.as_ref())));
        if is_large(attempt) {
            evidence.largest += 1;
            evidence.largest_answered +=
                usize::from(attempt.outcome == Outcome::Right || !attempt.answered_by.is_empty());
        } else if case.is_middle() {
            evidence.middle += 1;
        } else if case.text().is_some() || case.recipe().is_some() {
            evidence.small += 1;
        } else {
            evidence.stored += 1;
        }
    }
    evidence
}

fn is_legal(attempt: &&Attempt) -> bool {
    attempt.usage.is_some() && !matches!(attempt.outcome, Outcome::Illegal(_))
}

/// For a search without a failure. Each gap comes with the one thing that would mend it.
pub fn add_gaps(
    evidence: &mut Evidence,
    search: &Search,
    reaches: Option<&Reaches>,
    is_full_size: bool,
    seconds: u64,
) -> Result<()> {
    let (suite, gaps) = (search.trial.suite, &mut evidence.gaps);
    let kit = format!("crates/{}/kit", suite.problem.name);
    evidence.sizes = reaches.map(Reaches::reached).unwrap_or_default();
    evidence.standing.extend(standing(search));
    evidence.standing.extend(suite.references().find_map(|old| {
        let usage = usage_on_boj(&old.source)?;
        Some(format!("on BOJ, your {} took {usage}", file_name(&old.source.path)))
    }));
    let is_untested = evidence.verdict == Some(Verdict::Unjudged)
        && !search.attempts().any(|one| one.outcome.is_open());
    if is_untested {
        gaps.push(
            "nothing failed, but only the stored cases had answers, and that is too little for AC"
                .into(),
        );
    }
    if suite.first(Role::Correct).is_none() && !suite.is_interactive() {
        gaps.push(format!("a wrong output on any other input would pass: add a plain solution that you trust, as {kit}/correct.rs"));
    } else if evidence.largest > 0 && evidence.largest_answered == 0 {
        gaps.push(format!(
            "no answers at the largest sizes, so only time, memory and crashes were judged there: add a reference that can answer them, as {kit}/correct_fast.rs"
        ));
    }
    let lacks_answers = search.attempts().any(|attempt| attempt.outcome == Outcome::Unanswered);
    if let Some(why) = search.trial.unchecked().filter(|_| lacks_answers) {
        gaps.push(format!("the inputs without an answer had no overflow checks, since {why}"));
    }
    let missed = reaches.map(Reaches::missed).unwrap_or_default().join("; ");
    gaps.extend(match search.space()?.err().and_then(|why| why.lines().next()) {
        Some(why) if is_full_size => Some(format!("no large input was grown, since {why}")),
        Some(why) => Some(format!("not judged at full size, since {why}")),
        None if is_full_size => None,
        None if reaches.is_some_and(Reaches::lacks_a_bound) => {
            Some(format!("not judged at full size: {missed}. If the statement has one, state it in the validator"))
        }
        None => {
            let missed = if missed.is_empty() { "the kit took no large input" } else { &missed };
            Some(format!("not judged at full size: {missed}. A program {kit}/singlegen.rs that prints such an input would add it"))
        }
    });
    let narrow =
        reaches.map(|reaches| reaches.narrow.join(", ")).filter(|narrow| !narrow.is_empty());
    gaps.extend(narrow.map(|narrow| {
        format!("to keep the large inputs legal, these values stayed low: {narrow}. A program {kit}/singlegen.rs could try higher ones")
    }));
    let cut = search.passes.iter().filter(|pass| pass.is_cut_short);
    let (cut, more) = (Vec::from_iter(cut.map(|pass| pass.stage.name())).join(", "), 4 * seconds);
    if !cut.is_empty() {
        gaps.push(format!("cut short by the clock ({cut}): `--seconds {more}` gives it longer"));
    }
    Ok(())
}

/// The solution's slowest answered input, beside the fastest reference on that input.
fn standing(search: &Search) -> Option<String> {
    let answered = search.attempts().filter(|attempt| !attempt.answered_by.is_empty());
    let slowest = answered.max_by_key(|attempt| attempt.usage.unwrap_or_default().time)?;
    let (file, best) = slowest.answered_by.iter().min_by_key(|(_, usage)| usage.time)?;
    let (own, best) = (slowest.usage?.cells().join(" and "), best.cells().join(" and "));
    Some(format!("on its slowest input: {own}, where {} takes {best}", file_name(file.as_ref())))
}
