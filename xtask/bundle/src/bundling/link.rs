//! Joins the crates: the libraries become modules of `bundled`, below the program.
//!
//! Each module of a crate with dependencies gets `use crate::bundled::*;`. Local names shadow a
//! glob just as they shadow a crate's name, so `grid::Pos` and a variable `grid` both stay as they
//! are, and the compiler tells them apart. Only what starts at a crate's root is rewritten.

use super::crates::{Crate, Import};
use super::syntax::{
    ends_with_colons, is_punct, is_word, parse, range, removal, starts_with_colons, walk,
};
use anyhow::Result;
use proc_macro2::{Spacing, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};
use syn::{AttrStyle, Attribute, UseName, UseRename, UseTree, Visibility};
use xtask::base::splice::{splice, Edit};
use xtask::workspace::problem::Problem;

/// What that edition added to the prelude. A module may import it too, which only a glob allows.
const PRELUDE_OF_2021: &str =
    "pub mod __prelude { pub use std::{convert::{TryFrom, TryInto}, iter::FromIterator}; }\n";

pub fn link(problem: &Problem, crates: &[Crate]) -> Result<String> {
    let mut home = String::from("bundled");
    while crates[0].text.contains(&format!("mod {home}")) {
        home.push('_');
    }
    // A first pass, since a crate must know the macros of those that come after it.
    let mut exported = BTreeMap::new();
    for krate in &crates[1..] {
        let mut linker = Linker::new(krate, &home, &krate.edition);
        linker.visit_file(&parse(&krate.text)?.0);
        exported.insert(krate.name.clone(), linker.exported);
    }

    let heading = judge::visible(format!("{} {}", problem.name, problem.title()).trim_end());
    let mut text =
        format!("// {heading}\n// Made by `cargo xtask bundle`: edit the crates, not this file.\n");
    let edition = &crates[0].edition;
    if edition != "2021" {
        text += &format!("// Submit it as Rust {edition}.\n");
    }
    if crates.len() == 1 {
        return Ok(text + crates[0].text.trim_end() + "\n");
    }
    text += "#![allow(dead_code, unused_imports, unused_macros)]\n";
    text += &rewrite(&crates[0], &home, edition, &exported)?;
    // Only at the root does this make the name known in every module.
    let has_alloc = |krate: &Crate| krate.text.contains("extern crate alloc;");
    if crates.iter().any(has_alloc) && !has_alloc(&crates[0]) {
        text += "\n\nextern crate alloc;";
    }
    text += &format!("\n\nmod {home} {{\n");
    if edition.as_str() < "2021" {
        text += PRELUDE_OF_2021;
    }
    let renamed = crates.iter().flat_map(|krate| &krate.uses);
    let renamed =
        renamed.filter(|Import { alias, name }| alias != name && exported.contains_key(name));
    for Import { alias, name } in renamed.collect::<BTreeSet<_>>() {
        text += &format!("pub use self::{name} as {alias};\n");
    }
    for krate in &crates[1..] {
        let name = &krate.name;
        let body = rewrite(krate, &home, edition, &exported)?;
        let export = |word: &String| format!("pub use crate::__{name}_{word} as {word};\n");
        let macros: String = exported[name].iter().map(export).collect();
        text += &format!("\npub mod {name} {{\n{}{body}\n{macros}}}\n", krate.notice);
    }
    Ok(text + "}\n")
}

fn rewrite(
    krate: &Crate,
    home: &str,
    edition: &str,
    exported: &BTreeMap<String, BTreeSet<String>>,
) -> Result<String> {
    let (file, tokens) = parse(&krate.text)?;
    let mut linker = Linker::new(krate, home, edition);
    linker.open_module(&file.attrs, 0);
    linker.visit_file(&file);
    let Linker { mut edits, macro_sources, is_main, .. } = linker;
    // One crate's lint levels must not judge another's code, and a module cannot be `no_std`.
    let is_unfit =
        |a: &&Attribute| ["deny", "forbid", "warn", "no_std"].iter().any(|n| a.path().is_ident(n));
    edits.extend(
        file.attrs.iter().filter(is_unfit).map(|attribute| removal(&krate.text, range(attribute))),
    );

    let mut visibilities = Vec::new();
    walk(tokens, &mut |before, from| {
        let mut insert = |at: usize, text: String| edits.push((at..at, text));
        let span = range(&from[0]);
        let last = before.last();
        match from {
            // `pub(crate)` needs no change.
            [word, TokenTree::Group(group), ..]
                if is_word(word, "pub") && group.stream().to_string() == "crate" =>
            {
                visibilities.push(range(group).start + 1..range(group).end);
            }
            [word, ..] if is_word(word, "crate") => {
                let is_visibility = visibilities.iter().any(|group| group.contains(&span.start));
                if !is_main && !is_visibility && !last.is_some_and(|last| is_word(last, "extern")) {
                    insert(span.end, format!("::{home}::{}", krate.name));
                }
            }
            // `::grid::Pos`
            [_, _, TokenTree::Ident(name), ..]
                if starts_with_colons(from)
                    && starts_path(before)
                    && krate.uses.iter().any(|Import { alias, .. }| name == alias) =>
            {
                insert(span.start, format!(" crate::{home}"));
            }
            [TokenTree::Ident(name), bang, TokenTree::Group(_), ..] if is_punct(bang, '!') => {
                let is_bare =
                    !ends_with_colons(before) && !last.is_some_and(|last| is_punct(last, '$'));
                let defines = |source: &&String| {
                    exported.get(*source).is_some_and(|m| m.contains(&name.to_string()))
                };
                if let Some(source) = macro_sources.iter().find(defines).filter(|_| is_bare) {
                    insert(span.start, format!("crate::{home}::{source}::"));
                }
            }
            _ => {}
        }
    });
    Ok(splice(&krate.text, edits).trim_end().into())
}

/// Whether a `::` after these tokens starts a path, rather than continues one.
fn starts_path(before: &[TokenTree]) -> bool {
    match before {
        [.., TokenTree::Ident(word)] => {
            let is_name = syn::parse2::<syn::Ident>(TokenTree::from(word.clone()).into()).is_ok();
            !is_name && !["crate", "self", "Self", "super"].iter().any(|root| word == root)
        }
        // `->` and `=>` end in the same token as `Vec<T>`.
        [.., TokenTree::Punct(first), last] if is_punct(last, '>') => {
            first.spacing() == Spacing::Joint && "-=".contains(first.as_char())
        }
        [.., last] => !is_punct(last, '>'),
        [] => true,
    }
}

struct Linker<'a> {
    krate: &'a Crate<'a>,
    home: &'a str,
    is_main: bool,
    /// The `use` lines that each of its modules starts with.
    opening: String,
    edits: Vec<Edit>,
    exported: BTreeSet<String>,
    /// The crates whose exported macros this one may call without a path.
    macro_sources: Vec<String>,
}

impl<'a> Linker<'a> {
    /// `edition` is the bundle's.
    fn new(krate: &'a Crate<'a>, home: &'a str, edition: &str) -> Linker<'a> {
        let mut opening = String::new();
        if !krate.uses.is_empty() {
            opening += &format!("use crate::{home}::*;\n");
        }
        if edition < "2021" && krate.edition.as_str() >= "2021" {
            opening += &format!("use crate::{home}::__prelude::*;\n");
        }
        let is_main = krate.name == "main";
        let edits = Vec::new();
        let exported = BTreeSet::new();
        let macro_sources = vec![krate.name.clone()];
        Linker { krate, home, is_main, opening, edits, exported, macro_sources }
    }

    /// Adds the opening after a module's inner attributes, or else at `start`.
    fn open_module(&mut self, attributes: &[Attribute], start: usize) {
        if !self.opening.is_empty() {
            let inner =
                attributes.iter().rfind(|attribute| matches!(attribute.style, AttrStyle::Inner(_)));
            let at = inner.map_or(start, |attribute| range(attribute).end);
            let at = at + usize::from(self.krate.text[at..].starts_with('\n'));
            let lead = if at == 0 || self.krate.text[..at].ends_with('\n') { "" } else { "\n" };
            self.edits.push((at..at, format!("{lead}{}", self.opening)));
        }
    }
}

impl Visit<'_> for Linker<'_> {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if let Some((brace, _)) = &module.content {
            self.open_module(&module.attrs, brace.span.open().byte_range().end);
        }
        visit::visit_item_mod(self, module);
    }

    /// `pub use grid;` cannot pass on a name that came by the private glob.
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        if item.leading_colon.is_some() || matches!(item.vis, Visibility::Inherited) {
            return;
        }
        let trees = match &item.tree {
            UseTree::Group(group) => group.items.iter().collect(),
            tree => vec![tree],
        };
        for tree in trees {
            if let UseTree::Name(UseName { ident }) | UseTree::Rename(UseRename { ident, .. }) =
                tree
            {
                if self.krate.uses.iter().any(|Import { alias, .. }| ident == alias) {
                    self.edits.push((range(ident), format!("crate::{}::{ident}", self.home)));
                }
            }
        }
    }

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        let import = self.krate.uses.iter().find(|Import { alias, .. }| item.ident == alias);
        // Only a crate's root may have it, and std's macros need none.
        for attribute in item.attrs.iter().filter(|found| found.path().is_ident("macro_use")) {
            self.macro_sources.extend(import.map(|import| import.name.clone()));
            self.edits.push(removal(&self.krate.text, range(attribute)));
        }
        let keywords = range(&item.extern_token).start..range(&item.ident).start;
        self.edits.extend(import.map(|_| (keywords, format!("use crate::{}::", self.home))));
    }

    /// An exported macro lands in the bundle's root, so its crate's name goes into its own.
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let export = item.attrs.iter().find(|attribute| attribute.path().is_ident("macro_export"));
        if let Some((name, export)) = item.ident.as_ref().zip(export).filter(|_| !self.is_main) {
            self.exported.insert(name.to_string());
            self.edits.push((range(export), "#[macro_export]".into()));
            self.edits.push((range(name), format!("__{}_{name}", self.krate.name)));
        }
    }
}
