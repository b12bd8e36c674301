//! The packages that cargo built for a solver, whether of this workspace or of a registry.

use anyhow::{ensure, Result};
use std::path::PathBuf;
use toml::{Table, Value};
use xtask::workspace::cargo::Build;
use xtask::workspace::packages::{lookup, read_toml, Dependency, Package, RootManifest};
use xtask::workspace::problem::Problem;
use xtask::workspace::Workspace;

pub struct Packages {
    /// The solver's comes first.
    pub all: Vec<Package>,
    /// The folders of the solver's and of those that it reaches by paths.
    own: Vec<PathBuf>,
    root: Table,
}

impl Packages {
    pub fn of(workspace: &Workspace, problem: &Problem, build: &Build) -> Result<Packages> {
        let root = RootManifest::read(&workspace.root)?;
        let mut all = root.packages(&problem.folder)?;
        all.retain(|package| build.features(&package.folder).is_some());
        let own: Vec<PathBuf> = all.iter().map(|package| package.folder.clone()).collect();
        for folder in build.folders().iter().filter(|folder| !own.contains(folder)) {
            all.push(root.packages(folder)?.remove(0));
        }
        Ok(Packages { all, own, root: read_toml(&workspace.root.join("Cargo.toml"))? })
    }

    /// Refuses a package that one file for a judge cannot hold.
    pub fn check_fit(&self) -> Result<()> {
        for package in &self.all {
            let flag = |keys: &[&str]| lookup(&package.manifest, keys).and_then(Value::as_bool);
            let has_script = package.text(&["package", "build"]).is_some()
                || flag(&["package", "build"]).unwrap_or(package.folder.join("build.rs").exists());
            let namesakes = self.all.iter().filter(|p| library_name(p) == library_name(package));
            let name = self.describe(package);
            ensure!(
                flag(&["lib", "proc-macro"]).or(flag(&["lib", "proc_macro"])) != Some(true),
                "{name} is a proc-macro crate, which one file cannot hold: do without it"
            );
            ensure!(
                !has_script,
                "{name} has a build script, which a judge will not run: do without it"
            );
            ensure!(
                namesakes.count() == 1,
                "{name} is there in two versions, and one file can hold only one: see `cargo tree -d`"
            );
        }
        Ok(())
    }

    /// Its name, and that of a library which brought it in.
    fn describe(&self, package: &Package) -> String {
        let is_user = |user: &&Package| {
            let mut used = user.dependencies.iter().filter_map(|d| self.resolve(user, d));
            used.any(|used| used.folder == package.folder)
        };
        match self.all.iter().find(is_user).filter(|user| user.folder != self.all[0].folder) {
            Some(user) => format!("`{}`, which `{}` needs,", package.name(), user.name()),
            None => format!("`{}`", package.name()),
        }
    }

    /// `None` if it was not built, as an optional dependency may not be.
    pub fn resolve(&self, user: &Package, dependency: &Dependency) -> Option<&Package> {
        let key = dependency.name.as_str();
        let renamed = lookup(&user.manifest, &["dependencies", key, "package"])
            .or(lookup(&self.root, &["workspace", "dependencies", key, "package"]));
        let name = renamed.and_then(Value::as_str).filter(|_| dependency.is_renamed).unwrap_or(key);
        self.all.iter().find(|package| match &dependency.folder {
            Some(folder) => package.folder == *folder,
            None => package.name() == name && !self.is_own(package),
        })
    }

    pub fn is_own(&self, package: &Package) -> bool {
        self.own.contains(&package.folder)
    }

    pub fn edition(&self, package: &Package) -> String {
        let edition = match lookup(&package.manifest, &["package", "edition"]) {
            Some(Value::Table(_)) => lookup(&self.root, &["workspace", "package", "edition"]),
            stated => stated,
        };
        edition.and_then(Value::as_str).unwrap_or("2015").into()
    }
}

pub fn library_name(package: &Package) -> String {
    package.text(&["lib", "name"]).unwrap_or(package.name()).replace('-', "_")
}
