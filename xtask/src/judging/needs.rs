//! The kit programs that must be compiled before the stored cases are judged.

use super::suite::Suite;
use super::tools::Tool;
use super::{answers, backwards};
use crate::workspace::cases::{Case, Input};

/// One whose output is cached is not needed.
pub fn tools<'a>(suite: &'a Suite<'a>) -> impl Iterator<Item = &'a Tool<'a>> {
    let lacks_input = |case: &&Case| match &case.input {
        Input::Grown(_, grown) => !backwards::has_cached_input(suite, grown),
        Input::Generated(..) => !suite.cache().has_file(&case.name, "in"),
        _ => false,
    };
    let maker = |case: &Case| match &case.input {
        Input::Generated(source, _) => Some(suite.tool(source)),
        _ => suite.backwards_validator.as_ref(),
    };
    let mut makers: Vec<&Tool> = suite.cases.iter().filter(lacks_input).filter_map(maker).collect();
    makers.dedup_by_key(|tool| &tool.file);
    let is_usable = |tool: &&Tool| tool.obstacle().is_none();
    let reference =
        suite.references().find(is_usable).or(suite.references().next()).filter(|reference| {
            suite.cases.iter().any(|case| {
                case.answer.is_none() && !answers::has_cached_answer(suite, reference, case)
            })
        });
    suite.referees().chain(makers).chain(reference)
}

/// What this machine lacks to judge the cases.
pub fn obstacle(suite: &Suite) -> Option<String> {
    tools(suite).find_map(Tool::obstacle).map(String::from)
}
