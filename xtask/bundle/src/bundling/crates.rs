//! Finds the crates that go into a bundle.

use super::flatten::{flatten, Origin};
use super::licence;
use super::packages::{library_name, Packages};
use super::syntax::{is_punct, is_word, parse, starts_with_colons, walk};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::HashSet;
use std::path::PathBuf;
use toml::Value;
use xtask::workspace::cargo::Build;
use xtask::workspace::packages::{Dependency, Package};

/// One crate as one text.
pub struct Crate<'a> {
    pub package: &'a Package,
    pub name: String,
    pub edition: String,
    pub text: String,
    /// The comment that its licence asks for.
    pub notice: String,
    /// The dependencies that its code names.
    pub uses: Vec<Import>,
    /// The file and the line of each `dbg!`.
    pub debug_calls: Vec<(PathBuf, usize)>,
}

/// A dependency as a crate sees it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    pub alias: String,
    pub name: String,
}

/// The solver's program, then each library that it leads to.
pub fn flattened<'a>(packages: &'a Packages, build: &Build) -> Result<Vec<Crate<'a>>> {
    let mut crates = vec![load(packages, &packages.all[0], build, true)?];
    let mut waiting: Vec<&Package> = packages.all.iter().collect();
    let is_used = |crates: &[Crate], package: &Package| {
        crates.iter().flat_map(|krate| &krate.uses).any(|used| used.name == library_name(package))
    };
    while let Some(next) = waiting.iter().position(|package| is_used(&crates, package)) {
        crates.push(load(packages, waiting.remove(next), build, false)?);
    }
    Ok(crates)
}

fn load<'a>(
    packages: &Packages,
    package: &'a Package,
    build: &Build,
    is_main: bool,
) -> Result<Crate<'a>> {
    let name = library_name(package);
    let library = package.folder.join(package.text(&["lib", "path"]).unwrap_or("src/lib.rs"));
    let origin = Origin {
        folder: &package.folder,
        features: build.features(&package.folder).unwrap_or_default(),
        debug_calls: Default::default(),
    };
    let text = flatten(&if is_main { main_file(package) } else { library.clone() }, &origin)?;

    let own = Import { alias: name.clone(), name: name.clone() };
    let imports = package.dependencies.iter().filter_map(|d| import(packages, package, d));
    let imports = imports.chain((is_main && library.is_file()).then_some(own));
    let named = path_words(&text)?;
    let is_solver = package.folder == packages.all[0].folder;
    Ok(Crate {
        package,
        name: if is_main { "main".into() } else { name },
        edition: packages.edition(package),
        text,
        notice: if is_solver { String::new() } else { licence::notice(package)? },
        uses: imports.filter(|import| named.contains(&import.alias)).collect(),
        debug_calls: origin.debug_calls.take(),
    })
}

fn import(packages: &Packages, user: &Package, dependency: &Dependency) -> Option<Import> {
    let name = library_name(packages.resolve(user, dependency)?);
    let alias =
        if dependency.is_renamed { dependency.name.replace('-', "_") } else { name.clone() };
    Some(Import { alias, name })
}

/// The words that may name a crate, which a variable `grid` or a method `scan` does not.
fn path_words(text: &str) -> Result<HashSet<String>> {
    let mut words = HashSet::new();
    walk(parse(text)?.1, &mut |_, from| match from {
        [word, rest @ ..] if is_word(word, "use") || is_word(word, "crate") => {
            let statement = rest.iter().take_while(|token| !is_punct(token, ';'));
            walk(statement.cloned().collect(), &mut |_, from| {
                if let TokenTree::Ident(word) = &from[0] {
                    words.insert(word.to_string());
                }
            });
        }
        // `::<` follows a function's name.
        [word, _, _, next, ..] if starts_with_colons(&from[1..]) && !is_punct(next, '<') => {
            words.insert(word.to_string());
        }
        _ => {}
    });
    Ok(words)
}

fn main_file(package: &Package) -> PathBuf {
    let mut bins = package.manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
    let bin = bins.find(|bin| bin.get("name").and_then(Value::as_str) == Some(package.name()));
    package.folder.join(bin.and_then(|bin| bin.get("path")?.as_str()).unwrap_or("src/main.rs"))
}
