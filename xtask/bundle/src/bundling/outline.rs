//! The parts of a linked bundle's libraries that can be cut out.

use super::syntax::{is_punct, is_word, parse, range, removal, walk};
use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashSet;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{Ident, ImplItem, Item, UseTree};
use xtask::base::splice::Edit;

#[derive(Default)]
pub struct Outline {
    /// The `use` by which the linker lets a module see other crates.
    pub linking: String,
    pub definitions: Vec<Definition>,
    pub impls: Vec<Impl>,
    pub imports: Vec<syn::ItemUse>,
    pub modules: Vec<Definition>,
    /// Where a macro is called to make items.
    pub macro_calls: Vec<usize>,
    /// Modules and plain impls with nothing in them that others can use.
    pub hollow: Vec<Definition>,
    /// Doc comments, each plain `#[inline]`, and each `allow` that would hide dead code from the compiler.
    pub remarks: Vec<Range<usize>>,
}

pub struct Definition {
    pub name: String,
    pub name_at: usize,
    pub span: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Type,
    Trait,
    Macro,
    /// A function, a constant or a module.
    Other,
    /// An impl or a part of one, which no import can name.
    Member,
}

impl Definition {
    pub fn is_item(&self) -> bool {
        self.kind != Kind::Member
    }
}

pub struct Impl {
    pub span: Range<usize>,
    /// The names in its head.
    pub subjects: HashSet<String>,
}

impl Outline {
    /// The libraries are the modules of the last module, other than `solver`.
    pub fn of(text: &str, solver: &str) -> Result<Outline> {
        let file = parse(text)?.0;
        let mut outline = Outline::default();
        if let Some(Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. })) =
            file.items.last()
        {
            outline.linking = format!("use crate::{ident}::*");
            let is_solver =
                |item: &&Item| matches!(item, Item::Mod(module) if module.ident == solver);
            items.iter().filter(|item| !is_solver(item)).for_each(|item| outline.visit_item(item));
        }
        Ok(outline)
    }

    /// The items that lie within a module.
    pub fn items_of<'a>(&'a self, module: &'a Definition) -> impl Iterator<Item = &'a Definition> {
        let span = &module.span;
        self.definitions.iter().filter(|item| item.is_item() && span.contains(&item.name_at))
    }

    /// Cuts out each part of a `use` for which `is_gone` holds, given its name and its place.
    /// A name on the way to it is given as `name::`.
    pub fn cut_imports(
        &self,
        text: &str,
        is_gone: &impl Fn(&str, Range<usize>) -> bool,
    ) -> Vec<Edit> {
        let mut edits = Vec::new();
        for import in &self.imports {
            // What std has is not gone with a library's item of the same name.
            let is_std = matches!(&import.tree, UseTree::Path(path)
                if ["std", "core", "alloc"].iter().any(|root| path.ident == root));
            let is_gone = |name: &str, place| is_gone(if is_std { "" } else { name }, place);
            if cut(&import.tree, &is_gone, &mut edits) {
                edits.push(removal(text, range(import)));
            }
        }
        edits
    }
}

/// The name of the library whose module holds this offset.
pub fn library_at(text: &str, place: usize) -> Option<String> {
    let Item::Mod(home) = parse(text).ok()?.0.items.pop()? else { return None };
    match home.content?.1.iter().find(|item| range(item).contains(&place))? {
        Item::Mod(library) => Some(library.ident.to_string()),
        _ => None,
    }
}

/// Every name from a `#[cfg(…)]` to the end of its statement, or else of its block.
pub fn names_under_cfg(text: &str) -> Result<HashSet<String>> {
    let mut names = HashSet::new();
    walk(parse(text)?.1, &mut |_, from| {
        let [hash, TokenTree::Group(attribute), rest @ ..] = from else { return };
        if is_punct(hash, '#')
            && attribute.stream().into_iter().next().is_some_and(|word| is_word(&word, "cfg"))
        {
            let statement =
                rest.iter().take_while(|token| !is_punct(token, ';')).cloned().collect();
            add_names(statement, &mut names);
        }
    });
    Ok(names)
}

fn add_names(tokens: TokenStream, names: &mut HashSet<String>) {
    walk(tokens, &mut |_, from| {
        if let TokenTree::Ident(name) = &from[0] {
            names.insert(name.to_string());
        }
    });
}

/// Tells whether all of the tree goes.
fn cut(
    tree: &UseTree,
    is_gone: &impl Fn(&str, Range<usize>) -> bool,
    edits: &mut Vec<Edit>,
) -> bool {
    let is_name_gone = |name: &Ident| is_gone(&name.to_string(), range(name));
    match tree {
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            is_name_gone(ident)
        }
        UseTree::Glob(glob) => is_gone("*", range(glob)),
        UseTree::Path(path) => {
            is_gone(&format!("{}::", path.ident), 0..0) || cut(&path.tree, is_gone, edits)
        }
        UseTree::Group(group) => {
            let stays: Vec<bool> =
                group.items.iter().map(|item| !cut(item, is_gone, edits)).collect();
            let Some(last) = stays.iter().rposition(|&stays| stays) else { return true };
            let span = |nth: usize| range(&group.items[nth]);
            // Each name goes with the comma after it, or at the end with the one before.
            let early = (0..last).filter(|&nth| !stays[nth]);
            let cuts = early.map(|nth| span(nth).start..span(nth + 1).start);
            let tail = Some(span(last).end..span(stays.len() - 1).end).filter(|t| !t.is_empty());
            edits.extend(cuts.chain(tail).map(|span| (span, String::new())));
            false
        }
    }
}

fn is_private_import(item: &Item) -> bool {
    matches!(item, Item::Use(import) if matches!(import.vis, syn::Visibility::Inherited))
}

fn definition(name: &Ident, node: &impl ToTokens, kind: Kind) -> Definition {
    Definition { name: name.to_string(), name_at: range(name).start, span: range(node), kind }
}

impl Visit<'_> for Outline {
    fn visit_item(&mut self, item: &Item) {
        let mut define = |name, kind| self.definitions.push(definition(name, item, kind));
        match item {
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Static(syn::ItemStatic { ident, .. }) => define(ident, Kind::Other),
            Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Type(syn::ItemType { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. }) => define(ident, Kind::Type),
            Item::Trait(syn::ItemTrait { ident, .. }) => define(ident, Kind::Trait),
            Item::Macro(syn::ItemMacro { ident: Some(ident), .. }) => define(ident, Kind::Macro),
            Item::Use(import) => self.imports.push(import.clone()),
            Item::Mod(module)
                if module
                    .content
                    .as_ref()
                    .is_some_and(|(_, items)| items.iter().all(is_private_import)) =>
            {
                self.hollow.push(definition(&module.ident, item, Kind::Other))
            }
            Item::Mod(module) => self.modules.push(definition(&module.ident, item, Kind::Other)),
            Item::Macro(call) => self.macro_calls.push(range(call).start),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        let contract = block.trait_.as_ref().map(|(_, path, _)| path);
        let mut subjects = HashSet::new();
        for head in [block.self_ty.to_token_stream(), contract.to_token_stream()] {
            add_names(head, &mut subjects);
        }
        self.impls.push(Impl { span: range(block), subjects });
        if contract.is_none() && block.items.is_empty() {
            self.hollow.push(Definition {
                name: String::new(),
                name_at: 0,
                span: range(block),
                kind: Kind::Member,
            });
        }
        for item in block.items.iter().filter(|_| contract.is_none()) {
            if let ImplItem::Fn(syn::ImplItemFn { sig: syn::Signature { ident, .. }, .. })
            | ImplItem::Const(syn::ImplItemConst { ident, .. }) = item
            {
                self.definitions.push(definition(ident, item, Kind::Member));
            }
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        let hides = |list: &syn::MetaList| {
            let lints = list.tokens.to_string();
            list.path.is_ident("allow") && (lints.contains("dead_code") || lints.contains("unused"))
        };
        // Within one crate the compiler needs no such hint.
        let is_hint = matches!(&attribute.meta, syn::Meta::Path(path) if path.is_ident("inline"));
        if attribute.path().is_ident("doc")
            || is_hint
            || attribute.meta.require_list().is_ok_and(hides)
        {
            self.remarks.push(range(attribute));
        }
    }
}
