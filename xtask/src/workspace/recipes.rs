//! `kit/grown.toml`: the recipes of a problem's grown cases. The kits' manual defines the format.

use super::cases::safe_name;
use crate::base::files;
use anyhow::{anyhow, bail, ensure, Context, Result};
use kit::backwards::{Recipe, Rule, SiteId};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml_edit::{value, DocumentMut, Item, Table};

pub const FILE: &str = "grown.toml";
pub const PREFIX: &str = "grown-";
const VERSION: i64 = 1;
const HEADING: &str = "# Written by `cargo xtask grow`. xtask/kit/README.md explains the rules.\n";
/// Past this, only a case that a solution fails on is added.
const MOST_BYTES: usize = 7000;

#[derive(Clone)]
pub struct Grown {
    pub name: String,
    pub recipe: Recipe,
    /// What the validator calls each site, for the reader.
    pub site_names: BTreeMap<SiteId, String>,
    /// Of the input.
    pub digest: String,
    pub is_full_size: bool,
    pub no_answer: Option<NoAnswer>,
}

/// Why the reference is not asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoAnswer {
    TooSlow,
    /// The input may break a promise such as "the answer fits in 32 bits".
    Overflows,
}

impl NoAnswer {
    pub fn text(self) -> &'static str {
        match self {
            NoAnswer::TooSlow => "the reference is too slow",
            NoAnswer::Overflows => "the reference overflows",
        }
    }
}

#[derive(Clone)]
pub struct Recipes {
    pub path: PathBuf,
    /// The digest of the validator that they were grown from.
    pub validator: String,
    pub cases: Vec<Grown>,
}

/// Enough of a SHA-256 to notice any accident.
pub fn short_digest(bytes: &[u8]) -> String {
    judge::digest(bytes)[..16].into()
}

impl Recipes {
    pub fn load(kit_folder: &Path) -> Result<Recipes> {
        let mut recipes =
            Recipes { path: kit_folder.join(FILE), validator: String::new(), cases: Vec::new() };
        if recipes.path.exists() {
            let text = files::read_text(&recipes.path)?;
            recipes.parse(&text).with_context(|| recipes.path.display().to_string())?;
        }
        Ok(recipes)
    }

    fn parse(&mut self, text: &str) -> Result<()> {
        let document: DocumentMut = text.parse()?;
        let version = document.get("version").and_then(Item::as_integer);
        ensure!(version == Some(VERSION), "this release reads `version = {VERSION}` only");
        for (key, item) in document.iter() {
            match (key, item.as_table()) {
                ("version", _) => {}
                ("validator", _) => self.validator = item.as_str().unwrap_or_default().into(),
                (name, Some(table)) if name.starts_with(PREFIX) && safe_name(name) == name => {
                    self.cases.push(Grown::parse(name, table).with_context(|| format!("[{name}]"))?)
                }
                _ => bail!("`{key}` is no case: a case is a table such as [{PREFIX}random]"),
            }
        }
        Ok(())
    }

    /// Adds a case under a name that is free, and returns that. `None` if the file is full.
    pub fn add(&mut self, mut case: Grown, is_needed: bool) -> Option<String> {
        let wanted = case.name.clone();
        for suffix in 2.. {
            if self.cases.iter().all(|other| other.name != case.name) {
                break;
            }
            case.name = format!("{wanted}-{suffix}");
        }
        self.cases.push(case);
        if !is_needed && self.text().len() > MOST_BYTES {
            self.cases.pop();
            return None;
        }
        self.cases.last().map(|case| case.name.clone())
    }

    pub fn save(&self) -> Result<()> {
        files::write(&self.path, self.text().as_bytes())
    }

    fn text(&self) -> String {
        let mut document = DocumentMut::new();
        document["version"] = value(VERSION);
        document["validator"] = value(&self.validator);
        for case in &self.cases {
            document[&case.name] = Item::Table(case.table());
        }
        format!("{HEADING}{document}")
    }
}

impl Grown {
    fn parse(name: &str, table: &Table) -> Result<Grown> {
        let digest =
            table.get("sha256").and_then(Item::as_str).context("`sha256` is missing")?.into();
        let (recipe, site_names) = Default::default();
        let mut case = Grown {
            name: name.into(),
            recipe,
            site_names,
            digest,
            is_full_size: true,
            no_answer: None,
        };
        for (key, item) in table.iter() {
            case.set(key, item).with_context(|| format!("`{key}`"))?;
        }
        Ok(case)
    }

    fn set(&mut self, key: &str, item: &Item) -> Result<()> {
        let text = || item.as_str().context("put the value in quotes");
        match key {
            "sha256" => {}
            "seed" => self.recipe.seed = item.as_integer().context("write a whole number")? as u64,
            "full-size" => self.is_full_size = item.as_bool().context("write true or false")?,
            "no-answer" if text()? == NoAnswer::Overflows.text() => {
                self.no_answer = Some(NoAnswer::Overflows)
            }
            "no-answer" => self.no_answer = Some(NoAnswer::TooSlow),
            _ => {
                let (site, name) = key.split_once(' ').unwrap_or((key, ""));
                let site: SiteId = site.parse().map_err(|cause: String| anyhow!(cause))?;
                self.recipe
                    .rules
                    .insert(site, text()?.parse().map_err(|cause: String| anyhow!(cause))?);
                self.site_names.insert(site, name.into());
            }
        }
        Ok(())
    }

    fn table(&self) -> Table {
        let mut table = Table::new();
        table["sha256"] = value(&self.digest);
        table["seed"] = value(self.recipe.seed as i64);
        if !self.is_full_size {
            table["full-size"] = value(false);
        }
        if let Some(reason) = self.no_answer {
            table["no-answer"] = value(reason.text());
        }
        for (site, rule) in self.recipe.rules.iter().filter(|(_, rule)| **rule != Rule::default()) {
            let key = format!("{site} {}", self.site_names.get(site).map_or("", String::as_str));
            table[key.trim_end()] = value(rule.to_string());
        }
        table
    }
}
