//! Builds the `Item`: reads the keys, and moves those on a type down to the variants and fields
//! that they are about.

use std::collections::BTreeMap;
use std::mem;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Fields, Member, Meta};

use super::handles::Handles;
use super::route::Route;
use super::{Case, Field, Item, Recursion};
use crate::errors::Errors;
use crate::parse::keys::{Key, Keys, Site};
use crate::parse::template::Piece;
use crate::parse::value::Fact;
use crate::parse::{attr, suggest};
use crate::syntax::matcher::TypeMatcher;
use crate::syntax::{fragments, generics, tokens, types};

pub fn item(input: DeriveInput, errors: &mut Errors) -> Item {
    let mut reader =
        Reader { errors, allowed_lints: Vec::new(), has_attribute: false, has_deprecated: false };
    let DeriveInput { attrs, vis: visibility, ident, generics, data } = input;
    let (mut root, mut variants) = match data {
        Data::Struct(data) => (reader.case(ident, Site::Struct, &attrs, data.fields, &[]), None),
        Data::Enum(data) => {
            let root = reader.case(ident, Site::Enum, &attrs, Fields::Unit, &[]);
            let variants = data.variants.into_iter().map(|variant| {
                reader.case(
                    variant.ident,
                    Site::Variant,
                    &variant.attrs,
                    variant.fields,
                    &root.keys.facts,
                )
            });
            let variants: Vec<Case> = variants.collect();
            (root, Some(variants))
        }
        Data::Union(data) => {
            let message =
                "a union cannot be a node, since nothing says which field it holds; use an enum";
            reader.errors.lose_key(syn::Error::new_spanned(data.union_token, message));
            (reader.case(ident, Site::Struct, &attrs, Fields::Unit, &[]), None)
        }
    };
    let Reader { errors, mut allowed_lints, has_attribute, has_deprecated } = reader;
    // Inside a deprecated type its own name raises no warning, but in our copies of its fields it
    // would.
    if attrs.iter().any(|attribute| attribute.path().is_ident("deprecated")) {
        let own_type = types::named(&root.name);
        let matcher = TypeMatcher { name: &root.name, generics: &generics, self_type: &own_type };
        let mut fields = variants.iter().flatten().chain([&root]).flat_map(|case| &case.fields);
        if fields.any(|field| matcher.mentions(&field.ty, &own_type)) {
            allowed_lints.push(quote!(deprecated));
        }
    }
    if !has_attribute {
        errors.missing(
                &root.name,
                "`#[derive(NodeInfo)]` needs a `#[node_info(..)]` below it; a bare `#[node_info]` inherits everything",
            );
    }
    let self_type = generics::self_type(&root.name, &generics);
    let name = root.name.clone();
    let matcher = TypeMatcher { name: &name, generics: &generics, self_type: &self_type };
    if let Some(variants) = &mut variants {
        hand_out(mem::take(&mut root.keys.variants), &root.name, variants, errors);
        for variant in variants.iter_mut() {
            variant.settle(&root.name, root.keys.span_of(Key::Transparent), errors);
            variant.mark_quantities(Some(&root));
        }
        root.adopt_quantities(variants);
    } else {
        root.settle(&root.name.clone(), None, errors);
        root.mark_quantities(None);
    }
    let of_variants = variants.iter_mut().flatten().flat_map(|variant| &mut variant.fields);
    let mut fields: Vec<_> = of_variants.chain(&mut root.fields).collect();
    let handles = Handles::of(&root.keys, &mut fields, &matcher, errors);
    if attrs.iter().any(is_packed) {
        // A field of data may be unaligned, so the walk must not borrow it.
        for field in fields
            .iter_mut()
            .filter(|field| field.route.as_ref().is_some_and(|route| !route.has_handles()))
        {
            field.route =
                Some(Route::Hidden(types::with_descendants(&field.ty).cloned().collect()));
        }
    }
    Item { visibility, generics, self_type, root, variants, handles, allowed_lints, has_deprecated }
}

fn is_packed(attribute: &Attribute) -> bool {
    let Meta::List(list) = &attribute.meta else { return false };
    list.path.is_ident("repr")
        && list.tokens.clone().into_iter().any(|token| tokens::is_word(&token, "packed"))
}

struct Reader<'a> {
    errors: &'a mut Errors,
    allowed_lints: Vec<TokenStream>,
    has_attribute: bool,
    has_deprecated: bool,
}

impl Reader<'_> {
    fn case(
        &mut self,
        name: Ident,
        site: Site,
        attributes: &[Attribute],
        fields: Fields,
        facts: &[Fact],
    ) -> Case {
        let keys = self.keys(attributes, site, facts);
        let fields = fields.into_iter().enumerate().map(|(index, field)| {
            let (name, member) = match field.ident {
                Some(name) => (tokens::text(&name), Member::Named(name)),
                None => (
                    index.to_string(),
                    Member::Unnamed(syn::Index { span: field.ty.span(), ..index.into() }),
                ),
            };
            let keys = self.keys(&field.attrs, Site::Field, &[]);
            let is_marked_input = keys.has(Key::Input);
            Field {
                member,
                name,
                ty: field.ty,
                keys,
                recursion: None,
                route: None,
                output: None,
                is_marked_input,
            }
        });
        Case { name, site, keys, fields: fields.collect() }
    }

    fn keys(&mut self, attributes: &[Attribute], site: Site, facts: &[Fact]) -> Keys {
        for attribute in attributes {
            self.has_attribute |= attr::is_ours(attribute);
            self.has_deprecated |= attribute.path().is_ident("deprecated");
            let Meta::List(list) = &attribute.meta else { continue };
            if list.path.is_ident(attr::NAME) {
                if let Some(span) = fragments::ungrouped(attribute.meta.to_token_stream()) {
                    let message = "this version of Rust has dropped the grouping of a `macro_rules!` fragment here, \
                                 which could change the cost; write it in parentheses, as `($n)`";
                    self.errors.at(span, message);
                }
            }
            let is_known = |lints: &TokenStream| lints.to_string() == list.tokens.to_string();
            if (list.path.is_ident("allow") || list.path.is_ident("expect"))
                && !self.allowed_lints.iter().any(is_known)
            {
                self.allowed_lints.push(list.tokens.clone());
            }
        }
        Keys::read(attributes, site, facts, self.errors)
    }
}

/// Gives the keys of each `variant(A | B, ..)` to those variants.
fn hand_out(
    lists: Vec<(Vec<Ident>, TokenStream)>,
    of: &Ident,
    variants: &mut [Case],
    errors: &mut Errors,
) {
    if lists.is_empty() {
        return;
    }
    let names = variants.iter().map(|variant| tokens::text(&variant.name));
    let positions: BTreeMap<String, usize> = names.zip(0..).collect();
    for (names, list) in lists {
        let reported = errors.count();
        for name in names {
            let text = tokens::text(&name);
            if let Some(&position) = positions.get(&text) {
                // An error in the keys is one error, however many variants they are for.
                let is_repeat = errors.count() > reported;
                let mut ignored = Errors::default();
                let errors = if is_repeat { &mut ignored } else { &mut *errors };
                variants[position].keys.read_list(list.clone(), Site::Variant, errors);
                continue;
            }
            let advice = suggest::or_else(
                &text,
                positions.keys(),
                "if it is configured out, use `cfg_attr` here too",
            );
            errors.lose_key(syn::Error::new(
                name.span(),
                format!("`{of}` has no variant `{text}`{advice}"),
            ));
        }
    }
}

impl Case {
    /// Moves each key to where later stages look for it.
    fn settle(&mut self, own_type: &Ident, transparent_enum: Option<Span>, errors: &mut Errors) {
        self.mark_transparent(transparent_enum, errors);
        self.find_recursion(own_type);
        self.lift_extends(errors);
        self.mark_template_properties();
    }

    /// Moves `transparent` from the case, or from its enum, to its one field.
    fn mark_transparent(&mut self, on_type: Option<Span>, errors: &mut Errors) {
        let Some(span) = self.keys.span_of(Key::Transparent).or(on_type) else { return };
        match &mut self.fields[..] {
            fields if fields.iter().any(|field| field.keys.has(Key::Transparent)) => {}
            [only] => only.keys.given.push((Key::Transparent, span)),
            fields => {
                let advice = match fields.len() {
                    0 => "it has none, so give it a class of its own instead".to_string(),
                    count => format!("it has {count}, so mark the one `#[node_info(transparent)]`"),
                };
                errors.missing(
                    &self.name,
                    format!(
                        "`transparent` makes `{}` stand for its one field; {advice}",
                        self.name
                    ),
                );
            }
        }
    }

    fn find_recursion(&mut self, own_name: &Ident) {
        for field in self.fields.iter_mut().filter(|field| field.inner_mark().is_some()) {
            let types::Pointee { ty, is_shared, .. } = types::pointee(&field.ty);
            field.recursion = types::is_itself(ty, own_name).then_some(Recursion { is_shared });
        }
    }

    /// Moves an `extends` that is written on the `parent` field to the case.
    fn lift_extends(&mut self, errors: &mut Errors) {
        for field in &mut self.fields {
            let (Some(span), Some(ty)) =
                (field.keys.span_of(Key::Extends), field.keys.extends.take())
            else {
                continue;
            };
            if !field.keys.has(Key::Parent) {
                errors.at(span, "on a field, `extends` only goes beside `parent`; move it to the struct or variant");
            } else if self.keys.has(Key::Extends) {
                errors.at(span, "`extends` is given twice; remove one");
            } else {
                self.keys.given.push((Key::Extends, span));
                self.keys.extends = Some(ty);
            }
        }
    }

    fn mark_template_properties(&mut self) {
        let Some(template) = &self.keys.template else { return };
        for piece in template.placeholders().filter(|piece| matches!(piece, Piece::Property(_))) {
            if self.can_fill(piece) {
                continue;
            }
            if let Some(field) = self.fields.iter_mut().find(|field| field.name == piece.text()) {
                field.keys.given.push((Key::Property, template.literal.span()));
            }
        }
    }
}
