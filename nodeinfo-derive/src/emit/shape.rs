//! The parts that all impls share: their headers, and getting at the fields of `self`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{GenericParam, Member, Type};

use crate::model::{Case, Field, Item};
use crate::parse::keys::Site;
use crate::syntax::tokens;
use crate::syntax::types;

/// What an impl has beside the type's own generics.
#[derive(Default)]
pub struct Extra {
    pub parameters: Vec<GenericParam>,
    pub bounds: Vec<TokenStream>,
}

/// `impl<..> head where ..`, where `head` is `Trait for Type`.
pub fn impl_header(item: &Item, extra: &Extra, head: &TokenStream) -> TokenStream {
    let mut generics = item.generics.clone();
    generics.params.extend(extra.parameters.iter().cloned());
    let (parameters, _, clause) = generics.split_for_impl();
    let (own, bounds) = (clause.into_iter().flat_map(|clause| &clause.predicates), &extra.bounds);
    quote!(#[automatically_derived] impl #parameters #head where #(#own,)* #(#bounds,)*)
}

/// The types of the transparent fields that depend on a parameter, and so need bounds.
pub fn generic_inners(item: &Item) -> impl Iterator<Item = &Type> {
    let fields = item.cases().iter().filter(|case| case.is_transparent()).filter_map(Case::inner);
    let types = fields.filter(|field| field.recursion.is_none()).map(|field| &field.ty);
    types.filter(|ty| types::parameter_in(ty, &item.generics).is_some())
}

/// The bounds under which the type is a node.
pub fn node_bounds(item: &Item) -> Vec<TokenStream> {
    generic_inners(item).map(|ty| quote!(#ty: __ni::NodeInfo + ::core::marker::Sized)).collect()
}

/// The `static` that holds the case's class.
pub fn class_name(case: &Case) -> Ident {
    match case.site {
        Site::Variant => format_ident!("__CLASS_{}", case.name, span = Span::call_site()),
        _ => Ident::new("__CLASS", Span::call_site()),
    }
}

/// A pattern for the case that binds those fields to those names.
pub fn pattern<'a>(
    case: &Case,
    bindings: impl IntoIterator<Item = (&'a Field, Ident)>,
) -> TokenStream {
    let bindings = bindings.into_iter().map(|(field, binding)| {
        let member = member(field);
        quote!(#member: #binding,)
    });
    match case.site {
        Site::Variant => {
            let name = tokens::adopt(&case.name);
            quote!(Self::#name { #(#bindings)* .. })
        }
        Site::Enum => quote!(_),
        _ => quote!(Self { #(#bindings)* .. }),
    }
}

/// Gives the code for one case references to its fields.
pub struct FieldRefs<'a> {
    case: &'a Case,
    /// The case's, among the type's.
    pub position: usize,
    is_mut: bool,
    bound: Vec<(&'a Field, Ident)>,
}

impl<'a> FieldRefs<'a> {
    pub fn field(&mut self, field: &'a Field) -> TokenStream {
        let member = member(field);
        let span = match &member {
            Member::Named(name) => name.span(),
            Member::Unnamed(index) => index.span,
        };
        match self.case.site {
            Site::Variant => {
                let binding = format_ident!("__field{}", self.bound.len(), span = span);
                self.bound.push((field, binding.clone()));
                binding.into_token_stream()
            }
            _ if self.is_mut => quote_spanned!(span=> &mut self.#member),
            _ => quote_spanned!(span=> &self.#member),
        }
    }
}

/// Runs the code that `arm` has for the case that `self` is, else `otherwise`.
pub fn dispatch<'a>(
    item: &'a Item,
    is_mut: bool,
    otherwise: TokenStream,
    mut arm: impl FnMut(&'a Case, &mut FieldRefs<'a>) -> Option<TokenStream>,
) -> TokenStream {
    let mut arms = Vec::new();
    for (position, case) in item.cases().iter().enumerate() {
        let mut refs = FieldRefs { case, position, is_mut, bound: Vec::new() };
        let Some(code) = arm(case, &mut refs) else { continue };
        if !item.is_enum() {
            return code;
        }
        let pattern = pattern(case, refs.bound);
        arms.push(quote!(#pattern => { #code }));
    }
    match arms.len() {
        0 => otherwise,
        count if count == item.cases().len() => quote!(match self { #(#arms)* }),
        _ => quote!(match self { #(#arms)* _ => { #otherwise } }),
    }
}

fn member(field: &Field) -> Member {
    match &field.member {
        Member::Named(name) => Member::Named(tokens::adopt(name)),
        Member::Unnamed(index) => {
            Member::Unnamed(syn::Index { span: tokens::ours(index.span), ..*index })
        }
    }
}
