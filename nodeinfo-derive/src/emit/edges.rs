//! The impl of `Walk`, from which all four edge traits follow.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Type, TypeParam};

use super::shape::{self, Extra};
use crate::ast::{Field, Item};
use crate::keys::Key;
use crate::types;

pub fn walk_impl(item: &Item) -> TokenStream {
    let mut bounds =
        Bounds { item, slots: BTreeMap::new(), all: Vec::new(), aliases: TokenStream::new() };
    bounds.add_inners_and_handles();
    let methods = [false, true].map(|is_mut| method(item, is_mut, &mut bounds));

    let visitor = TypeParam::from(Ident::new("__V", Span::call_site()));
    let Bounds { all, aliases, .. } = bounds;
    let extra = Extra { parameters: vec![GenericParam::Type(visitor)], bounds: all };
    let ty = shape::self_type(item);
    let header = shape::impl_header(item, &extra, &quote!(__ni::Walk<__V> for #ty));
    quote!(#aliases #header { #(#methods)* })
}

fn method(item: &Item, is_mut: bool, bounds: &mut Bounds<'_>) -> Option<TokenStream> {
    let (receiver, walk, visit) = if is_mut {
        (quote!(&mut self), quote!(__walk_mut), quote!(visit_mut))
    } else {
        (quote!(&self), quote!(__walk), quote!(visit))
    };
    let body = shape::dispatch(item, is_mut, TokenStream::new(), |case, access| {
        let mut calls = TokenStream::new();
        if let Some(inner) = case.inner() {
            let inner = access.field(inner);
            calls.extend(quote!(__ni::Walk::#walk(#inner, __visitor);));
        }
        let class = shape::class_name(case);
        for (index, field) in case
            .listed_fields()
            .enumerate()
            .filter(|(_, field)| field.is_edge() && field.inner_mark().is_none())
        {
            let (slot, value) = (bounds.slot(field), access.field(field));
            calls.extend(quote!(__ni::Slot::<#slot>::#visit(#value, &#class, #index, __visitor);));
            if !is_mut {
                let checks = handle_checks(item, field);
                calls.extend(quote!(#(let _ = #checks;)*));
            }
        }
        Some(calls).filter(|calls| !calls.is_empty())
    });
    (!body.is_empty())
        .then(|| quote!(#[inline(always)] fn #walk(#receiver, __visitor: &mut __V) { #body }))
}

/// Expressions that fail to compile, with our own message, if the field does not hold the handles
/// that `inputs =` or `successors =` names.
fn handle_checks(item: &Item, field: &Field) -> Vec<TokenStream> {
    let roles =
        [(Key::Input, &item.root.keys.inputs), (Key::Successor, &item.root.keys.successors)];
    let check = |(key, handle): (Key, &Option<Box<Type>>)| {
        let handle = handle.as_deref().filter(|_| field.keys.has(key))?;
        // What a parameter holds is only known where the node is used.
        if types::parameter_in(&field.ty, &item.generics).is_some()
            && !types::mentions(&field.ty, handle, item.name())
        {
            return None;
        }
        let (ty, way) = (&field.ty, way(field, key));
        Some(quote!(<#ty as __ni::EdgeField<#way, #handle>>::CHECKED))
    };
    roles.into_iter().filter_map(check).collect()
}

fn way(field: &Field, role: Key) -> TokenStream {
    match (field.keys.has(role), field.keys.has(Key::Each)) {
        (false, _) => quote!(__ni::Absent),
        (true, false) => quote!(__ni::Direct),
        (true, true) => quote!(__ni::Each),
    }
}

/// The impl's `where` clause, with each bound once: rustc searches the clause for every call.
struct Bounds<'a> {
    item: &'a Item,
    /// The arguments of `Slot` for each distinct type and mark.
    slots: BTreeMap<(String, [bool; 3]), TokenStream>,
    all: Vec<TokenStream>,
    aliases: TokenStream,
}

impl Bounds<'_> {
    fn add_inners_and_handles(&mut self) {
        for field in self.item.cases().iter().filter_map(|case| case.inner()) {
            let ty = &field.ty;
            match self.item.recursion(field) {
                None => self.all.push(quote!(#ty: __ni::Walk<__V>)),
                // A bound on the type itself would be circular.
                Some(pointer) => {
                    self.all.extend(pointer.is_shared.then(|| quote!(__V: __ni::Reading)))
                }
            }
        }
        if let Some(handle) = &self.item.root.keys.inputs {
            self.all.push(quote!(#handle: __ni::Slot<__V, (__ni::Exactly, __ni::Absent)>));
        }
        if let Some(handle) = &self.item.root.keys.successors {
            self.all.push(quote!(#handle: __ni::Slot<__V, (__ni::Absent, __ni::Exactly)>));
        }
    }

    /// Bounds the impl by the field, and gives the arguments of its `Slot`.
    fn slot(&mut self, field: &Field) -> TokenStream {
        let (item, ty) = (self.item, &field.ty);
        let marks = [Key::Input, Key::Successor, Key::Each].map(|key| field.keys.has(key));
        let key = (ty.to_token_stream().to_string(), marks);
        if let Some(slot) = self.slots.get(&key) {
            return slot.clone();
        }
        let mut slot = match marks {
            [true, false, false] => quote!(__V, __ni::Input),
            _ => {
                let (input, successor) = (way(field, Key::Input), way(field, Key::Successor));
                quote!(__V, (#input, #successor))
            }
        };
        let count = self.slots.len();
        let checks = handle_checks(item, field);
        if !checks.is_empty() && types::parameter_in(&quote!(#(#checks)*), &item.generics).is_none()
        {
            // A failed check makes this tag an error, and rustc reports no unmet bound that holds
            // one. So a field that is no edge is reported once, and not again at each walk.
            let checks = types::outside_impl(&quote!(#(+ #checks)*), item.name(), &item.generics);
            let tag = format_ident!("__Tag{count}");
            self.aliases.extend(quote!(type #tag = [(); #count #checks];));
            slot.extend(quote!(, #tag));
        } else if item.generics.lifetimes().next().is_some() {
            slot.extend(quote!(, [(); #count]));
        }
        self.all.push(quote!(#ty: __ni::Slot<#slot>));
        self.slots.insert(key, slot.clone());
        slot
    }
}
