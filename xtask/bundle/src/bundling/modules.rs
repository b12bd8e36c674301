//! Finds the modules of a library that nothing leads to.
//!
//! The compiler calls a type live for an `impl Add for &Type` alone, and an impl that a macro writes
//! cannot be cut out. So whole modules go first, by the names that the rest of the bundle has.

use super::outline::{Definition, Kind, Outline};
use super::syntax::{is_word, parse, range, walk};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::HashSet;
use syn::Visibility;

/// Stands for a glob import, which may bring a trait into scope without naming it.
const GLOB: &str = "*";
/// An item with one of these acts although nothing names it.
const LINKED: [&str; 4] = ["no_mangle", "export_name", "link_section", "global_allocator"];

/// `is_dead` is the compiler's opinion of an item.
pub fn unreached<'a>(
    text: &str,
    outline: &'a Outline,
    is_dead: impl Fn(&Definition) -> bool,
) -> Result<Vec<&'a Definition>> {
    let mentions = mentions(text, outline)?;
    let library_of = |item: &Definition| {
        outline.modules.iter().position(|module| module.span.contains(&item.name_at))
    };
    let mut modules: Vec<&Definition> = outline.modules.iter().collect();
    modules.retain(|module| outline.items_of(module).next().is_some());
    loop {
        let is_going = |place: usize| modules.iter().any(|module| module.span.contains(&place));
        let outside = mentions.iter().filter(|(place, _)| !is_going(*place));
        let outside: HashSet<&str> = outside.map(|(_, word)| word.as_str()).collect();
        let is_reached = |item: &Definition| {
            let may_be_in_scope = item.kind == Kind::Trait && outside.contains(GLOB);
            !is_dead(item) && (outside.contains(&*item.name) || may_be_in_scope)
        };
        let can_go = |module: &&Definition| {
            let inside = mentions.iter().filter(|(place, _)| module.span.contains(place));
            let inside: HashSet<&str> = inside.map(|(_, word)| word.as_str()).collect();
            let can_see = |item: &Definition| {
                text[module.span.clone()].contains(&outline.linking)
                    || library_of(item) == library_of(module)
            };
            !outline.items_of(module).chain([*module]).any(is_reached)
                && !LINKED.iter().any(|word| inside.contains(word))
                && !extends_others(outline, module, |item| {
                    inside.contains(&*item.name)
                        && can_see(item)
                        && !is_going(item.name_at)
                        && !is_dead(item)
                })
        };
        let still: Vec<&Definition> = modules.iter().copied().filter(can_go).collect();
        if still.len() == modules.len() {
            return Ok(modules);
        }
        modules = still;
    }
}

/// Whether an impl in the module may be about nothing but types and traits that stay.
/// What a macro writes is not known, so then it must name none of them.
fn extends_others(
    outline: &Outline,
    module: &Definition,
    is_named_and_stays: impl Fn(&Definition) -> bool,
) -> bool {
    let is_own = |name: &String| outline.items_of(module).any(|item| item.name == *name);
    let mut impls = outline.impls.iter().filter(|block| module.span.contains(&block.span.start));
    let mut others = outline.definitions.iter().filter(|item| {
        matches!(item.kind, Kind::Type | Kind::Trait | Kind::Macro) && !is_own(&item.name)
    });
    let has_calls = outline.macro_calls.iter().any(|call| module.span.contains(call));
    impls.any(|block| !block.subjects.iter().any(is_own))
        || has_calls && others.any(is_named_and_stays)
}

/// Each name with its place, but for those that a library only passes on as they are.
fn mentions(text: &str, outline: &Outline) -> Result<Vec<(usize, String)>> {
    let exports = outline.imports.iter().filter(|item| !matches!(item.vis, Visibility::Inherited));
    let mut exports: Vec<_> = exports.map(range).collect();
    exports
        .retain(|span| !text[span.clone()].contains(" as ") && !text[span.clone()].contains(GLOB));
    let mut mentions = Vec::new();
    walk(parse(text)?.1, &mut |_, from| {
        let place = range(&from[0]).start;
        if matches!(from[0], TokenTree::Ident(_)) && !exports.iter().any(|e| e.contains(&place)) {
            mentions.push((place, from[0].to_string()));
        }
        if is_word(&from[0], "use") {
            let line = text[place..].split(';').next().unwrap_or_default();
            let is_harmless = line.starts_with("use std::") || line == outline.linking;
            if line.contains(GLOB) && !is_harmless {
                mentions.push((place, GLOB.into()));
            }
        }
    });
    Ok(mentions)
}
