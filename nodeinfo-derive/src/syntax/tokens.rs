//! Searching and rewriting the user's tokens.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;

/// A token among its neighbours.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub token: &'a TokenTree,
    before: &'a [TokenTree],
    after: &'a [TokenTree],
}

impl<'a> Place<'a> {
    fn at(tokens: &'a [TokenTree], index: usize) -> Self {
        Self { token: &tokens[index], before: &tokens[..index], after: &tokens[index + 1..] }
    }

    /// The name after the `'` of a lifetime.
    pub fn lifetime(self) -> Option<&'a Ident> {
        match self.token {
            TokenTree::Ident(name) if self.follows("'") => Some(name),
            _ => None,
        }
    }

    /// A name that is looked up in scope: no lifetime, member or later segment of a path.
    pub fn free_name(self) -> Option<&'a Ident> {
        let is_member = self.follows(".") && !self.follows("..");
        match self.token {
            TokenTree::Ident(name) if !(is_member || self.follows("::") || self.follows("'")) => {
                Some(name)
            }
            _ => None,
        }
    }

    pub fn precedes(self, punctuation: &str) -> bool {
        self.after.get(..punctuation.len()).is_some_and(|tokens| spell(tokens, punctuation))
    }

    pub fn is_called(self) -> bool {
        matches!(self.after, [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Parenthesis)
    }

    pub fn follows(self, punctuation: &str) -> bool {
        let start = self.before.len().checked_sub(punctuation.len());
        start.is_some_and(|start| spell(&self.before[start..], punctuation))
    }
}

fn spell(tokens: &[TokenTree], punctuation: &str) -> bool {
    tokens.iter().zip(punctuation.chars()).all(|(token, character)| is_punct(token, character))
}

pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

/// Calls `visit` on every token at any depth, a group before its contents.
pub fn for_each(tokens: TokenStream, visit: &mut impl FnMut(Place<'_>)) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        visit(Place::at(&tokens, index));
        if let TokenTree::Group(group) = token {
            for_each(group.stream(), visit);
        }
    }
}

/// Replaces each token for which `replace` has something, and looks inside the other groups.
pub fn rewrite(
    tokens: TokenStream,
    replace: &mut impl FnMut(Place<'_>) -> Option<TokenStream>,
) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut output: Vec<TokenTree> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (replace(Place::at(&tokens, index)), token) {
            (Some(replacement), _) => output.extend(replacement),
            (None, TokenTree::Group(group)) => {
                output.push(refill(group, rewrite(group.stream(), replace)));
            }
            (None, _) => output.push(token.clone()),
        }
    }
    output.into_iter().collect()
}

/// The group with other contents.
pub fn refill(group: &Group, contents: TokenStream) -> TokenTree {
    let mut refilled = Group::new(group.delimiter(), contents);
    refilled.set_span(group.span());
    refilled.into()
}

/// The tokens, out of the invisible groups that `macro_rules!` puts around its fragments.
pub fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let mut flat = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                flat.extend(flatten(group.stream()));
            }
            token => flat.push(token),
        }
    }
    flat
}

/// The user's place in the source, but the macro's hygiene. Names then agree across macro layers,
/// and lints such as `deprecated` take the use for ours.
pub fn ours(span: Span) -> Span {
    span.resolved_at(Span::call_site())
}

/// That name, with the macro's hygiene; see [`ours`].
pub fn adopt(name: &Ident) -> Ident {
    // With our hygiene comes our edition, in which these are keywords.
    if ["gen", "async", "await", "dyn", "try"].iter().any(|keyword| name == keyword) {
        return Ident::new_raw(&name.to_string(), ours(name.span()));
    }
    let mut name = name.clone();
    name.set_span(ours(name.span()));
    name
}

/// A name as we print and compare it: without `r#`.
pub fn text(name: &Ident) -> String {
    name.unraw().to_string()
}

/// The streams in their order, without those that repeat an earlier one.
pub fn distinct(mut streams: Vec<TokenStream>) -> Vec<TokenStream> {
    let mut seen = BTreeSet::new();
    streams.retain(|stream| seen.insert(stream.to_string()));
    streams
}

/// The tokens, with that place in the source and their own hygiene.
pub fn respan(tokens: &TokenStream, place: Span) -> TokenStream {
    let respan = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = refill(group, respan(&group.stream(), place));
        }
        token.set_span(token.span().located_at(place));
        token
    };
    tokens.clone().into_iter().map(respan).collect()
}
