//! Makes one text of a crate: modules and included files come in, tests go out.

use super::cfg::{is_for_the_judge, is_off, string};
use super::syntax::{ends_with_colons, is_punct, is_word, parse, range, removal, walk};
use anyhow::{Context, Result};
use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::ToTokens;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ItemMod, Meta, Token};
use xtask::base::files::{read, read_text};
use xtask::base::splice::{splice, Edit};

/// The package that a crate's files are of.
pub struct Origin<'a> {
    pub folder: &'a Path,
    pub features: &'a [String],
    /// Gathers the file and the line of each `dbg!` that stays.
    pub debug_calls: RefCell<Vec<(PathBuf, usize)>>,
}

pub fn flatten(root: &Path, origin: &Origin) -> Result<String> {
    flatten_file(root, root.with_file_name(""), origin)
}

/// `folder` is where the file's `mod name;` lines look.
fn flatten_file(path: &Path, folder: PathBuf, origin: &Origin) -> Result<String> {
    let text = read_text(path)?;
    let (file, tokens) = parse(&text).with_context(|| path.display().to_string())?;
    if is_off(&file.attrs, origin.features) {
        return Ok(String::new());
    }
    let mut flattener =
        Flattener { path, text: &text, folder, is_inline: false, origin, edits: Vec::new() };
    flattener.visit_file(&file);
    let mut edits = std::mem::take(&mut flattener.edits).into_iter().collect::<Result<Vec<_>>>()?;

    let gone: Vec<_> = edits.iter().map(|(range, _)| range.clone()).collect();
    let mut expansions = Vec::new();
    walk(tokens, &mut |before, from| {
        if !gone.iter().any(|gone| gone.contains(&range(&from[0]).start)) {
            flattener.expand(before, from, &mut expansions);
        }
    });
    edits.extend(expansions.into_iter().collect::<Result<Vec<_>>>()?);
    Ok(splice(&text, edits))
}

struct Flattener<'a> {
    path: &'a Path,
    text: &'a str,
    folder: PathBuf,
    is_inline: bool,
    origin: &'a Origin<'a>,
    edits: Vec<Result<Edit>>,
}

impl Flattener<'_> {
    /// Removes the node if its attributes turn it off, and tells whether it stays.
    fn keeps(&mut self, node: &impl ToTokens) -> bool {
        let leading = |input: ParseStream| {
            Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?).0)
        };
        let off = leading
            .parse2(node.to_token_stream())
            .is_ok_and(|found| is_off(&found, self.origin.features));
        if off {
            self.edits.push(Ok(removal(self.text, range(node))));
        }
        !off
    }

    /// Removes a field with its comma if its attributes turn it off, and tells whether they do.
    fn drop_member(&mut self, attributes: &[Attribute], mut span: std::ops::Range<usize>) -> bool {
        let is_dropped = is_off(attributes, self.origin.features);
        if is_dropped {
            let rest = &self.text[span.end..];
            if let Some(after) = rest.trim_start().strip_prefix(',') {
                span.end += rest.len() - after.len();
            }
            self.edits.push(Ok(removal(self.text, span)));
        }
        is_dropped
    }

    fn load(&self, name: &str, moved_to: Option<String>) -> Result<String> {
        let (path, folder) = match moved_to {
            Some(relative) => {
                let base =
                    if self.is_inline { self.folder.clone() } else { self.path.with_file_name("") };
                (base.join(&relative), base.join(&relative).with_file_name(""))
            }
            None => {
                let file = self.folder.join(format!("{name}.rs"));
                let folder = self.folder.join(name);
                (if file.exists() { file } else { folder.join("mod.rs") }, folder)
            }
        };
        flatten_file(&path, folder, self.origin)
    }

    /// Settles what only cargo or the file system could tell the compiler.
    fn expand(&self, before: &[TokenTree], from: &[TokenTree], edits: &mut Vec<Result<Edit>>) {
        let (name, arguments) = match from {
            [TokenTree::Ident(name), bang, TokenTree::Group(group), ..] if is_punct(bang, '!') => {
                (name, group)
            }
            [TokenTree::Ident(name), TokenTree::Group(group), ..]
                if name == "cfg" || name == "cfg_attr" =>
            {
                (name, group)
            }
            _ => return,
        };
        let kind = name.to_string();
        if kind == "dbg" {
            self.origin.debug_calls.borrow_mut().push((self.path.into(), name.span().start().line));
        }
        if kind == "cfg" || kind == "cfg_attr" {
            return walk(arguments.stream(), &mut |_, from| match from {
                [key, _, TokenTree::Literal(value), ..] if is_word(key, "feature") => {
                    let is_on = self
                        .origin
                        .features
                        .iter()
                        .any(|feature| format!("{feature:?}") == value.to_string());
                    edits.push(Ok((
                        range(key).start..range(value).end,
                        if is_on { "all()" } else { "any()" }.into(),
                    )));
                }
                _ => {}
            });
        }
        let is_include = matches!(&*kind, "include" | "include_str" | "include_bytes");
        let file = || self.constant(syn::parse2::<Arguments>(arguments.stream()).ok()?.0.first()?);
        let Some(path) =
            is_include.then(file).flatten().map(|f| self.path.with_file_name("").join(f))
        else {
            return;
        };
        // `std::include_str!` goes with its path.
        let mut path_start = before;
        while ends_with_colons(path_start) {
            let is_named = path_start.len() > 2
                && ["std", "core"].iter().any(|w| is_word(&path_start[path_start.len() - 3], w));
            path_start = &path_start[..path_start.len() - 2 - usize::from(is_named)];
        }
        let start = range(before.get(path_start.len()).unwrap_or(&from[0])).start;
        let mut end = range(arguments).end;
        let content = match &*kind {
            "include_bytes" => read(&path).map(|bytes| Literal::byte_string(&bytes).to_string()),
            "include_str" => read(&path).map(|b| {
                Literal::string(&String::from_utf8_lossy(&b).replace("\r\n", "\n")).to_string()
            }),
            _ => read_text(&path).and_then(|code| match syn::parse_str::<Expr>(&code) {
                Ok(_) => Ok(format!("({code}\n)")),
                Err(_) => {
                    end = from
                        .get(3)
                        .filter(|next| is_punct(next, ';'))
                        .map_or(end, |next| range(next).end);
                    flatten(&path, self.origin)
                }
            }),
        };
        edits.push(content.map(|content| (start..end, content)));
    }

    /// A literal, or a `concat!` of literals and the package's folder.
    fn constant(&self, expression: &Expr) -> Option<String> {
        let Expr::Macro(call) = expression else { return string(expression) };
        let arguments = call.mac.parse_body::<Arguments>().ok()?.0;
        let joined =
            arguments.iter().map(|part| self.constant(part)).collect::<Option<String>>()?;
        match call.mac.path.segments.last()?.ident.to_string().as_str() {
            "concat" => Some(joined),
            "env" if joined == "CARGO_MANIFEST_DIR" => {
                Some(self.origin.folder.to_string_lossy().into())
            }
            _ => None,
        }
    }
}

struct Arguments(Punctuated<Expr, Token![,]>);

impl syn::parse::Parse for Arguments {
    fn parse(input: ParseStream) -> syn::Result<Arguments> {
        Punctuated::parse_terminated(input).map(Arguments)
    }
}

impl Visit<'_> for Flattener<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        if self.keeps(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        if self.keeps(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        if self.keeps(statement) {
            visit::visit_stmt(self, statement);
        }
    }

    fn visit_field(&mut self, field: &syn::Field) {
        if !self.drop_member(&field.attrs, range(field)) {
            visit::visit_field(self, field);
        }
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        if !self.drop_member(&field.attrs, range(field)) {
            visit::visit_field_value(self, field);
        }
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        // A README pulled in as documentation is no comment on the code.
        let is_file = matches!(&attribute.meta, Meta::NameValue(pair) if pair.path.is_ident("doc") && string(&pair.value).is_none());
        if is_file || is_for_the_judge(attribute) {
            self.edits.push(Ok(removal(self.text, range(attribute))));
        }
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        let attribute = module.attrs.iter().find(|attribute| attribute.path().is_ident("path"));
        let moved_to =
            attribute.and_then(|found| string(&found.meta.require_name_value().ok()?.value));
        self.edits.extend(attribute.map(|found| Ok(removal(self.text, range(found)))));
        let name = module.ident.unraw().to_string();
        if let Some(semicolon) = &module.semi {
            module.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
            // Not indented: that would change every string that spans lines.
            let body =
                self.load(&name, moved_to).map(|body| format!(" {{\n{}\n}}", body.trim_end()));
            self.edits.push(body.map(|body| (range(semicolon), body)));
        } else if is_off(&module.attrs, self.origin.features) {
            self.edits.push(Ok(removal(self.text, range(module))));
        } else {
            let folder = match moved_to {
                Some(relative) if !self.is_inline => self.path.with_file_name("").join(relative),
                other => self.folder.join(other.unwrap_or(name)),
            };
            let outer = (
                std::mem::replace(&mut self.folder, folder),
                std::mem::replace(&mut self.is_inline, true),
            );
            visit::visit_item_mod(self, module);
            (self.folder, self.is_inline) = outer;
        }
    }
}
