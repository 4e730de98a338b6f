//! What can be told about a type from the way that it is written.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    GenericArgument, GenericParam, Generics, PathArguments, Type, TypeParamBound, WherePredicate,
};

use crate::syntax::tokens;

/// The type, out of any parentheses and invisible groups.
pub fn bare(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => bare(&group.elem),
        Type::Paren(paren) => bare(&paren.elem),
        _ => ty,
    }
}

/// A type behind the pointers through which a node is still a node.
pub struct Pointee<'a> {
    pub ty: &'a Type,
    /// One of the pointers does not allow writing.
    pub is_shared: bool,
}

pub fn pointee(ty: &Type) -> Pointee<'_> {
    let behind = |ty, is_shared: bool| {
        let inner = pointee(ty);
        Pointee { ty: inner.ty, is_shared: inner.is_shared || is_shared }
    };
    let ty = bare(ty);
    if let Type::Reference(reference) = ty {
        behind(&reference.elem, reference.mutability.is_none())
    } else if let Type::Path(path) = ty
        && let Some(last) = path.path.segments.last()
        && ["Box", "Rc", "Arc"].iter().any(|pointer| last.ident == pointer)
        && let PathArguments::AngleBracketed(arguments) = &last.arguments
        && let Some(GenericArgument::Type(inner)) = arguments.args.first()
    {
        behind(inner, last.ident != "Box")
    } else {
        Pointee { ty, is_shared: false }
    }
}

/// Whether the type is the one of that name, which is being declared.
pub fn is_itself(ty: &Type, name: &Ident) -> bool {
    let Type::Path(path) = ty else { return false };
    let mut names =
        path.path.segments.iter().map(|segment| &segment.ident).filter(|name| *name != "self");
    path.qself.is_none()
        && names.next().is_some_and(|only| only == name || only == "Self")
        && names.next().is_none()
}

/// Whether the type is a parameter or a projection from one, and so may be any type at all.
pub fn is_open(ty: &Type, generics: &Generics) -> bool {
    match ty {
        Type::Path(path) if path.qself.is_none() => {
            path.path.segments.first().is_some_and(|first| is_parameter(&first.ident, generics))
        }
        _ => parameter_in(ty, generics).is_some(),
    }
}

pub fn has_parameters(generics: &Generics) -> bool {
    generics.params.iter().any(|param| !matches!(param, GenericParam::Lifetime(_)))
}

fn is_parameter(name: &Ident, generics: &Generics) -> bool {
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

/// The tokens as a `static` beside the type can write them: with no `Self`, and none of its lifetimes.
pub fn outside_impl(syntax: &impl ToTokens, name: &Ident, generics: &Generics) -> TokenStream {
    tokens::rewrite(syntax.to_token_stream(), &mut |place| {
        if let Some(lifetime) = place.lifetime() {
            let is_own = generics.lifetimes().any(|param| param.lifetime.ident == *lifetime);
            return is_own.then(|| Ident::new("static", lifetime.span()).into_token_stream());
        }
        place.free_name().filter(|word| *word == "Self").map(|_| name.to_token_stream())
    })
}

/// The type with `_` for each of its type and const arguments.
pub fn with_inferred_arguments(ty: &Type) -> Type {
    let mut ty = ty.clone();
    if let Type::Path(path) = &mut ty
        && let Some(last) = path.path.segments.last_mut()
        && let PathArguments::AngleBracketed(arguments) = &mut last.arguments
    {
        for argument in &mut arguments.args {
            if !matches!(argument, GenericArgument::Lifetime(_)) {
                *argument = GenericArgument::Type(Type::Verbatim(quote!(_)));
            }
        }
    }
    ty
}

/// What `Self` stands for.
pub fn self_type(name: &Ident, generics: &Generics) -> TokenStream {
    let (name, (_, arguments, _)) = (tokens::adopt(name), generics.split_for_impl());
    quote!(#name #arguments)
}

/// Whether `ty` has `handle` in it. Paths count by their last segment, and lifetimes not at all.
pub fn mentions(ty: &Type, handle: &Type, self_type: &TokenStream) -> bool {
    let words = |ty: &Type| {
        let spelt_out = tokens::rewrite(ty.to_token_stream(), &mut |place| {
            (tokens::is_word(place.token, "Self") && !place.precedes("::"))
                .then(|| self_type.clone())
        });
        let mut words = Vec::new();
        tokens::for_each(spelt_out, &mut |place| match place.token {
            TokenTree::Ident(_) if place.lifetime().is_some() => {}
            TokenTree::Ident(_) if place.precedes("::") && !place.precedes("::<") => {}
            TokenTree::Ident(name) => words.push(tokens::text(name)),
            _ => {}
        });
        words
    };
    let (words, wanted) = (words(ty), words(handle));
    !wanted.is_empty() && words.windows(wanted.len()).any(|window| window == wanted)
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

/// Whether a struct that ends in a field of this type may be unsized.
pub fn may_be_unsized(ty: &Type, generics: &Generics) -> bool {
    match bare(ty) {
        Type::Slice(_) | Type::TraitObject(_) => true,
        Type::Path(path) => {
            let is_relaxed = |bound: &TypeParamBound| matches!(bound, TypeParamBound::Trait(bound) if bound.maybe.is_some());
            let mut named = generics.type_params().filter(|param| path.path.is_ident(&param.ident));
            path.path.segments.last().is_some_and(|last| last.ident == "str")
                || named.any(|param| bounds_of(param, generics).any(is_relaxed))
        }
        _ => false,
    }
}

/// The parameter's bounds, those in the `where` clause included.
fn bounds_of<'a>(
    param: &'a syn::TypeParam,
    generics: &'a Generics,
) -> impl Iterator<Item = &'a TypeParamBound> {
    let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let in_clause = predicates.filter_map(|predicate| match predicate {
        WherePredicate::Type(predicate) => {
            let is_param = matches!(bare(&predicate.bounded_ty), Type::Path(ty) if ty.path.is_ident(&param.ident));
            is_param.then_some(&predicate.bounds)
        }
        _ => None,
    });
    param.bounds.iter().chain(in_clause.flatten())
}
