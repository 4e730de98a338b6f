//! Keeps the meaning of the fragments that `macro_rules!` puts in.
//!
//! A fragment comes in an invisible group. rustc ignores such a group once a macro has taken it out
//! of its stream, so `$e * 2` with `1 + 1` would be 3: <https://github.com/rust-lang/rust/issues/67062>.
//! Nothing says whether a fragment is an expression, a type or a pattern, so that is told from its
//! tokens and its neighbours.

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::parse::Parser;
use syn::{Expr, Pat, Path, PathArguments, Type};

use super::tokens::{is_punct, is_word, ours, refill};

/// The tokens, with each fragment at any depth in the brackets that it needs where it stands.
pub fn protect(stream: TokenStream) -> TokenStream {
    protected(stream.clone()).unwrap_or(stream)
}

/// Whether there is a fragment at any depth.
pub fn has_any(stream: TokenStream) -> bool {
    protected(stream).is_some()
}

/// `None` if there is nothing to change.
fn protected(stream: TokenStream) -> Option<TokenStream> {
    let (mut tokens, mut is_changed) = (Vec::from_iter(stream), false);
    for token in &mut tokens {
        let TokenTree::Group(group) = token else { continue };
        if let Some(contents) = protected(group.stream()) {
            (*token, is_changed) = (refill(group, contents), true);
        }
    }
    let is_fragment = |token: &TokenTree| invisible(token).is_some();
    (is_changed || tokens.iter().any(is_fragment)).then(|| rejoin(&tokens))
}

/// The tokens as a stream that means the same. The contents of visible groups are left as they are.
pub fn rejoin(tokens: &[TokenTree]) -> TokenStream {
    let mut output = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let around = Around { before: tokens[..index].last(), after: tokens.get(index + 1) };
        match invisible(token).and_then(|fragment| around.bracketed(fragment)) {
            Some(bracketed) => output.extend(bracketed),
            None => output.push(token.clone()),
        }
    }
    output.into_iter().collect()
}

fn invisible(token: &TokenTree) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => Some(group),
        _ => None,
    }
}

/// The neighbours of a fragment.
struct Around<'a> {
    before: Option<&'a TokenTree>,
    after: Option<&'a TokenTree>,
}

impl Around<'_> {
    fn bracketed(&self, fragment: &Group) -> Option<TokenStream> {
        let (contents, span) = (fragment.stream(), ours(fragment.span()));
        let in_parentheses = || quote_spanned!(span=> (#contents));
        if self.before.is_some_and(|token| is_word(token, "as")) && self.precedes("<") {
            return Some(in_parentheses());
        }
        let needs_parentheses = match syn::parse2(contents.clone()).map(without_groups) {
            Ok(expression) => self.binds_into(&expression),
            Err(_) => match syn::parse2(contents.clone()).ok() {
                Some(Type::Path(_)) if self.precedes(":") || self.precedes_group() => {
                    return syn::parse2(contents).ok().map(with_turbofish);
                }
                Some(Type::TraitObject(_) | Type::ImplTrait(_)) => {
                    self.before.is_some() && !self.follows("<,:=")
                }
                Some(_) => false,
                None => {
                    let pattern = Pat::parse_multi_with_leading_vert.parse2(contents.clone());
                    matches!(pattern, Ok(Pat::Or(_) | Pat::Range(_)))
                }
            },
        };
        needs_parentheses.then(in_parentheses)
    }

    /// Whether a neighbour could take a part of the expression for its own.
    fn binds_into(&self, expression: &Expr) -> bool {
        let is_range = matches!(self.after, Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint);
        let is_called = self.precedes_group() && !self.after.is_some_and(is_block);
        let is_postfixed = is_called || self.precedes("?") || self.precedes(".") && !is_range;
        match expression {
            Expr::Binary(_)
            | Expr::Cast(_)
            | Expr::Range(_)
            | Expr::Closure(_)
            | Expr::Return(_)
            | Expr::Break(_)
            | Expr::Struct(_) => true,
            // Not elsewhere, since `-1` may be the end of a range pattern.
            Expr::Unary(_) | Expr::Reference(_) => is_postfixed,
            Expr::Field(_) => is_called,
            _ => false,
        }
    }

    /// Whether one of those characters comes just before.
    fn follows(&self, any_of: &str) -> bool {
        self.before.is_some_and(|token| any_of.chars().any(|character| is_punct(token, character)))
    }

    fn precedes(&self, any_of: &str) -> bool {
        self.after.is_some_and(|token| any_of.chars().any(|character| is_punct(token, character)))
    }

    fn precedes_group(&self) -> bool {
        matches!(self.after, Some(TokenTree::Group(group)) if group.delimiter() != Delimiter::None)
    }
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

fn without_groups(expression: Expr) -> Expr {
    match expression {
        Expr::Group(group) => without_groups(*group.expr),
        other => other,
    }
}

/// `Vec::<u8>` for `Vec<u8>`, which is right in an expression and in a type.
fn with_turbofish(mut path: Path) -> TokenStream {
    for segment in &mut path.segments {
        if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
            arguments.colon2_token.get_or_insert_default();
        }
    }
    path.into_token_stream()
}

/// The brackets in which rustc has dropped a fragment's invisible group, if there are any.
///
/// Rust 1.85 does that when it resolves a `cfg_attr` for a derive. The source of the brackets still
/// has `$name`, so the loss shows as more tokens than the source has.
pub fn ungrouped(stream: TokenStream) -> Option<Span> {
    stream.into_iter().find_map(|token| {
        let TokenTree::Group(group) = token else { return None };
        let source = group.span().source_text().filter(|text| text.contains('$'))?;
        let written = match Vec::from_iter(source.parse::<TokenStream>().ok()?).as_slice() {
            [TokenTree::Group(written)] => Vec::from_iter(written.stream()),
            _ => return None,
        };
        let dollars = || (0..written.len()).filter(|index| is_punct(&written[*index], '$'));
        let is_operator = |index: Option<usize>| {
            let token = index.and_then(|index| written.get(index));
            token.is_some_and(|token| "+-*/%<.".chars().any(|operator| is_punct(token, operator)))
        };
        let is_lost = dollars().all(|at| matches!(written.get(at + 1), Some(TokenTree::Ident(_))))
            && dollars().any(|at| is_operator(at.checked_sub(1)) || is_operator(Some(at + 2)))
            && group.stream().into_iter().count() > written.len() - dollars().count();
        is_lost.then(|| group.span()).or_else(|| ungrouped(group.stream()))
    })
}
