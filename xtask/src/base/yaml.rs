//! YAML, in which testcase.ac and Kattis describe a problem.

use anyhow::{ensure, Result};
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

const MOST_DEPTH: usize = 64;
/// The loader copies what an alias names, so each can double the size.
const MOST_ALIASES: usize = 16;

pub fn parse(bytes: &[u8]) -> Result<Yaml> {
    let text = judge::decode(bytes)?;
    check_size(&text)?;
    let documents = YamlLoader::load_from_str(&text)?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

/// The loader recurses, and the parser below it does not.
fn check_size(text: &str) -> Result<()> {
    let (mut parser, mut depth, mut aliases) = (Parser::new_from_str(text), 0, 0);
    loop {
        let (event, place) = parser.next_token()?;
        match event {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(..) | Event::MappingStart(..) => depth += 1,
            Event::SequenceEnd | Event::MappingEnd => depth -= 1,
            Event::Alias(_) => aliases += 1,
            _ => {}
        }
        let line = place.line();
        ensure!(
            depth <= MOST_DEPTH,
            "line {line}: over the limit of {MOST_DEPTH} levels of nesting"
        );
        ensure!(aliases <= MOST_ALIASES, "line {line}: over the limit of {MOST_ALIASES} aliases");
    }
}

/// In quotes or not.
pub fn number(yaml: &Yaml) -> Option<f64> {
    let quoted = || yaml.as_str()?.trim().parse().ok();
    yaml.as_f64().or(yaml.as_i64().map(|number| number as f64)).or_else(quoted)
}
