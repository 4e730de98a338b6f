//! Names the lifetimes that a type leaves out, so that several impls can each write that type.

use std::mem;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident};
use syn::visit_mut::{self, VisitMut};
use syn::{Generics, Lifetime, Type};

use super::{generics, types};

/// A type as an impl can write it, out of any reference around it.
pub struct Named {
    pub ty: TokenStream,
    /// The lifetimes that the impl must declare for it.
    pub lifetimes: Vec<TokenStream>,
}

/// `self_type` replaces `Self`, since some of the impls are for other types.
pub fn name_elided(mut written: &Type, generics: &Generics, self_type: &Type) -> Named {
    while let Type::Reference(reference) = types::bare(written) {
        written = &reference.elem;
    }
    let known = generics.lifetimes().map(|param| param.lifetime.ident.clone());
    let known = known.chain([format_ident!("static")]).collect();
    let mut namer = Namer { known, added: Vec::new(), is_in_signature: false };
    let mut ty = types::bare(written).clone();
    namer.visit_type_mut(&mut ty);
    Named {
        ty: generics::without_self(&ty.into_token_stream(), self_type),
        lifetimes: namer.added.iter().map(ToTokens::to_token_stream).collect(),
    }
}

struct Namer {
    /// Those that the node declares, or a `for<..>` binds.
    known: Vec<Ident>,
    added: Vec<Lifetime>,
    /// The lifetimes that a function type leaves out are its own, and stay unnamed.
    is_in_signature: bool,
}

impl Namer {
    fn in_signature(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = mem::replace(&mut self.is_in_signature, true);
        visit(self);
        self.is_in_signature = outer;
    }
}

impl VisitMut for Namer {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            if self.is_in_signature {
                return;
            }
            lifetime.ident = format_ident!("__elided{}", self.added.len());
        }
        if !self.known.contains(&lifetime.ident) && !self.added.contains(lifetime) {
            self.added.push(lifetime.clone());
        }
    }

    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        let span = reference.and_token.span;
        reference.lifetime.get_or_insert_with(|| Lifetime::new("'_", span));
        visit_mut::visit_type_reference_mut(self, reference);
    }

    fn visit_lifetime_param_mut(&mut self, bound: &mut syn::LifetimeParam) {
        self.known.push(bound.lifetime.ident.clone());
    }

    fn visit_type_fn_ptr_mut(&mut self, function: &mut syn::TypeFnPtr) {
        self.in_signature(|namer| visit_mut::visit_type_fn_ptr_mut(namer, function));
    }

    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        signature: &mut syn::ParenthesizedGenericArguments,
    ) {
        self.in_signature(|namer| {
            visit_mut::visit_parenthesized_generic_arguments_mut(namer, signature);
        });
    }
}
