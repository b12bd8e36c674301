//! YAML, in which testcase.ac and Kattis describe a problem.

use anyhow::Result;
use yaml_rust2::{Yaml, YamlLoader};

pub fn parse(bytes: &[u8]) -> Result<Yaml> {
    let documents = YamlLoader::load_from_str(&judge::decode(bytes)?)?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

pub fn number(yaml: &Yaml) -> Option<f64> {
    yaml.as_f64().or(yaml.as_i64().map(|number| number as f64))
}
