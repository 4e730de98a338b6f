//! The parts that all impls share: their headers, and getting at the fields of `self`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Member, Type};

use crate::model::{Case, Field, Item};
use crate::parse::keys::Site;
use crate::syntax::generics;
use crate::syntax::tokens;
use crate::syntax::types;

/// What an impl has beside the type's own generics.
#[derive(Default)]
pub struct Extra {
    pub lifetimes: Vec<TokenStream>,
    pub parameters: Vec<TokenStream>,
    pub bounds: Vec<TokenStream>,
}

/// An impl of that trait for the type.
pub fn implement(
    item: &Item,
    extra: &Extra,
    name: &TokenStream,
    items: &TokenStream,
) -> TokenStream {
    implement_for(&item.self_type, item, extra, name, items)
}

/// The same for another type, under the generics of this one.
pub fn implement_for(
    ty: &impl ToTokens,
    item: &Item,
    Extra { lifetimes, parameters, bounds }: &Extra,
    name: &TokenStream,
    items: &TokenStream,
) -> TokenStream {
    let is_plain = item.generics.params.is_empty() && item.generics.where_clause.is_none();
    if is_plain && lifetimes.is_empty() && parameters.is_empty() && bounds.is_empty() {
        return quote!(#[automatically_derived] impl #name for #ty { #items });
    }
    let (own, own_bounds) = generics::for_impl(&item.generics);
    quote! {
        #[automatically_derived]
        impl<#(#lifetimes,)* #(#own,)* #(#parameters,)*> #name for #ty where #(#own_bounds,)* #(#bounds,)* { #items }
    }
}

/// The types to bound for the transparent fields that depend on a parameter.
pub fn generic_inners(item: &Item) -> impl Iterator<Item = (&Field, TokenStream)> {
    let fields = item.cases().iter().filter(|case| case.is_transparent()).filter_map(Case::inner);
    let is_generic = |field: &&Field| {
        field.recursion.is_none() && generics::parameter_in(&field.ty, &item.generics).is_some()
    };
    fields.filter(is_generic).map(|field| (field, bounded_type(item, field)))
}

/// The bounds under which the type is a node.
pub fn node_bounds(item: &Item) -> Vec<TokenStream> {
    generic_inners(item)
        .map(|(_, ty)| quote!(#ty: __ni::NodeInfo + ::core::marker::Sized))
        .collect()
}

/// The type to put an inner field's bounds on: its own, unless rustc finds that it points to the
/// enum itself under another name. A bound on that would be circular.
pub fn bounded_type(item: &Item, field: &Field) -> TokenStream {
    let (ty, pointee) = (&field.ty, types::pointee(&field.ty));
    let is_pointer = pointee.depth > 0;
    match (item.is_enum() && is_pointer).then(|| is_itself(item, pointee.ty)).flatten() {
        Some(condition) if pointee.is_shared => {
            quote!(__ni::If<{ #condition }, &'static __ni::AnyNode, #ty>)
        }
        Some(condition) => quote!(__ni::If<{ #condition }, __ni::AnyNode, #ty>),
        None => ty.to_token_stream(),
    }
}

/// A constant that says whether `ty` is the type being declared, if it may be.
fn is_itself(item: &Item, ty: &Type) -> Option<TokenStream> {
    let Type::Path(syn::TypePath { qself: None, path, .. }) = ty else { return None };
    if !generics::has_parameters(&item.generics) {
        let [own, other] =
            [&item.self_type, ty].map(|ty| generics::outside_impl(ty, item.name(), &item.generics));
        return Some(quote!(__ni::Same::<#own, #other>::IS_SAME));
    }
    // A constant cannot name a parameter, so for a generic type the modules are compared.
    let names: Vec<String> =
        path.segments.iter().map(|segment| segment.ident.to_string()).collect();
    let [modules @ .., name] = &names[..] else { return None };
    let from_root = modules.first().is_some_and(|first| first.ends_with("crate"));
    let below = modules.iter().skip(from_root.into()).skip_while(|module| *module == "super");
    let below: String = below.flat_map(|module| ["::", module]).collect();
    (item.name() == name
        && (from_root || !below.is_empty())
        && !generics::is_open(ty, &item.generics))
    .then(|| quote!(__ni::is_module(__ni::module_path!(), #below, #from_root)))
}

/// The `static` that holds the case's class.
///
/// rustc quotes the name when a number is wrong, so it is readable. Its mixed case keeps it from
/// hiding a constant of the user's.
pub fn class_name(case: &Case) -> Ident {
    match case.site {
        Site::Variant => format_ident!("Class_of_variant_{}", case.name, span = Span::call_site()),
        _ => Ident::new("Class_of_type", Span::call_site()),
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

pub fn member(field: &Field) -> Member {
    match &field.member {
        Member::Named(name) => Member::Named(tokens::adopt(name)),
        Member::Unnamed(index) => {
            Member::Unnamed(syn::Index { span: tokens::ours(index.span), ..*index })
        }
    }
}

/// A variant that has no class gets a stand-in only if it has something to list in one.
pub fn has_static(item: &Item, case: &Case, is_broken: bool) -> bool {
    case.site != Site::Variant
        || !(case.is_transparent() || item.is_part())
        || is_broken
        || case.listed_fields().next().is_some()
        || !case.keys.properties.is_empty()
        || case.keys.quantities.iter().any(|(_, value)| value.is_some())
}
