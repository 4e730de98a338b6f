//! The impl of `Walk`, from which all four edge traits follow.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{GenericParam, Type, TypeParam};

use super::shape::{self, Access, Extra};
use crate::model::{Case, Field, Item};
use crate::parse::keys::Key;
use crate::syntax::types;

const ROLES: [Key; 2] = [Key::Input, Key::Successor];

pub fn walk_impl(item: &Item) -> TokenStream {
    let mut walk = Walk { item, slots: BTreeMap::new(), bounds: outer_bounds(item) };
    let mut body = |is_mut| {
        shape::dispatch(item, is_mut, TokenStream::new(), |case, access| walk.calls(case, access))
    };
    let (reads, writes) = (body(false), body(true));
    let methods = (!reads.is_empty()).then(|| {
        quote! {
            #[inline(always)]
            fn __walk(&self, __visitor: &mut __V) { #reads }

            #[inline(always)]
            fn __walk_mut(&mut self, __visitor: &mut __V) { #writes }
        }
    });
    let visitor = GenericParam::Type(TypeParam::from(Ident::new("__V", Span::call_site())));
    let extra = Extra { parameters: vec![visitor], bounds: walk.bounds };
    let ty = shape::self_type(item);
    let header = shape::impl_header(item, &extra, &quote!(__ni::Walk<__V> for #ty));
    quote!(#header { #methods })
}

/// The trait to walk the inner field by, in the case at that position.
fn inner_trait(item: &Item, field: &Field, position: usize) -> TokenStream {
    let may_differ_by_lifetime = item.is_enum() && item.generics.lifetimes().next().is_some();
    if may_differ_by_lifetime && item.recursion(field).is_none() {
        quote!(TaggedWalk::<__V, [(); #position]>)
    } else {
        quote!(Walk::<__V>)
    }
}

/// The bounds for the inner fields, and those that fix the handles.
fn outer_bounds(item: &Item) -> Vec<TokenStream> {
    let inners = item.cases().iter().enumerate().filter_map(|(position, case)| {
        let field = case.inner()?;
        let (ty, walk) = (&field.ty, inner_trait(item, field, position));
        match item.recursion(field) {
            None => Some(quote!(#ty: __ni::#walk)),
            // A bound on the type itself would be circular.
            Some(pointer) => pointer.is_shared.then(|| quote!(__V: __ni::Reading)),
        }
    });
    let handles = ROLES.into_iter().filter_map(|role| {
        let (handle, mark) = (item.root.keys.handle(role)?, handle_mark(role));
        Some(quote!(#handle: __ni::Slot<__V, #mark>))
    });
    inners.chain(handles).collect()
}

fn handle_mark(role: Key) -> TokenStream {
    if role == Key::Input {
        quote!((__ni::Exactly, __ni::Absent))
    } else {
        quote!((__ni::Absent, __ni::Exactly))
    }
}

fn way(field: &Field) -> TokenStream {
    if field.keys.has(Key::Each) { quote!(__ni::Each) } else { quote!(__ni::Direct) }
}

struct Walk<'a> {
    item: &'a Item,
    /// The arguments of `Slot` for each distinct type and marks. rustc searches the `where` clause
    /// for every call, so each is in it once.
    slots: BTreeMap<(String, [bool; 3]), TokenStream>,
    bounds: Vec<TokenStream>,
}

impl<'a> Walk<'a> {
    fn calls(&mut self, case: &'a Case, access: &mut Access<'a>) -> Option<TokenStream> {
        let mut calls = TokenStream::new();
        if let Some(inner) = case.inner() {
            let (walk, inner) =
                (inner_trait(self.item, inner, access.position), access.field(inner));
            let method =
                Ident::new(if access.is_mut { "__walk_mut" } else { "__walk" }, Span::call_site());
            calls.extend(quote!(__ni::#walk::#method(#inner, __visitor);));
        }
        let class = shape::class_name(case);
        let listed = case.listed_fields().enumerate();
        for (index, field) in
            listed.filter(|(_, field)| field.is_edge() && field.inner_mark().is_none())
        {
            let (ty, value) = (&field.ty, access.field(field));
            if access.is_mut {
                let slot = self.slot(field);
                calls.extend(
                    quote!(__ni::Slot::<#slot>::visit_mut(#value, &#class, #index, __visitor);),
                );
                continue;
            }
            let mut has_open_role = false;
            for role in ROLES.into_iter().filter(|role| field.keys.has(*role)) {
                let Some(handle) = self.fixed_handle(field, role) else {
                    has_open_role = true;
                    continue;
                };
                let (mark, way) = (handle_mark(role), way(field));
                calls.extend(quote! {
                    __ni::FixedHandle::<#handle, #mark, #way>::visit::<#ty, _>(#value, &#class, #index, __visitor);
                });
            }
            if has_open_role {
                let slot = self.slot(field);
                calls.extend(
                    quote!(__ni::Slot::<#slot>::visit(#value, &#class, #index, __visitor);),
                );
            }
        }
        Some(calls).filter(|calls| !calls.is_empty())
    }

    /// The handle that the field must hold in that role, where that can be checked here and now.
    fn fixed_handle(&self, field: &Field, role: Key) -> Option<&'a Type> {
        let item = self.item;
        let is_concrete = || types::parameter_in(&field.ty, &item.generics).is_none();
        item.root.keys.handle(role).filter(|handle| {
            is_concrete() || types::mentions(&field.ty, handle, &shape::self_type(item))
        })
    }

    /// Bounds the impl by the field, and gives the arguments of its `Slot`.
    fn slot(&mut self, field: &Field) -> TokenStream {
        let ty = &field.ty;
        let marks = [Key::Input, Key::Successor, Key::Each].map(|key| field.keys.has(key));
        let key = (ty.to_token_stream().to_string(), marks);
        if let Some(slot) = self.slots.get(&key) {
            return slot.clone();
        }
        let side = |role| match (field.keys.has(role), self.fixed_handle(field, role), way(field)) {
            (false, ..) => quote!(__ni::Absent),
            (true, None, way) => way,
            (true, Some(_), way) => quote!(__ni::WriteOnly<#way>),
        };
        let mut slot = if marks == [true, false, false] && self.item.root.keys.inputs.is_none() {
            quote!(__V, __ni::Input)
        } else {
            let [input, successor] = ROLES.map(side);
            quote!(__V, (#input, #successor))
        };
        if self.item.generics.lifetimes().next().is_some() {
            let tag = self.slots.len();
            slot.extend(quote!(, [(); #tag]));
        }
        self.bounds.push(quote!(#ty: __ni::Slot<#slot>));
        self.slots.insert(key, slot.clone());
        slot
    }
}
