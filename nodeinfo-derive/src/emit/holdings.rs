//! The functions that list what the transparent fields hold. The runtime crate's `class::held`
//! explains them.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use super::shape::{self, Extra};
use crate::model::{Case, Field, Item};
use crate::syntax::{generics, print, tokens, types};

/// The impl of `Holder`, in which the type's parameters are known.
pub fn impls(item: &Item, is_broken: bool) -> TokenStream {
    if !item.holds_nodes() {
        return TokenStream::new();
    }
    let statements = list(item, is_broken, |field| {
        let (ty, probed) = (&field.ty, probed(&field.ty, &field.ty));
        let mut held = probed;
        if generics::parameter_in(ty, &item.generics).is_some() {
            held = quote!(__ni::Held::or(#held, <#ty as __ni::Layered>::__held()));
        }
        (held, arguments(ty).map(ToTokens::to_token_stream).collect())
    });
    let extra = Extra { bounds: shape::node_bounds(item), ..Extra::default() };
    let method = quote!(fn holdings(__list: &mut dyn __ni::FnMut(__ni::Holding)) { #statements });
    shape::implement(item, &extra, &quote!(__ni::Holder), &method)
}

/// The list for the class, which is one for all instantiations.
pub fn detail(item: &Item, is_broken: bool) -> Option<TokenStream> {
    if !item.holds_nodes() {
        return None;
    }
    if !generics::has_parameters(&item.generics) {
        let ty = generics::outside_impl(&item.self_type, item.name(), &item.generics);
        return Some(quote!(__ni::Detail::Holdings(<#ty as __ni::Holder>::holdings)));
    }
    let statements = list(item, is_broken, |field| {
        let pointee = types::pointee(&field.ty).ty;
        let held = match any_instantiation(item, &field.ty) {
            _ if field.recursion.is_some() => quote!(__ni::Held::of(&Class_of_type)),
            _ if generics::is_open(pointee, &item.generics) => quote!(__ni::Held::Any),
            Some(named) => probed(&named, &field.ty),
            None => {
                let name = types::name(pointee).map_or_else(|| print::text(pointee), tokens::text);
                quote!(__ni::Held::Unnameable(#name))
            }
        };
        (held, arguments(&field.ty).filter_map(|ty| any_instantiation(item, ty)).collect())
    });
    Some(quote!(__ni::Detail::Holdings(|__list| { #statements })))
}

/// `describe` gives a field's `Held`, and the type arguments that are written in it.
fn list(
    item: &Item,
    is_broken: bool,
    describe: impl Fn(&Field) -> (TokenStream, Vec<TokenStream>),
) -> TokenStream {
    let mut statements = TokenStream::new();
    for (position, case) in item.cases().iter().enumerate() {
        let Some(field) = case.inner().filter(|_| case.is_transparent()) else { continue };
        let (position, wrapper) =
            (Literal::usize_unsuffixed(position), wrapper(item, case, is_broken));
        let (held, arguments) = describe(field);
        statements.extend(quote! {
            #(__list(__ni::ClassOf::<#arguments>::argument());)*
            __list(__ni::Holding::Field(__ni::TransparentField {
                position: #position,
                wrapper: __ni::#wrapper,
                held: #held,
            }));
        });
    }
    statements
}

fn wrapper(item: &Item, case: &Case, is_broken: bool) -> TokenStream {
    let (has_own, name) =
        (item.is_enum() && shape::has_static(item, case, is_broken), shape::class_name(case));
    if has_own { quote!(Some(&#name)) } else { quote!(None) }
}

/// The types that are written inside that of a field, but for the one that it points to.
fn arguments(ty: &Type) -> impl Iterator<Item = &Type> {
    types::with_descendants(types::pointee(ty).ty).skip(1).filter(|ty| !types::is_plain_data(ty))
}

/// The type as a `static` can name it, if one can.
pub fn any_instantiation(item: &Item, ty: &Type) -> Option<TokenStream> {
    let named = match generics::parameter_in(ty, &item.generics) {
        None => ty.to_token_stream(),
        Some(_) => generics::instantiated(ty, &item.generics, &quote!(__ni::AnyNode))?,
    };
    Some(generics::outside_impl(&named, item.name(), &item.generics))
}

/// The class or the stand-in of that type. If it is a part, the error is blamed on `written`.
pub fn class_of(ty: &impl ToTokens, written: &Type) -> TokenStream {
    let stand_in = quote_spanned!(written.span()=> __ni::ClassOf::<#ty>::STAND_IN);
    quote!(__ni::FieldType::class(__ni::ClassOf::<#ty>::OWN, #stand_in))
}

fn probed(ty: &impl ToTokens, written: &Type) -> TokenStream {
    let class = class_of(ty, written);
    quote!(__ni::FieldType::held(#class, __ni::ClassOf::<#ty>::HOLDINGS))
}
