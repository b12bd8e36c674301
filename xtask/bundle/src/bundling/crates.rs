//! Finds the crates that go into a bundle.

use super::flatten::flatten;
use anyhow::{ensure, Result};
use std::path::PathBuf;
use toml::Value;
use xtask::workspace::cargo::Build;
use xtask::workspace::packages::{lookup, Dependency, Package};

/// One crate as one text.
#[derive(Clone)]
pub struct Crate {
    pub name: String,
    pub text: String,

    pub uses: Vec<Import>,
}

/// A dependency as a crate sees it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    pub alias: String,
    pub name: String,
}

/// Refuses a package that one file for a judge cannot hold.
pub fn check_fit(package: &Package) -> Result<()> {
    let name = package.name();
    let is_macro = lookup(&package.manifest, &["lib", "proc-macro"]) == Some(&Value::Boolean(true));
    ensure!(
        !is_macro,
        "`{name}` is a proc-macro crate, which one file cannot hold: use macro_rules"
    );
    let has_script =
        package.folder.join("build.rs").exists() || package.text(&["package", "build"]).is_some();
    ensure!(!has_script, "`{name}` has a build script, which a judge will not run: do without it");
    for dependency in &package.dependencies {
        ensure!(
            dependency.folder.is_some() || dependency.is_optional,
            "`{name}` depends on `{}`, which is not in this workspace, and a judge has std only: \
             do without it, or move it to [dev-dependencies]",
            dependency.name
        );
    }
    Ok(())
}

/// The program of the first package, then each library that cargo built for it.
pub fn flattened(packages: &[Package], build: &Build) -> Result<Vec<Crate>> {
    let built: Vec<&Package> =
        packages.iter().filter(|p| build.features(&p.folder).is_some()).collect();
    let mut crates = Vec::new();
    for package in &built {
        let features = build.features(&package.folder).unwrap_or_default();
        let uses: Vec<Import> =
            package.dependencies.iter().filter_map(|d| import(d, &built)).collect();
        let (name, is_solver) = (library_name(package), package.folder == packages[0].folder);
        let library = package.folder.join(package.text(&["lib", "path"]).unwrap_or("src/lib.rs"));
        if is_solver {
            let text = flatten(&main_file(package), &package.folder, features)?;
            let own = library.is_file().then(|| Import { alias: name.clone(), name: name.clone() });
            let uses = uses.iter().cloned().chain(own).collect();
            crates.push(Crate { name: "main".into(), text, uses });
        }
        if library.is_file() {
            let text = flatten(&library, &package.folder, features)?;
            crates.push(Crate { name, text, uses });
        }
    }
    Ok(crates)
}

fn import(dependency: &Dependency, built: &[&Package]) -> Option<Import> {
    let package =
        built.iter().find(|package| Some(&package.folder) == dependency.folder.as_ref())?;
    let name = library_name(package);
    let alias =
        if dependency.is_renamed { dependency.name.replace('-', "_") } else { name.clone() };
    Some(Import { alias, name })
}

pub fn library_name(package: &Package) -> String {
    package.text(&["lib", "name"]).unwrap_or(package.name()).replace('-', "_")
}

fn main_file(package: &Package) -> PathBuf {
    let mut bins = package.manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
    let bin = bins.find(|bin| bin.get("name").and_then(Value::as_str) == Some(package.name()));
    package.folder.join(bin.and_then(|bin| bin.get("path")?.as_str()).unwrap_or("src/main.rs"))
}
