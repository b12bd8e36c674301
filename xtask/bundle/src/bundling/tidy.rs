//! Takes the empty lines out of the libraries, and indents them with tabs, which saves a fifth.

use super::syntax::{parse, range, walk};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::ops::Range;

/// Changes nothing in the program, in the module `solver`, or in a literal that spans lines.
pub fn tidy(text: &str, solver: &str) -> Result<String> {
    let (file, tokens) = parse(text)?;
    let Some(syn::Item::Mod(home @ syn::ItemMod { content: Some((_, items)), .. })) =
        file.items.last()
    else {
        return Ok(text.into());
    };
    let own = items
        .iter()
        .filter(|item| matches!(item, syn::Item::Mod(module) if module.ident == solver));
    let mut kept: Vec<Range<usize>> = own.map(range).chain(Some(0..range(home).start)).collect();
    walk(tokens, &mut |_, from| {
        if matches!(from[0], TokenTree::Literal(_)) && text[range(&from[0])].contains('\n') {
            kept.push(range(&from[0]));
        }
    });

    let mut tidied = String::new();
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        if kept.iter().any(|span| span.contains(&offset)) {
            tidied += line;
        } else if !line.trim().is_empty() {
            let code = line.trim_start_matches("    ");
            tidied += &("\t".repeat((line.len() - code.len()) / 4) + code);
        }
        offset += line.len();
    }
    Ok(tidied)
}
