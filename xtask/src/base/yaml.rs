//! YAML, in which testcase.ac and Kattis describe a problem.

use anyhow::{anyhow, bail, ensure, Result};
use std::str::FromStr;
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
    let mut parser = Parser::new_from_str(text);
    let mut depth = 0;
    let mut aliases = 0;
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

/// The value of a key, in quotes or not. One that cannot be read is an error, and no default.
pub fn value<T: FromStr>(map: &Yaml, key: &str, example: &str) -> Result<Option<T>> {
    let text = match &map[key] {
        Yaml::BadValue | Yaml::Null => return Ok(None),
        Yaml::String(text) | Yaml::Real(text) => text.trim().to_owned(),
        Yaml::Integer(number) => number.to_string(),
        Yaml::Boolean(truth) => truth.to_string(),
        _ => bail!("`{key}` is a list or a map: write one value, such as {example}"),
    };
    let parsed = (!text.is_empty()).then(|| text.parse()).transpose();
    parsed.map_err(|_| anyhow!("`{key}` is \"{text}\": write it like {example}"))
}
