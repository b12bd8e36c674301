//! A problem's `kit/` folder: programs told apart by the start of their names.

use crate::base::files::{self, file_name, list};
use crate::base::yaml;
use anyhow::{ensure, Context, Result};
use judge::Source;
use std::path::Path;
use yaml_rust2::Yaml;

/// testcase.ac's file, kept for its language overrides and its authors.
pub const METADATA: &str = "metadata.yaml";

/// For where a few inputs of each generator are enough.
pub const SAMPLE_SEEDS: [u64; 3] = [1, 2, 3];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Generator,
    Singlegen,
    Validator,
    Correct,
    Rejected,
    Checker,
}

impl Role {
    pub fn of(file_name: &str) -> Option<Role> {
        let (stem, extension) = file_name.rsplit_once('.')?;
        if ["in", "out", "ans", "txt", "md", "h", "exe", "bak", "orig"].contains(&extension) {
            return None;
        }
        match stem {
            "validator" => Some(Role::Validator),
            "checker" => Some(Role::Checker),
            _ if stem.starts_with("generator") => Some(Role::Generator),
            _ if stem.starts_with("singlegen") => Some(Role::Singlegen),
            _ if stem.starts_with("correct") => Some(Role::Correct),
            _ if stem.starts_with("rejected") => Some(Role::Rejected),
            _ => None,
        }
    }

    /// Whether a kit has at most one.
    pub fn is_sole(self) -> bool {
        matches!(self, Role::Validator | Role::Checker)
    }
}

pub struct Kit {
    programs: Vec<(Role, Source)>,
    /// Whether it came from testcase.ac.
    pub is_imported: bool,
}

impl Kit {
    pub fn load(crate_folder: &Path) -> Result<Kit> {
        let folder = crate_folder.join("kit");
        let metadata = metadata_in(&folder)?;
        let mut programs = Vec::new();
        for name in list(&folder)? {
            let Some(role) = Role::of(&name) else { continue };
            let is_second = role.is_sole() && programs.iter().any(|(other, _)| *other == role);
            ensure!(
                !is_second,
                "{} has {name} and another of its kind: keep one",
                folder.display()
            );
            programs.push((role, pinned(&folder.join(name), metadata.as_ref())));
        }
        Ok(Kit { programs, is_imported: metadata.is_some() })
    }

    pub fn programs(&self) -> impl Iterator<Item = (Role, &Source)> {
        self.programs.iter().map(|(role, source)| (*role, source))
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = &Source> {
        self.programs().filter(move |&(other, _)| other == role).map(|(_, source)| source)
    }

    /// The first by name, passing over languages that the judge lacks if there is a choice.
    pub fn first(&self, role: Role) -> Option<&Source> {
        self.all(role).find(|source| source.is_supported()).or(self.all(role).next())
    }
}

/// A file with the language that a `metadata.yaml` beside it pins, if one does.
pub fn source(path: &Path) -> Result<Source> {
    Ok(pinned(path, metadata_in(&path.with_file_name(""))?.as_ref()))
}

fn pinned(path: &Path, metadata: Option<&Yaml>) -> Source {
    let language = metadata.and_then(|yaml| yaml["codes"][file_name(path).as_str()].as_str());
    Source { path: path.into(), language: language.map(String::from), ..Source::default() }
}

fn metadata_in(folder: &Path) -> Result<Option<Yaml>> {
    let path = folder.join(METADATA);
    let read = || yaml::parse(&files::read(&path)?).with_context(|| path.display().to_string());
    path.is_file().then(read).transpose()
}
