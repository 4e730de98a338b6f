//! How syntax depends on the parameters of the type that is being declared.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{GenericParam, Generics, Type, TypeParamBound, WherePredicate};

use super::tokens;
use super::types::{self, bare};

/// Whether the type is a parameter or a projection from one, and so may be any type at all.
pub fn is_open(ty: &Type, generics: &Generics) -> bool {
    match ty {
        Type::Path(path) if path.qself.is_none() => {
            path.path.segments.first().is_some_and(|first| is_parameter(&first.ident, generics))
        }
        _ => parameter_in(ty, generics).is_some(),
    }
}

/// Whether the type is [open](is_open), and has no arguments of its own that would tell of it.
pub fn is_bare_parameter(ty: &Type, generics: &Generics) -> bool {
    is_open(bare(ty), generics) && types::arguments(ty).next().is_none()
}

pub fn has_parameters(generics: &Generics) -> bool {
    generics.params.iter().any(|param| !matches!(param, GenericParam::Lifetime(_)))
}

pub fn is_parameter(name: &Ident, generics: &Generics) -> bool {
    generics.type_params().any(|param| param.ident == *name)
        || generics.const_params().any(|param| param.ident == *name)
}

/// The first type or const parameter that the tokens name. `Self` names them all.
pub fn parameter_in(syntax: &impl ToTokens, generics: &Generics) -> Option<Ident> {
    let mut found = None;
    if has_parameters(generics) {
        tokens::for_each(syntax.to_token_stream(), &mut |place| {
            let name =
                place.free_name().filter(|name| *name == "Self" || is_parameter(name, generics));
            found = found.take().or(name.cloned());
        });
    }
    found
}

/// Whether the tokens name that parameter, if only as the start of a path.
pub fn names(syntax: &impl ToTokens, parameter: &Ident) -> bool {
    let mut found = false;
    tokens::for_each(syntax.to_token_stream(), &mut |place| {
        found |= place.free_name() == Some(parameter);
    });
    found
}

/// Whether the tokens name one of the type's lifetimes. `Self` names them all.
pub fn borrows(syntax: &impl ToTokens, generics: &Generics) -> bool {
    let mut found = false;
    if generics.lifetimes().next().is_some() {
        tokens::for_each(syntax.to_token_stream(), &mut |place| {
            let is_own =
                |name: &Ident| generics.lifetimes().any(|param| param.lifetime.ident == *name);
            found |= place.lifetime().is_some_and(is_own)
                || place.free_name().is_some_and(|name| name == "Self");
        });
    }
    found
}

/// Whether the type names none of the parameters and none of the lifetimes.
pub fn is_static(ty: &Type, generics: &Generics) -> bool {
    parameter_in(ty, generics).is_none() && !borrows(ty, generics)
}

/// The tokens as a `static` beside the type can write them: with no `Self`, and none of its
/// lifetimes.
pub fn outside_impl(syntax: &impl ToTokens, name: &Ident, generics: &Generics) -> TokenStream {
    tokens::rewrite(syntax.to_token_stream(), &mut |place| {
        if let Some(lifetime) = place.lifetime() {
            let is_own = generics.lifetimes().any(|param| param.lifetime.ident == *lifetime);
            return is_own.then(|| Ident::new("static", lifetime.span()).into_token_stream());
        }
        place.free_name().filter(|word| *word == "Self").map(|_| name.to_token_stream())
    })
}

/// The tokens with `self_type` in place of `Self`, for an item that is outside any impl.
pub fn without_self(syntax: &TokenStream, self_type: &Type) -> TokenStream {
    tokens::rewrite(syntax.clone(), &mut |place| {
        let own = place.free_name().filter(|word| *word == "Self");
        own.map(|_| {
            if place.precedes("::") { quote!(<#self_type>) } else { self_type.to_token_stream() }
        })
    })
}

/// What `Self` stands for.
pub fn self_type(name: &Ident, generics: &Generics) -> Type {
    let (name, (_, arguments, _)) = (tokens::adopt(name), generics.split_for_impl());
    if generics.params.is_empty() {
        types::named(&name)
    } else {
        syn::parse_quote!(#name #arguments)
    }
}

/// The parameters as an impl declares them, with no defaults, and the `where` clause's predicates.
pub fn for_impl(
    generics: &Generics,
) -> (impl Iterator<Item = GenericParam>, impl Iterator<Item = &WherePredicate>) {
    let parameters = generics.params.iter().cloned().map(|mut parameter| {
        match &mut parameter {
            GenericParam::Type(parameter) => parameter.default = None,
            GenericParam::Const(parameter) => parameter.default = None,
            GenericParam::Lifetime(_) => {}
        }
        parameter
    });
    (parameters, generics.where_clause.iter().flat_map(|clause| &clause.predicates))
}

/// Whether the generics alone show that every instantiation is `'static`.
pub fn are_static(generics: &Generics) -> bool {
    generics.params.iter().all(|param| match param {
        GenericParam::Lifetime(_) => false,
        GenericParam::Const(_) => true,
        GenericParam::Type(param) => bounds_of(param, generics).any(|bound| match bound {
            TypeParamBound::Lifetime(lifetime) => lifetime.ident == "static",
            TypeParamBound::Trait(bound) => {
                bound.path.segments.last().is_some_and(|last| last.ident == "Any")
            }
            _ => false,
        }),
    })
}

/// The type with `any_type` for each type parameter and 1 for each `usize` one, if the
/// bounds allow that. `any_type` implements the traits that are named here.
pub fn instantiated(ty: &Type, generics: &Generics, any_type: &TokenStream) -> Option<TokenStream> {
    const MET: &str = "Sized Send Sync Any Clone Copy Debug PartialEq Eq PartialOrd Ord NodeInfo";

    let is_met = |bound: &TypeParamBound| match bound {
        TypeParamBound::Trait(bound) => bound.path.segments.last().is_some_and(|last| {
            last.arguments.is_none() && MET.split(' ').any(|name| last.ident == name)
        }),
        _ => true,
    };
    let is_simple = |predicate: &WherePredicate| match predicate {
        WherePredicate::Type(predicate) => {
            generics.type_params().any(|param| is_named(&predicate.bounded_ty, &param.ident))
        }
        _ => true,
    };
    let mut is_possible =
        generics.where_clause.iter().all(|clause| clause.predicates.iter().all(is_simple));
    // A bound on any parameter may tie it to the others.
    is_possible &= generics.type_params().all(|param| bounds_of(param, generics).all(is_met));
    let replaced = tokens::rewrite(ty.to_token_stream(), &mut |place| {
        let name =
            place.free_name().filter(|name| *name == "Self" || is_parameter(name, generics))?;
        let constant = generics.const_params().find(|param| param.ident == *name);
        let is_length = |ty: &Type| ty.to_token_stream().to_string() == "usize";
        is_possible &= name != "Self"
            && !place.precedes("::")
            && constant.is_none_or(|param| is_length(&param.ty));
        Some(if constant.is_some() { quote!(1) } else { any_type.clone() })
    });
    is_possible.then_some(replaced)
}

/// Whether the type is a parameter that may be unsized.
pub fn is_relaxed_parameter(ty: &Type, generics: &Generics) -> bool {
    let is_relaxed = |bound: &TypeParamBound| matches!(bound, TypeParamBound::Trait(bound) if bound.maybe.is_some());
    let mut named = generics.type_params().filter(|param| is_named(ty, &param.ident));
    named.any(|param| bounds_of(param, generics).any(is_relaxed))
}

fn is_named(ty: &Type, name: &Ident) -> bool {
    matches!(bare(ty), Type::Path(path) if path.qself.is_none() && path.path.is_ident(name))
}

/// The parameter's bounds, those in the `where` clause included.
fn bounds_of<'a>(
    param: &'a syn::TypeParam,
    generics: &'a Generics,
) -> impl Iterator<Item = &'a TypeParamBound> {
    let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let in_clause = predicates.filter_map(|predicate| match predicate {
        WherePredicate::Type(predicate) => {
            is_named(&predicate.bounded_ty, &param.ident).then_some(&predicate.bounds)
        }
        _ => None,
    });
    param.bounds.iter().chain(in_clause.flatten())
}
