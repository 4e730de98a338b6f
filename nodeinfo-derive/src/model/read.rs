//! Builds the `Item`: reads the keys, and moves those on a type down to the variants and fields that
//! they are about.

use std::collections::BTreeMap;
use std::{mem, slice};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Fields, Member, Meta, Type};

use crate::errors::Errors;
use crate::model::{Case, Field, Item, Recursion};
use crate::parse::attr::{self, Keys};
use crate::parse::keys::{Key, Site};
use crate::parse::suggest;
use crate::parse::template::Piece;
use crate::syntax::tokens;
use crate::syntax::types;

pub fn item(input: DeriveInput, errors: &mut Errors) -> Item {
    let mut reader = Reader { errors, allowed_lints: Vec::new(), has_attribute: false };
    let DeriveInput { attrs, ident, generics, data, .. } = input;
    let (mut root, mut variants) = match data {
        Data::Struct(data) => (reader.case(ident, Site::Struct, &attrs, data.fields), None),
        Data::Enum(data) => {
            let root = reader.case(ident, Site::Enum, &attrs, Fields::Unit);
            let variants = data.variants.into_iter().map(|variant| {
                reader.case(variant.ident, Site::Variant, &variant.attrs, variant.fields)
            });
            (root, Some(variants.collect::<Vec<Case>>()))
        }
        Data::Union(data) => {
            let fault =
                "a union cannot be a node, since nothing says which field it holds; use an enum";
            reader.errors.lose_key(syn::Error::new_spanned(data.union_token, fault));
            (reader.case(ident, Site::Struct, &attrs, Fields::Unit), None)
        }
    };
    let Reader { errors, mut allowed_lints, has_attribute } = reader;
    // Inside a deprecated type its own name raises no warning, but in our copies of its fields it would.
    if attrs.iter().any(|attribute| attribute.path().is_ident("deprecated")) {
        let own_type = Type::Verbatim(root.name.to_token_stream());
        let mut fields = variants.iter().flatten().chain([&root]).flat_map(|case| &case.fields);
        if fields.any(|field| types::mentions(&field.ty, &own_type, &TokenStream::new())) {
            allowed_lints.push(quote!(deprecated));
        }
    }
    if !has_attribute {
        errors.missing(
                &root.name,
                "`#[derive(NodeInfo)]` needs a `#[node_info(..)]` below it; a bare `#[node_info]` inherits everything",
            );
    }
    let (name, self_type) = (root.name.clone(), types::self_type(&root.name, &generics));
    let handles = Handles::of(&root, &self_type);
    let transparent_key = root.keys.span_of(Key::Transparent);
    if let Some(variants) = &mut variants {
        hand_out(mem::take(&mut root.keys.variants), &root.name, variants, errors);
    }
    for case in variants.as_deref_mut().unwrap_or(slice::from_mut(&mut root)) {
        case.mark_transparent(transparent_key, errors);
        case.find_recursion(&name);
        case.lift_extends(errors);
        case.fields.iter_mut().for_each(|field| handles.mark(field, errors));
        case.mark_template_properties();
    }
    Item { generics, self_type, root, variants, allowed_lints }
}

struct Reader<'a> {
    errors: &'a mut Errors,
    allowed_lints: Vec<TokenStream>,
    has_attribute: bool,
}

impl Reader<'_> {
    fn case(&mut self, name: Ident, site: Site, attributes: &[Attribute], fields: Fields) -> Case {
        let keys = self.keys(attributes, site);
        let fields = fields.into_iter().enumerate().map(|(index, field)| {
            let (name, member) = match field.ident {
                Some(name) => (tokens::text(&name), Member::Named(name)),
                None => (
                    index.to_string(),
                    Member::Unnamed(syn::Index { span: field.ty.span(), ..index.into() }),
                ),
            };
            let keys = self.keys(&field.attrs, Site::Field);
            Field { member, name, ty: field.ty, keys, recursion: None }
        });
        Case { name, site, keys, fields: fields.collect() }
    }

    fn keys(&mut self, attributes: &[Attribute], site: Site) -> Keys {
        for attribute in attributes {
            if attr::is_ours(attribute) {
                self.has_attribute = true;
            } else if let Meta::List(list) = &attribute.meta
                && (list.path.is_ident("allow") || list.path.is_ident("expect"))
                && !self
                    .allowed_lints
                    .iter()
                    .any(|lints| lints.to_string() == list.tokens.to_string())
            {
                self.allowed_lints.push(list.tokens.clone());
            }
        }
        Keys::read(attributes, site, self.errors)
    }
}

/// Gives the keys of each `variant(Name, ..)` to that variant.
fn hand_out(
    lists: Vec<(Ident, TokenStream)>,
    of: &Ident,
    variants: &mut [Case],
    errors: &mut Errors,
) {
    if lists.is_empty() {
        return;
    }
    let names = variants.iter().map(|variant| tokens::text(&variant.name));
    let positions: BTreeMap<String, usize> = names.zip(0..).collect();
    for (name, list) in lists {
        let text = tokens::text(&name);
        if let Some(&position) = positions.get(&text) {
            variants[position].keys.read_list(list, Site::Variant, errors);
        } else {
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

/// The types of `inputs =` and `successors =`, which make edges of unmarked fields.
struct Handles {
    marks: Vec<(Key, Type)>,
    self_type: TokenStream,
}

impl Handles {
    fn of(root: &Case, self_type: &TokenStream) -> Self {
        let marks = [Key::Input, Key::Successor].into_iter();
        let marks = marks.filter_map(|key| Some((key, root.keys.handle(key)?.clone())));
        Self { marks: marks.collect(), self_type: self_type.clone() }
    }

    fn mark(&self, field: &mut Field, errors: &mut Errors) {
        if field.is_edge() || field.inner_mark().is_some() || field.keys.has(Key::Skip) {
            return;
        }
        let mut mentioned = self
            .marks
            .iter()
            .filter(|(_, handle)| types::mentions(&field.ty, handle, &self.self_type));
        match (mentioned.next(), mentioned.next()) {
            (None, _) => {}
            (Some((key, _)), None) => field.keys.given.push((*key, field.ty.span())),
            (Some(_), Some(_)) => {
                let fault = "this field's type mentions the handles of both `inputs` and `successors`; mark it \
                             `input`, `successor` or both (with `each` for a collection to iterate), or `skip`";
                errors.lose_key(syn::Error::new_spanned(&field.ty, fault));
            }
        }
    }
}

impl Case {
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
            let types::Pointee { ty, is_shared } = types::pointee(&field.ty);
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
            if !self.can_fill(piece)
                && let Some(field) = self.fields.iter_mut().find(|field| field.name == piece.text())
            {
                field.keys.given.push((Key::Property, template.literal.span()));
            }
        }
    }
}
