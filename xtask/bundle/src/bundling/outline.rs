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
    pub definitions: Vec<Definition>,
    pub impls: Vec<Impl>,
    pub imports: Vec<syn::ItemUse>,
    /// Modules and plain impls with nothing in them.
    pub hollow: Vec<Definition>,
    pub docs: Vec<Range<usize>>,
}

pub struct Definition {
    pub name: String,
    pub name_at: usize,
    pub span: Range<usize>,
    /// Whether a path can name it, unlike a method.
    pub is_item: bool,
}

pub struct Impl {
    pub span: Range<usize>,
    /// The names in its head.
    pub subjects: HashSet<String>,
}

impl Outline {
    /// The libraries are the modules of the last module, other than `solver`.
    pub fn of(text: &str, solver: &str) -> Result<Outline> {
        let (file, mut outline) = (parse(text)?.0, Outline::default());
        if let Some(Item::Mod(syn::ItemMod { content: Some((_, items)), .. })) = file.items.last() {
            let is_solver =
                |item: &&Item| matches!(item, Item::Mod(module) if module.ident == solver);
            items.iter().filter(|item| !is_solver(item)).for_each(|item| outline.visit_item(item));
        }
        Ok(outline)
    }

    /// Cuts out each part of a `use` for which `is_gone` holds, given its name and its place.
    pub fn cut_imports(
        &self,
        text: &str,
        is_gone: &impl Fn(&str, Range<usize>) -> bool,
    ) -> Vec<Edit> {
        let mut edits = Vec::new();
        for import in &self.imports {
            if cut(&import.tree, is_gone, &mut edits) {
                edits.push(removal(text, range(import)));
            }
        }
        edits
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
        names.extend(matches!(from[0], TokenTree::Ident(_)).then(|| from[0].to_string()))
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
        UseTree::Path(path) => cut(&path.tree, is_gone, edits),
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

fn definition(name: &Ident, node: &impl ToTokens, is_item: bool) -> Definition {
    Definition { name: name.to_string(), name_at: range(name).start, span: range(node), is_item }
}

impl Visit<'_> for Outline {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Macro(syn::ItemMacro { ident: Some(ident), .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. }) => {
                self.definitions.push(definition(ident, item, true))
            }
            Item::Use(import) => self.imports.push(import.clone()),
            Item::Mod(module)
                if module.content.as_ref().is_some_and(|(_, items)| items.is_empty()) =>
            {
                self.hollow.push(definition(&module.ident, item, true))
            }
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
                is_item: false,
            });
        }
        for item in block.items.iter().filter(|_| contract.is_none()) {
            if let ImplItem::Fn(syn::ImplItemFn { sig: syn::Signature { ident, .. }, .. })
            | ImplItem::Const(syn::ImplItemConst { ident, .. }) = item
            {
                self.definitions.push(definition(ident, item, false));
            }
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if attribute.path().is_ident("doc") {
            self.docs.push(range(attribute));
        }
    }
}
