//! What the transparent fields hold, for the tools that start from a class and not from a value.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericArgument, GenericParam, Type, TypeParam};

use super::shape::{self, Extra};
use crate::model::Item;
use crate::syntax::{generics, print, tokens, types};

pub fn fact(item: &Item, is_broken: bool) -> Option<TokenStream> {
    let mut holdings = Vec::new();
    for (position, case) in item.cases().iter().enumerate() {
        let Some(field) = case.inner().filter(|_| case.is_transparent()) else { continue };
        let (position, name) = (Literal::usize_unsuffixed(position), shape::class_name(case));
        let has_own = item.is_enum() && shape::has_static(item, case, is_broken);
        let wrapper = if has_own { quote!(Some(&#name)) } else { quote!(None) };
        let held = held(item, &field.ty, Place::Field);
        holdings.push(
            quote!(__ni::Holding { position: #position, wrapper: __ni::#wrapper, held: #held }),
        );
    }
    (!holdings.is_empty()).then(|| quote!(__ni::Fact::Holdings(|| const { &[#(#holdings),*] })))
}

/// Where a type is written.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// It is that of a transparent field.
    Field,
    /// It is an argument of another type, and so may be a constant.
    Argument,
}

/// The type as a `static` can name it, if one can.
fn named(item: &Item, ty: &Type) -> Option<TokenStream> {
    let named = match generics::parameter_in(ty, &item.generics) {
        None => ty.to_token_stream(),
        Some(_) => generics::instantiated(ty, &item.generics, &quote!(__ni::AnyArgument))?,
    };
    Some(generics::outside_impl(&named, item.name(), &item.generics))
}

fn held(item: &Item, written: &Type, place: Place) -> TokenStream {
    let (ty, is_field) = (types::pointee(written).ty, place == Place::Field);
    let parameter = if let Type::Path(path) = ty { path.path.get_ident() } else { None };
    if let Some(index) = parameter.and_then(|name| generics::position_of(name, &item.generics)) {
        return quote!(__ni::Held::Parameter(#index));
    }
    let elements: Vec<&Type> = match ty {
        Type::Tuple(tuple) => tuple.elems.iter().collect(),
        Type::Array(syn::TypeArray { elem, .. }) | Type::Slice(syn::TypeSlice { elem, .. }) => {
            vec![elem]
        }
        _ => Vec::new(),
    };
    if !elements.is_empty() {
        let elements = elements.into_iter().map(|element| held(item, element, Place::Argument));
        return quote!(__ni::Held::Type { class: __ni::None, arguments: &[], written: &[#(#elements),*] });
    }
    let is_path = matches!(ty, Type::Path(_)) && !generics::is_open(ty, &item.generics);
    if !(is_path || matches!(ty, Type::Macro(_))) || !is_field && types::is_plain_data(written) {
        return nothing();
    }
    let may_be_constant = place == Place::Argument && types::may_be_constant(written);
    if let Some(name) = types::name(ty).filter(|_| may_be_constant) {
        return type_or_constant(name);
    }
    let arguments = types::all_arguments(ty).filter_map(|argument| match argument {
        GenericArgument::Lifetime(_) => None,
        GenericArgument::Type(argument) => Some(held(item, argument, Place::Argument)),
        _ => Some(nothing()),
    });
    if types::is_itself(ty, item.name()) {
        let count = item.generics.params.len() - item.generics.lifetimes().count();
        let own = (0..count).map(|index| quote!(__ni::Held::Parameter(#index)));
        let arguments: Vec<_> =
            if types::is_one_of(ty, "Self") { own.collect() } else { arguments.collect() };
        return quote!(__ni::Held::Type { class: __ni::Some(&Class_of_type), arguments: &[#(#arguments),*], written: &[] });
    }
    // With its pointers, since a node of the user's may be called `Arc` too.
    let Some(named) = named(item, written) else {
        let name = types::name(ty).map_or_else(|| print::text(ty), tokens::text);
        return if is_field { quote!(__ni::Held::Unnameable(#name)) } else { nothing() };
    };
    probed(&named, is_field.then(|| ty.span()), &arguments.collect::<Vec<_>>())
}

/// `X86` may be a type, and `N` a constant. The import hides our alias only if it is a type.
fn type_or_constant(name: &Ident) -> TokenStream {
    let (name, held) = (tokens::adopt(name), probed(&quote!(__Argument), None, &[]));
    quote!({ type __Argument = (); { use #name as __Argument; #held } })
}

/// `field` is where the type is written, if it is that of a field and so must not be a part.
fn probed(ty: &TokenStream, field: Option<Span>, written: &[TokenStream]) -> TokenStream {
    let join = if field.is_some() { quote!(of_field) } else { quote!(of_argument) };
    let probe = quote!(__ni::ClassOf::<#ty>);
    let stand_in =
        quote_spanned!(field.unwrap_or_else(Span::call_site)=> __ni::ClassOf::<#ty>::STAND_IN);
    quote!(__ni::Held::Type {
        class: __ni::HeldClass::#join(#probe::OWN, #stand_in),
        arguments: #probe::ARGUMENTS,
        written: &[#(#written),*],
    })
}

fn nothing() -> TokenStream {
    quote!(__ni::Held::NOTHING)
}

/// The impls by which another type's holding learns this one's arguments, through any alias.
pub fn impls(item: &Item, is_broken: bool) -> TokenStream {
    let (mut extra, mut arguments, ty) = (Extra::default(), Vec::new(), &item.self_type);
    for parameter in &item.generics.params {
        match parameter {
            GenericParam::Lifetime(_) => {}
            GenericParam::Type(TypeParam { ident, .. }) if is_held(item, ident) => {
                extra.bounds.push(quote!(#ident: __ni::Argument));
                arguments.push(quote!(<#ident as __ni::Argument>::HELD));
            }
            _ => arguments.push(nothing()),
        }
    }
    let (mut impls, arguments) = (TokenStream::new(), quote!(&[#(#arguments),*]));
    if !extra.bounds.is_empty() {
        let header = shape::impl_header(item, &extra, &quote!(__ni::HoldsArguments for #ty));
        impls.extend(quote!(#header { const ARGUMENTS: &'static [__ni::Held] = #arguments; }));
    }
    // Any other type has this through `NodeType`, as one with a mistake in it does.
    if item.root.is_transparent() && !is_broken {
        let header = shape::impl_header(item, &extra, &quote!(__ni::Argument for #ty));
        impls.extend(quote!(#header { const HELD: __ni::Held = __ni::Held::of(&Class_of_type, #arguments); }));
    }
    impls
}

/// Whether a transparent field's type names that parameter.
fn is_held(item: &Item, parameter: &Ident) -> bool {
    shape::generic_inners(item).any(|(field, _)| generics::names(&field.ty, parameter))
}
