//! The pattern of a variant's `from =`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Expr, Pat, Path, Result, Token, Type};

use crate::syntax::{tokens, types};

pub struct Pattern {
    pattern: Pat,
    pub guard: Option<TokenStream>,
}

impl Parse for Pattern {
    fn parse(input: ParseStream) -> Result<Self> {
        let pattern = Pat::parse_multi_with_leading_vert(input)?;
        let guard = match input.parse::<Option<Token![if]>>()? {
            Some(_) => Some(input.parse::<Expr>()?.into_token_stream()),
            None => None,
        };
        Ok(Self { pattern, guard })
    }
}

impl Pattern {
    /// The pattern for a `&Self` of that type, with each bare name at its top looked up in `Self`.
    pub fn for_reference(&self, ty: &Type) -> TokenStream {
        adapt(&self.pattern, ty)
    }

    /// Whether it matches every value of that type, as far as that shows.
    pub fn matches_anything(&self, ty: &Type) -> bool {
        self.guard.is_none() && is_irrefutable(&self.pattern, Some(ty))
    }

    /// The binding of that name, as the user wrote it, with its hygiene.
    pub fn binding(&self, name: &str) -> Option<Ident> {
        let mut found = None;
        tokens::for_each(self.pattern.to_token_stream(), &mut |place| {
            let is_binding = |ident: &&Ident| tokens::text(ident) == name && !place.precedes(":");
            found = found.take().or(place.free_name().filter(is_binding).cloned());
        });
        found
    }

    pub fn written(&self) -> &impl ToTokens {
        &self.pattern
    }
}

/// The tokens that are added have the user's spans, or rustc would not report an unreachable
/// pattern.
fn adapt(pattern: &Pat, ty: &Type) -> TokenStream {
    let span = pattern.span();
    // A constant of such a type is a reference already.
    let reference = (types::is_sized(ty) != Some(false)).then(|| quote_spanned!(span=> &));
    match pattern {
        Pat::Or(alternatives) => {
            let cases = alternatives.cases.iter().map(|case| adapt(case, ty));
            quote_spanned!(span=> #(#cases)|*)
        }
        Pat::Paren(inner) => {
            let inner = adapt(&inner.pat, ty);
            quote_spanned!(span=> (#inner))
        }
        Pat::Reference(outer) if matches!(*outer.pat, Pat::Ident(_)) => adapt(&outer.pat, ty),
        Pat::Ident(syn::PatIdent { by_ref, mutability, ident, subpat, .. }) => match subpat {
            // clippy would tell the user to drop an `@ _`, which here makes the name a binding.
            Some((at, inner)) if matches!(**inner, Pat::Wild(_)) => {
                quote_spanned!(span=> #by_ref #mutability #ident #at &#inner)
            }
            Some((at, inner)) => {
                let inner = adapt(inner, ty);
                quote!(#by_ref #mutability #ident #at #inner)
            }
            None if by_ref.is_some() || mutability.is_some() => pattern.to_token_stream(),
            None => quote_spanned!(span=> #reference Self::#ident),
        },
        Pat::Path(_) => quote!(#reference #pattern),
        Pat::Struct(syn::PatStruct { path, .. })
        | Pat::TupleStruct(syn::PatTupleStruct { path, .. })
            if path.get_ident().is_some() && !names_type(path, ty) =>
        {
            quote_spanned!(span=> Self::#pattern)
        }
        _ => pattern.to_token_stream(),
    }
}

fn names_type(path: &Path, ty: &Type) -> bool {
    path.segments
        .last()
        .is_some_and(|last| last.ident == "Self" || Some(&last.ident) == types::name(ty))
}

/// `top_type` is the type, if the pattern is at the top, where a bare name is no binding.
fn is_irrefutable(pattern: &Pat, top_type: Option<&Type>) -> bool {
    let inner = |pattern: &Pat| is_irrefutable(pattern, None);
    let is_struct = |path| top_type.is_some_and(|ty| names_type(path, ty));
    match pattern {
        Pat::Wild(_) | Pat::Rest(_) => true,
        Pat::Or(alternatives) => {
            alternatives.cases.iter().any(|case| is_irrefutable(case, top_type))
        }
        Pat::Paren(syn::PatParen { pat, .. }) | Pat::Reference(syn::PatReference { pat, .. }) => {
            is_irrefutable(pat, top_type)
        }
        Pat::Ident(binding) => match &binding.subpat {
            Some((_, pattern)) => is_irrefutable(pattern, top_type),
            None if binding.by_ref.is_some() || binding.mutability.is_some() => true,
            None => {
                top_type.is_none() && !binding.ident.to_string().starts_with(char::is_uppercase)
            }
        },
        Pat::Tuple(tuple) => tuple.elems.iter().all(inner),
        Pat::Slice(slice) => slice.elems.len() == 1 && matches!(slice.elems[0], Pat::Rest(_)),
        Pat::Struct(found) => {
            is_struct(&found.path) && found.fields.iter().all(|field| inner(&field.pat))
        }
        Pat::TupleStruct(found) => is_struct(&found.path) && found.elems.iter().all(inner),
        _ => false,
    }
}
