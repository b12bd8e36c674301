//! A crate and the workspace crates that it depends on. Reading their manifests here is faster than
//! `cargo metadata`, which would also download the dev-dependencies.

use crate::base::files::read_text;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use toml::{Table, Value};

pub fn read_toml(path: &Path) -> Result<Table> {
    read_text(path)?.parse().with_context(|| path.display().to_string())
}

pub fn lookup<'a>(table: &'a Table, keys: &[&str]) -> Option<&'a Value> {
    keys[1..].iter().try_fold(table.get(keys[0])?, |value, key| value.get(key))
}

pub struct Dependency {
    /// The key in the manifest.
    pub name: String,
    pub is_renamed: bool,
    pub is_optional: bool,
    pub chooses_features: bool,
    /// Canonical. `None` for a registry or git dependency.
    pub folder: Option<PathBuf>,
}

pub struct Package {
    /// Canonical.
    pub folder: PathBuf,
    pub manifest: Table,
    pub dependencies: Vec<Dependency>,
}

impl Package {
    pub fn text(&self, keys: &[&str]) -> Option<&str> {
        lookup(&self.manifest, keys).and_then(Value::as_str)
    }

    /// Whether it can turn a feature on or off, for itself or for any crate built along with it.
    pub fn sways_features(&self) -> bool {
        let sways =
            |dependency: &Dependency| dependency.chooses_features || dependency.folder.is_none();
        self.manifest.contains_key("features") || self.dependencies.iter().any(sways)
    }

    pub fn name(&self) -> &str {
        self.text(&["package", "name"]).unwrap_or_default()
    }
}

/// The workspace's own manifest, from which crates inherit dependencies.
pub struct RootManifest {
    folder: PathBuf,
    table: Table,
}

impl RootManifest {
    pub fn read(root: &Path) -> Result<RootManifest> {
        Ok(RootManifest { folder: root.into(), table: read_toml(&root.join("Cargo.toml"))? })
    }

    /// The crate in `folder`, then each that building it needs, once.
    pub fn packages(&self, folder: &Path) -> Result<Vec<Package>> {
        let mut folders = vec![folder.canonicalize()?];
        let mut packages = Vec::new();
        while let Some(folder) = folders.get(packages.len()).cloned() {
            let manifest = read_toml(&folder.join("Cargo.toml"))?;
            let mut dependencies = Vec::new();
            for (name, entry) in dependency_tables(&manifest).flatten() {
                let dependency = self.dependency(&folder, name, entry)?;
                folders.extend(dependency.folder.clone().filter(|next| !folders.contains(next)));
                dependencies.push(dependency);
            }
            packages.push(Package { folder, manifest, dependencies });
        }
        Ok(packages)
    }

    fn dependency(&self, folder: &Path, name: &str, own: &Value) -> Result<Dependency> {
        let shared = lookup(&self.table, &["workspace", "dependencies", name]);
        let (base, entry) = match (own.get("workspace"), shared) {
            (Some(_), Some(shared)) => (self.folder.as_path(), shared),
            _ => (folder, own),
        };
        let locate = |path: &str| {
            let path = base.join(path);
            path.canonicalize().with_context(|| format!("`{name}` is not at {}", path.display()))
        };
        Ok(Dependency {
            name: name.into(),
            is_renamed: entry.get("package").is_some(),
            chooses_features: [own, entry].iter().any(|entry| {
                ["features", "default-features", "default_features"]
                    .iter()
                    .any(|key| entry.get(key).is_some())
            }),
            is_optional: own.get("optional").and_then(Value::as_bool) == Some(true),
            folder: entry.get("path").and_then(Value::as_str).map(locate).transpose()?,
        })
    }
}

/// Those for any target, without the dev-dependencies.
fn dependency_tables(manifest: &Table) -> impl Iterator<Item = &Table> {
    let targets =
        manifest.get("target").and_then(Value::as_table).into_iter().flat_map(Table::values);
    let scopes = std::iter::once(manifest).chain(targets.filter_map(Value::as_table));
    let sections =
        scopes.flat_map(|scope| ["dependencies", "build-dependencies"].map(|key| scope.get(key)));
    sections.flatten().filter_map(Value::as_table)
}
