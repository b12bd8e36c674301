//! Drops the library modules that the solver does not use.
//!
//! With no types to go by, it goes by names: a module is live once live code mentions a name that
//! it provides. That keeps too much rather than too little.

use super::crates::{Crate, Import};
use super::syntax::{parse, range, removal, starts_with_colons, walk};
use crate::base::splice::{splice, Edit};
use anyhow::Result;
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::HashSet;
use std::ops::Range;
use syn::{ImplItem, Item, TraitItem, UseTree, Visibility};

type Names = HashSet<String>;

#[derive(Default)]
struct Module<'a> {
    name: String,
    krate: usize,
    parent: Option<usize>,
    span: Range<usize>,
    provides: Names,
    /// The names of its `exports`.
    passes_on: Names,
    mentions: Names,
    /// A `pub use` uses nothing until someone mentions the name that it gives.
    exports: Vec<&'a syn::ItemUse>,
    /// It holds something that works without being named, such as a blanket impl.
    follows_parent: bool,
    is_live: bool,
}

/// A module's name counts only in a path, so that a variable `table` does not keep `mod table`.
fn in_path(name: &str) -> String {
    format!("{name}::")
}

pub fn prune(crates: &[Crate]) -> Result<Vec<Crate>> {
    let files = crates.iter().map(|krate| Ok(parse(&krate.text)?.0)).collect::<Result<Vec<_>>>()?;
    let mut modules = Vec::new();
    for (index, file) in files.iter().enumerate() {
        survey(
            Module { name: crates[index].name.clone(), krate: index, ..Module::default() },
            &file.items,
            &mut modules,
        );
    }
    mark_live(crates, &mut modules);

    let provided = |live: bool| {
        modules.iter().filter(move |m| m.is_live == live).flat_map(|m| m.provides.clone())
    };
    let dead = &provided(false).collect::<Names>() - &provided(true).collect();
    let mut edits = vec![Vec::new(); crates.len()];
    for module in &modules {
        let (text, edits) = (&crates[module.krate].text, &mut edits[module.krate]);
        if !module.is_live && module.parent.is_some() {
            edits.push(removal(text, module.span.clone()));
        }
        for export in module.exports.iter().filter(|_| module.is_live) {
            if drop_dead(&export.tree, &dead, edits) {
                edits.push(removal(text, range(export)));
            }
        }
    }
    let roots = modules.iter().filter(|module| module.parent.is_none() && module.is_live);
    let pruned = |root: &Module| {
        let krate = &crates[root.krate];
        Crate { text: splice(&krate.text, edits[root.krate].clone()), ..krate.clone() }
    };
    Ok(roots.map(pruned).collect())
}

fn mark_live(crates: &[Crate], modules: &mut [Module]) {
    let mut mentioned = Names::new();
    loop {
        let before = (mentioned.len(), modules.iter().filter(|module| module.is_live).count());
        for Import { alias, name } in crates.iter().flat_map(|krate| &krate.uses) {
            if mentioned.contains(&in_path(alias)) {
                mentioned.insert(in_path(name));
            }
        }
        for index in 0..modules.len() {
            let module = &modules[index];
            // Only a path can lead into a crate; within a live one, any name may.
            let root = modules.iter().find(|root| root.krate == module.krate).unwrap_or(module);
            let is_wanted = match module.parent {
                None => mentioned.contains(&in_path(&module.name)),
                Some(parent) => {
                    (root.is_live
                        && [&module.provides, &module.passes_on]
                            .iter()
                            .any(|names| !names.is_disjoint(&mentioned)))
                        || (module.follows_parent && modules[parent].is_live)
                }
            };
            let mut next = (is_wanted || crates[module.krate].is_solver).then_some(index);
            while let Some(module) = next.map(|index| &mut modules[index]) {
                module.is_live = true;
                mentioned.extend(module.mentions.drain());
                for (path, name) in module.exports.iter().flat_map(|export| leaves(&export.tree)) {
                    let is_used = name.is_some_and(|n| n == "_" || mentioned.contains(&n));
                    let is_crate = |part: &&String| {
                        crates
                            .iter()
                            .any(|c| c.uses.iter().any(|Import { alias, .. }| alias == *part))
                    };
                    mentioned.extend(path.first().filter(is_crate).map(|part| in_path(part)));
                    mentioned.extend(
                        path.iter()
                            .filter(|_| is_used)
                            .flat_map(|part| [part.clone(), in_path(part)]),
                    );
                }
                next = module.parent;
            }
        }
        if before == (mentioned.len(), modules.iter().filter(|module| module.is_live).count()) {
            return;
        }
    }
}

/// Adds `module` and those within it to the list.
fn survey<'a>(mut module: Module<'a>, items: &'a [Item], modules: &mut Vec<Module<'a>>) {
    module.provides.insert(in_path(&module.name));
    let own: Names =
        items.iter().filter_map(definition).map(|(_, name)| name.to_string()).collect();
    for item in items.iter().filter(|item| !matches!(item, Item::Mod(_))) {
        let public =
            definition(item).filter(|(visibility, _)| !matches!(visibility, Visibility::Inherited));
        module.provides.extend(public.map(|(_, name)| name.to_string()));
        match item {
            Item::Use(export) if !matches!(export.vis, Visibility::Inherited) => {
                for (_, name) in leaves(&export.tree) {
                    module.follows_parent |= name.is_none();
                    module.passes_on.extend(name);
                }
                module.exports.push(export);
                continue;
            }
            Item::Use(_) | Item::ExternCrate(_) => {
                module.mentions.extend(words(item).iter().map(|w| in_path(w)))
            }
            Item::Enum(choice) => {
                module.provides.extend(choice.variants.iter().map(|v| v.ident.to_string()))
            }
            Item::Trait(contract) => {
                module.provides.extend(contract.items.iter().filter_map(|item| match item {
                    TraitItem::Fn(method) => Some(method.sig.ident.to_string()),
                    _ => None,
                }))
            }
            Item::Macro(call) => match &call.ident {
                Some(name) => drop(module.provides.insert(name.to_string())),
                None => module.provides.extend(words(&call.mac.tokens)),
            },
            Item::Impl(block) => survey_impl(block, &own, &mut module),
            _ => {}
        }
        module.mentions.extend(words(item));
    }
    let (index, krate) = (modules.len(), module.krate);
    modules.push(module);
    for item in items {
        if let Item::Mod(inner @ syn::ItemMod { content: Some((_, items)), .. }) = item {
            let (name, span) = (inner.ident.to_string(), range(inner));
            survey(
                Module { name, krate, parent: Some(index), span, ..Module::default() },
                items,
                modules,
            );
        }
    }
}

/// An impl that involves none of the module's own names adds to some other module's type.
fn survey_impl(block: &syn::ItemImpl, own: &Names, module: &mut Module) {
    let contract = block.trait_.as_ref().map(|(_, path, _)| words(path));
    if !own.is_disjoint(&words(&block.self_ty))
        || contract.as_ref().is_some_and(|c| !own.is_disjoint(c))
    {
        return;
    }
    module.follows_parent |= contract.is_some();
    module.provides.extend(block.items.iter().filter_map(|item| match item {
        ImplItem::Fn(method) => Some(method.sig.ident.to_string()),
        ImplItem::Const(constant) => Some(constant.ident.to_string()),
        _ => None,
    }));
}

fn definition(item: &Item) -> Option<(&Visibility, &syn::Ident)> {
    Some(match item {
        Item::Const(item) => (&item.vis, &item.ident),
        Item::Enum(item) => (&item.vis, &item.ident),
        Item::Fn(item) => (&item.vis, &item.sig.ident),
        Item::Static(item) => (&item.vis, &item.ident),
        Item::Struct(item) => (&item.vis, &item.ident),
        Item::Trait(item) => (&item.vis, &item.ident),
        Item::Type(item) => (&item.vis, &item.ident),
        Item::Union(item) => (&item.vis, &item.ident),
        _ => return None,
    })
}

fn words(node: &impl ToTokens) -> Names {
    let mut words = Names::new();
    walk(node.to_token_stream(), &mut |_, from| {
        if let TokenTree::Ident(word) = &from[0] {
            words.extend(starts_with_colons(&from[1..]).then(|| in_path(&word.to_string())));
            words.insert(word.to_string());
        }
    });
    words
}

/// Each path of a `use`, with the name that it gives; none for a glob.
fn leaves(tree: &UseTree) -> Vec<(Vec<String>, Option<String>)> {
    match tree {
        UseTree::Name(leaf) => vec![(vec![leaf.ident.to_string()], Some(leaf.ident.to_string()))],
        UseTree::Rename(leaf) => {
            vec![(vec![leaf.ident.to_string()], Some(leaf.rename.to_string()))]
        }
        UseTree::Glob(_) => vec![(Vec::new(), None)],
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
        UseTree::Path(path) => {
            let prefixed = |(rest, name)| ([vec![path.ident.to_string()], rest].concat(), name);
            leaves(&path.tree).into_iter().map(prefixed).collect()
        }
    }
}

/// Cuts the dead parts out of a `use`, and tells whether that is all of it.
fn drop_dead(tree: &UseTree, dead: &Names, edits: &mut Vec<Edit>) -> bool {
    let is_dead = |name: &syn::Ident| {
        let name = name.to_string();
        dead.contains(&in_path(&name)) || dead.contains(&name)
    };
    match tree {
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            is_dead(ident)
        }
        UseTree::Glob(_) => false,
        UseTree::Path(path) => is_dead(&path.ident) || drop_dead(&path.tree, dead, edits),
        UseTree::Group(group) => {
            let gone: Vec<_> =
                group.items.pairs().filter(|pair| drop_dead(pair.value(), dead, edits)).collect();
            edits.extend(gone.iter().map(|pair| (range(pair), String::new())));
            gone.len() == group.items.len()
        }
    }
}
