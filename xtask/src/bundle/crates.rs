//! Finds the crates that go into a bundle.

use super::flatten::flatten;
use crate::cargo::Build;
use crate::manifest::{lookup, read_toml, Dependency, RootManifest};
use crate::problem::Problem;
use crate::workspace::Workspace;
use anyhow::{bail, ensure, Result};
use std::path::PathBuf;
use toml::Value;

pub struct Package {
    folder: PathBuf,
    library_name: String,
    library: PathBuf,
    main: PathBuf,
    dependencies: Vec<Dependency>,
}

/// One crate as one text.
#[derive(Clone)]
pub struct Crate {
    pub name: String,
    pub text: String,
    /// The solver's own crates are kept whole.
    pub is_solver: bool,
    /// Each dependency as this crate calls it, and its real name.
    pub uses: Vec<(String, String)>,
}

/// The solver's package, then all that it depends on.
pub fn packages(workspace: &Workspace, problem: &Problem) -> Result<Vec<Package>> {
    let root = RootManifest::read(&workspace.root)?;
    let mut folders = vec![problem.folder.canonicalize()?];
    let mut packages = Vec::new();
    while let Some(folder) = folders.get(packages.len()).cloned() {
        let manifest = read_toml(&folder.join("Cargo.toml"))?;
        let text = |keys: &[&str]| lookup(&manifest, keys).and_then(Value::as_str);
        let name = text(&["package", "name"]).unwrap_or_default();
        let is_macro =
            lookup(&manifest, &["lib", "proc-macro"]).and_then(Value::as_bool) == Some(true);
        ensure!(
            !is_macro,
            "`{name}` is a proc-macro crate, which one file cannot hold: use macro_rules"
        );
        let has_script = folder.join("build.rs").exists() || text(&["package", "build"]).is_some();
        ensure!(
            !has_script,
            "`{name}` has a build script, which a judge will not run: do without it"
        );

        let dependencies = root.dependencies(&folder, &manifest, &["dependencies"])?;
        for dependency in &dependencies {
            match &dependency.folder {
                Some(next) if !folders.contains(next) => folders.push(next.clone()),
                None if !dependency.is_optional => bail!(
                    "`{name}` depends on `{}`, which is not in this workspace, and a judge has std only: \
                     do without it, or move it to [dev-dependencies]",
                    dependency.name
                ),
                _ => {}
            }
        }
        let mut bins = manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
        let bin = bins.find(|bin| bin.get("name").and_then(Value::as_str) == Some(name));
        packages.push(Package {
            library_name: text(&["lib", "name"]).unwrap_or(name).replace('-', "_"),
            library: folder.join(text(&["lib", "path"]).unwrap_or("src/lib.rs")),
            main: folder
                .join(bin.and_then(|bin| bin.get("path")?.as_str()).unwrap_or("src/main.rs")),
            dependencies,
            folder,
        });
    }
    Ok(packages)
}

/// The program first, then each library that cargo built for it.
pub fn flattened(packages: &[Package], build: &Build) -> Result<Vec<Crate>> {
    let mut crates = Vec::new();
    for (index, package) in packages.iter().enumerate() {
        let Some(features) = build.features(&package.folder) else { continue };
        let named = |dependency: &Dependency| {
            let is_it = |other: &&Package| Some(&other.folder) == dependency.folder.as_ref();
            let other =
                packages.iter().find(is_it).filter(|p| build.features(&p.folder).is_some())?;
            let alias = dependency.is_renamed.then(|| dependency.name.replace('-', "_"));
            Some((alias.unwrap_or(other.library_name.clone()), other.library_name.clone()))
        };
        let uses: Vec<_> = package.dependencies.iter().filter_map(named).collect();
        let (name, is_solver) = (package.library_name.clone(), index == 0);
        let has_library = package.library.is_file();
        if is_solver {
            let text = flatten(&package.main, &package.folder, features)?;
            let uses = uses
                .iter()
                .cloned()
                .chain(has_library.then(|| (name.clone(), name.clone())))
                .collect();
            crates.push(Crate { name: "main".into(), text, is_solver, uses });
        }
        if has_library {
            crates.push(Crate {
                name,
                text: flatten(&package.library, &package.folder, features)?,
                is_solver,
                uses,
            });
        }
    }
    Ok(crates)
}
