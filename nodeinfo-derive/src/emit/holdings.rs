//! What the transparent fields hold, for the tools that start from a class and not from a value.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericArgument, Type};

use super::{class, shape};
use crate::model::Item;
use crate::syntax::{generics, print, tokens, types};

pub fn fact(item: &Item, is_broken: bool) -> Option<TokenStream> {
    let mut holdings = Vec::new();
    for (position, case) in item.cases().iter().enumerate() {
        let Some(field) = case.inner().filter(|_| case.is_transparent()) else { continue };
        let (position, name) = (Literal::usize_unsuffixed(position), shape::class_name(case));
        let has_own = item.is_enum() && class::has_static(item, case, is_broken);
        let wrapper = if has_own { quote!(Some(&#name)) } else { quote!(None) };
        let held = held(item, &field.ty, true);
        holdings.push(
            quote!(__ni::Holding { position: #position, wrapper: __ni::#wrapper, held: #held }),
        );
    }
    (!holdings.is_empty()).then(|| quote!(__ni::Fact::Holdings(|| const { &[#(#holdings),*] })))
}

fn held(item: &Item, written: &Type, is_field: bool) -> TokenStream {
    let ty = types::pointee(written).ty;
    let parameter = if let Type::Path(path) = ty { path.path.get_ident() } else { None };
    if let Some(index) = parameter.and_then(|name| generics::position_of(name, &item.generics)) {
        return quote!(__ni::Held::Parameter(#index));
    }
    let is_path = matches!(ty, Type::Path(_)) && !generics::is_open(ty, &item.generics);
    if !(is_path || matches!(ty, Type::Macro(_))) || !is_field && types::may_be_constant(ty) {
        return nothing();
    }
    let arguments = types::all_arguments(ty).filter_map(|argument| match argument {
        GenericArgument::Lifetime(_) => None,
        GenericArgument::Type(argument) => Some(held(item, argument, false)),
        _ => Some(nothing()),
    });
    if types::is_itself(ty, item.name()) {
        let count = item.generics.params.len() - item.generics.lifetimes().count();
        let own = (0..count).map(|index| quote!(__ni::Held::Parameter(#index)));
        let arguments: Vec<_> =
            if types::is_one_of(ty, "Self") { own.collect() } else { arguments.collect() };
        return quote!(__ni::Held::Type(__ni::Some(&Class_of_type), &[#(#arguments),*]));
    }
    let named = match generics::parameter_in(ty, &item.generics) {
        None => Some(ty.to_token_stream()),
        Some(_) => generics::instantiated(ty, &item.generics, &quote!(__ni::AnyNode)),
    };
    let Some(named) = named.map(|it| generics::outside_impl(&it, item.name(), &item.generics))
    else {
        let name = types::name(ty).map_or_else(|| print::text(ty), tokens::text);
        return if is_field { quote!(__ni::Held::Unnameable(#name)) } else { nothing() };
    };
    let join = if is_field { quote!(of_field) } else { quote!(of_argument) };
    let probe = quote!(__ni::ClassOf::<#named>);
    let stand_in = quote_spanned!(ty.span()=> __ni::ClassOf::<#named>::STAND_IN);
    quote!(__ni::Held::Type(__ni::HeldClass::#join(#probe::OWN, #stand_in), &[#(#arguments),*]))
}

fn nothing() -> TokenStream {
    quote!(__ni::Held::Type(__ni::None, &[]))
}
