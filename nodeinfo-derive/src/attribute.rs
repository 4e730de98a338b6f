//! `#[node_info]` as a macro: it puts the derive in front of itself, and nothing more.
//!
//! So there is one implementation, and it sees the item with `cfg` and `cfg_attr` resolved. Only the
//! groups on the way to an attribute of ours are opened, since that changes what a fragment means.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;

use crate::parse::attr::{HIDDEN_NAME, NAME};
use crate::parse::keys::Key;
use crate::parse::value;
use crate::syntax::fragments;
use crate::syntax::tokens::{flatten, is_punct, is_word, refill};

pub fn expand(keys: &TokenStream, item: &TokenStream) -> TokenStream {
    let mut tokens: Vec<TokenTree> = item.clone().into_iter().collect();
    if let [TokenTree::Group(whole)] = &tokens[..] {
        tokens = whole.stream().into_iter().collect();
    }
    let attributes = tokens.chunks_exact(2).take_while(|pair| is_punct(&pair[0], '#')).count();
    let (attributes, rest) = tokens.split_at(2 * attributes);
    if !declares_type(rest) {
        let message = "`#[node_info]` is for a struct or an enum; move it to one";
        let error = syn::Error::new(Span::call_site(), message).into_compile_error();
        return quote!(#error #item);
    }

    let mut key_lists = vec![keys.clone()];
    let mut has_derive = false;
    let mut output = Vec::new();
    for token in attributes {
        let TokenTree::Group(brackets) = token else {
            output.push(token.clone());
            continue;
        };
        let meta = flatten(brackets.stream());
        has_derive |= arguments_of(&meta, "derive")
            .is_some_and(|list| flatten(list).iter().any(|name| is_word(name, "NodeInfo")));
        key_lists.extend(arguments_of(&meta, NAME));
        output
            .push(hide(&meta, 1).map_or_else(|| token.clone(), |hidden| refill(brackets, hidden)));
    }
    let hidden = Ident::new(HIDDEN_NAME, Span::call_site());
    let rest = hide_qualified(rest).unwrap_or_else(|| fragments::rejoin(rest));
    if has_derive {
        return quote!(#(#output)* #[#hidden(#keys)] #rest);
    }
    let path = key_lists.into_iter().find_map(crate_path).unwrap_or_else(|| quote!(::nodeinfo));
    quote!(#[::core::prelude::v1::derive(#path::NodeInfo)] #[#hidden(#keys)] #(#output)* #rest)
}

fn declares_type(after_attributes: &[TokenTree]) -> bool {
    let mut words = after_attributes
        .iter()
        .filter(|token| matches!(token, TokenTree::Ident(word) if word != "pub"));
    words
        .next()
        .is_some_and(|first| ["struct", "enum", "union"].iter().any(|kind| is_word(first, kind)))
}

/// The value of the `crate` key. If it is malformed, the derive will say so.
fn crate_path(keys: TokenStream) -> Option<TokenStream> {
    flatten(keys).split(|token| is_punct(token, ',')).find_map(|entry| match entry {
        [key, equals, value @ ..] if is_word(key, Key::Crate.name()) && is_punct(equals, '=') => {
            let path =
                value::crate_path(value::bare(syn::parse2(value.iter().cloned().collect()).ok()?))
                    .ok()?;
            Some(quote!(#path))
        }
        _ => None,
    })
}

/// How many tokens the path at the start of an attribute has, if it ends in that name.
fn path_length(meta: &[TokenTree], name: &str) -> Option<usize> {
    let in_path = |token: &&TokenTree| matches!(token, TokenTree::Ident(_)) || is_punct(token, ':');
    let length = meta.iter().take_while(in_path).count();
    meta[..length].last().is_some_and(|last| is_word(last, name)).then_some(length)
}

fn arguments_of(meta: &[TokenTree], name: &str) -> Option<TokenStream> {
    match meta.get(path_length(meta, name)?)? {
        TokenTree::Group(arguments) => Some(arguments.stream()),
        _ => None,
    }
}

/// The attribute under our hidden name, if it is ours and its path has at least that many tokens,
/// or is a `cfg_attr` that has such a one.
fn hide(meta: &[TokenTree], shortest_path: usize) -> Option<TokenStream> {
    if let Some(length) = path_length(meta, NAME) {
        let (hidden, arguments) =
            (Ident::new(HIDDEN_NAME, meta[length - 1].span()), &meta[length..]);
        // rustc may have taken it out of a `cfg_attr` already, and will do so again for the derive.
        let protected = || fragments::protect(quote!(#hidden #(#arguments)*));
        return (length >= shortest_path).then(protected);
    }
    let arguments = Vec::from_iter(arguments_of(meta, "cfg_attr")?);
    let parts = || arguments.split(|token| is_punct(token, ','));
    let hidden: Vec<_> =
        parts().map(|part| hide(&flatten(quote!(#(#part)*)), shortest_path)).collect();
    hidden.iter().any(Option::is_some).then(|| {
        let parts = hidden.into_iter().zip(parts());
        let (name, parts) =
            (&meta[0], parts.map(|(hidden, part)| hidden.unwrap_or_else(|| quote!(#(#part)*))));
        // Rust 1.85 drops the invisible groups when it resolves a `cfg_attr` for a derive.
        fragments::protect(quote!(#name(#(#parts),*)))
    })
}

/// The tokens with each qualified attribute of ours hidden, which rustc would refuse on a field or
/// variant; `None` if there is none.
fn hide_qualified(tokens: &[TokenTree]) -> Option<TokenStream> {
    let replacement = |index: usize, group: &Group| {
        if index > 0 && is_punct(&tokens[index - 1], '#') {
            let meta = flatten(group.stream());
            // `hide` also protects the fragments in a `cfg_attr`, so there it is worth opening any.
            let is_at_risk = arguments_of(&meta, "cfg_attr").is_some_and(fragments::has_any);
            hide(&meta, if is_at_risk { 1 } else { 2 })
        } else if group.delimiter() == Delimiter::Bracket {
            None
        } else {
            hide_qualified(&group.stream().into_iter().collect::<Vec<_>>())
        }
    };
    let mut changed: Option<Vec<TokenTree>> = None;
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if let Some(contents) = replacement(index, group) {
            changed.get_or_insert_with(|| tokens.to_vec())[index] = refill(group, contents);
        }
    }
    changed.map(|tokens| fragments::rejoin(&tokens))
}
