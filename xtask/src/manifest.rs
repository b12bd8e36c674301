//! What a crate's manifest says of its dependencies. Reading it here is faster than
//! `cargo metadata`, which would also download the dev-dependencies.

use crate::files::read_text;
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
    /// Canonical. `None` for a registry or git dependency.
    pub folder: Option<PathBuf>,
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

    /// What `manifest`, of the crate in `folder`, lists under `sections`, for any target.
    pub fn dependencies(
        &self,
        folder: &Path,
        manifest: &Table,
        sections: &[&str],
    ) -> Result<Vec<Dependency>> {
        let targets =
            manifest.get("target").and_then(Value::as_table).into_iter().flat_map(Table::values);
        let scopes = std::iter::once(manifest).chain(targets.filter_map(Value::as_table));
        let tables =
            scopes.flat_map(|scope| sections.iter().filter_map(|&section| scope.get(section)));
        let dependency = |(name, own): (&String, &Value)| {
            let shared = lookup(&self.table, &["workspace", "dependencies", name]);
            let (base, entry) = match (own.get("workspace"), shared) {
                (Some(_), Some(shared)) => (self.folder.as_path(), shared),
                _ => (folder, own),
            };
            let path = entry.get("path").and_then(Value::as_str).map(|path| base.join(path));
            let folder = path.map(|path| {
                path.canonicalize()
                    .with_context(|| format!("`{name}` is not at {}", path.display()))
            });
            Ok(Dependency {
                name: name.clone(),
                is_renamed: entry.get("package").is_some(),
                is_optional: own.get("optional").and_then(Value::as_bool) == Some(true),
                folder: folder.transpose()?,
            })
        };
        tables.filter_map(Value::as_table).flatten().map(dependency).collect()
    }
}
