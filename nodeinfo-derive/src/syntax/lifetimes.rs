//! Names the lifetimes that a type leaves out, so that several impls can each write that type.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Generics, Lifetime, Type};

use super::tokens::{self, is_punct, is_word};
use super::types;

/// A type as an impl can write it, out of any reference around it.
pub struct Named {
    pub ty: TokenStream,
    /// The lifetimes that the impl must declare for it.
    pub parameters: Vec<TokenStream>,
}

/// `self_type` replaces `Self`, since some of the impls are for other types.
pub fn name_elided(mut written: &Type, generics: &Generics, self_type: &TokenStream) -> Named {
    while let Type::Reference(reference) = types::bare(written) {
        written = &reference.elem;
    }
    let known = generics.lifetimes().map(|param| param.lifetime.ident.to_string());
    let mut namer =
        Namer { self_type, known: known.chain(["static".into()]).collect(), added: Vec::new() };
    let ty = namer.rewrite(types::bare(written).to_token_stream(), false);
    let parameter = |name| lifetime(name).into_token_stream();
    Named { ty, parameters: namer.added.iter().map(parameter).collect() }
}

struct Namer<'a> {
    self_type: &'a TokenStream,
    /// Those that the node declares, or a `for<..>` binds.
    known: Vec<String>,
    added: Vec<Ident>,
}

impl Namer<'_> {
    /// The lifetimes that a function type leaves out, `in_signature`, are its own.
    fn rewrite(&mut self, stream: TokenStream, in_signature: bool) -> TokenStream {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let (mut output, mut depth) = (TokenStream::new(), 0);
        // How many `<`s were open where a function's parameters, or a `for<..>`, began.
        let (mut signature_depth, mut binder_depth) = (None, None);
        for (index, token) in tokens.iter().enumerate() {
            let follows =
                |test: &dyn Fn(&TokenTree) -> bool| tokens[..index].last().is_some_and(test);
            let is_function = |it: &TokenTree| {
                ["Fn", "FnMut", "FnOnce", "fn"].iter().any(|word| is_word(it, word))
            };
            if matches!(token, TokenTree::Group(_)) && follows(&is_function) {
                signature_depth = signature_depth.or(Some(depth));
            } else if is_punct(token, '<') {
                binder_depth = binder_depth.or(follows(&|it| is_word(it, "for")).then_some(depth));
                depth += 1;
            } else if is_punct(token, '>') && !follows(&|it| is_punct(it, '-')) {
                depth -= 1;
                binder_depth = binder_depth.filter(|start| *start < depth);
                signature_depth = signature_depth.filter(|start| *start <= depth);
            } else if [',', '+', ';'].iter().any(|end| is_punct(token, *end)) {
                signature_depth = signature_depth.filter(|start| *start < depth);
            }
            let in_signature = in_signature || signature_depth.is_some();
            let has_lifetime = || tokens.get(index + 1).is_some_and(starts_lifetime);
            match token {
                TokenTree::Group(group) => {
                    output.extend([tokens::refill(
                        group,
                        self.rewrite(group.stream(), in_signature),
                    )]);
                }
                TokenTree::Ident(name) if follows(&|it| is_punct(it, '\'')) => {
                    self.known.extend(binder_depth.map(|_| name.to_string()));
                    self.name(name, in_signature).to_tokens(&mut output);
                }
                TokenTree::Ident(name) if name == "Self" => self.self_type.to_tokens(&mut output),
                _ if is_punct(token, '&') && !in_signature && !has_lifetime() => {
                    let fresh = lifetime(&self.name(&Ident::new("_", token.span()), false));
                    output.extend(quote!(& #fresh));
                }
                _ => token.to_tokens(&mut output),
            }
        }
        output
    }

    fn name(&mut self, written: &Ident, in_signature: bool) -> Ident {
        let name = match written == "_" {
            true if in_signature => return written.clone(),
            true => format_ident!("__elided{}", self.added.len()),
            false => written.clone(),
        };
        if !self.known.contains(&name.to_string()) && !self.added.contains(&name) {
            self.added.push(name.clone());
        }
        name
    }
}

/// A `$l:lifetime` comes in an invisible group.
fn starts_lifetime(token: &TokenTree) -> bool {
    tokens::flatten(token.clone().into()).first().is_some_and(|first| is_punct(first, '\''))
}

fn lifetime(name: &Ident) -> Lifetime {
    Lifetime { apostrophe: Span::call_site(), ident: name.clone() }
}
