//! Small helpers over syn and its tokens.

use anyhow::{anyhow, Result};
use proc_macro2::{Spacing, TokenStream, TokenTree};
use std::ops::Range;
use syn::spanned::Spanned;
use xtask::base::splice::Edit;

const MOST_DEPTH: usize = 2000;
/// Enough for `MOST_DEPTH`, and for any chain of operators that rustc can take.
const STACK_BYTES: usize = 512 << 20;

/// Parsing and visiting recurse once for each level of the source.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn check_depth(tokens: TokenStream, depth: usize) -> syn::Result<()> {
    tokens.into_iter().try_for_each(|token| match token {
        TokenTree::Group(group) if depth == MOST_DEPTH => Err(syn::Error::new(
            group.span(),
            format!("over the limit of {MOST_DEPTH} nested brackets"),
        )),
        TokenTree::Group(group) => check_depth(group.stream(), depth + 1),
        _ => Ok(()),
    })
}

pub fn parse(text: &str) -> Result<(syn::File, TokenStream)> {
    let both = || {
        let tokens: TokenStream = text.parse()?;
        check_depth(tokens.clone(), 0)?;
        Ok((syn::parse2(tokens.clone())?, tokens))
    };
    both().map_err(|error: syn::Error| {
        let place = error.span().start();
        anyhow!("line {}, column {}: {error}", place.line, place.column + 1)
    })
}

pub fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Deletes a range, with its lines if nothing else stands on them.
pub fn removal(text: &str, range: Range<usize>) -> Edit {
    let before = text[..range.start].trim_end_matches([' ', '\t']);
    let is_first = before.is_empty() || before.ends_with('\n');
    let after = &text[range.end..];
    if !is_first || !after.starts_with('\n') {
        return (range, String::new());
    }
    // Between two blank lines, one of them goes too.
    let length = if before.ends_with("\n\n") && after.starts_with("\n\n") { 2 } else { 1 };
    (before.len()..range.end + length, String::new())
}

/// Calls `visit` on every token, those in macro calls too, with the tokens before it and from it on.
pub fn walk(tokens: TokenStream, visit: &mut impl FnMut(&[TokenTree], &[TokenTree])) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        visit(&tokens[..index], &tokens[index..]);
        if let TokenTree::Group(group) = token {
            walk(group.stream(), visit);
        }
    }
}

pub fn is_punct(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_punct(second, ':'))
}

pub fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    starts_with_colons(&tokens[tokens.len().saturating_sub(2)..])
}
