//! The annotated type as the later stages see it, still pointing at the user's syntax.

use std::{iter, mem, slice};

use proc_macro2::{Ident, Span, TokenStream};
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Fields, Generics, Member, Meta, Type};

use crate::attr::{self, Keys};
use crate::errors::Errors;
use crate::keys::{Key, Site};
use crate::template::Piece;
use crate::{suggest, tokens, types};

pub struct Item {
    pub generics: Generics,
    /// The struct, or the enum apart from its variants.
    pub root: Case,
    /// `None` for a struct.
    pub variants: Option<Vec<Case>>,
    /// The contents of the user's `allow` and `expect` attributes, which must cover our copies of
    /// their types and expressions too.
    pub allowed_lints: Vec<TokenStream>,
}

/// What has keys and fields, and a class unless it is transparent: a struct, an enum or a variant.
pub struct Case {
    pub name: Ident,
    pub site: Site,
    pub keys: Keys,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub member: Member,
    /// Without `r#`. A tuple field's is its index.
    pub name: String,
    pub ty: Type,
    /// With the marks that keys on the type imply.
    pub keys: Keys,
}

impl Item {
    pub fn read(input: DeriveInput, errors: &mut Errors) -> Self {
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
                let fault = "a union cannot be a node, since nothing says which field it holds; use an enum";
                reader.errors.lose_key(syn::Error::new_spanned(data.union_token, fault));
                (reader.case(ident, Site::Struct, &attrs, Fields::Unit), None)
            }
        };
        let Reader { errors, allowed_lints, has_attribute } = reader;
        if !has_attribute {
            errors.missing(
                &root.name,
                "`#[derive(NodeInfo)]` needs a `#[node_info(..)]` below it; a bare `#[node_info]` inherits everything",
            );
        }
        let handles = Handles::of(&root);
        let is_all_transparent = root.keys.span_of(Key::Transparent);
        if let Some(variants) = &mut variants {
            hand_out(mem::take(&mut root.keys.variants), &root.name, variants, errors);
        }
        for case in variants.as_deref_mut().unwrap_or(slice::from_mut(&mut root)) {
            case.mark_transparent(is_all_transparent, errors);
            case.lift_extends(errors);
            case.fields.iter_mut().for_each(|field| handles.mark(field, errors));
            case.mark_template_properties();
        }
        Self { generics, root, variants, allowed_lints }
    }

    pub fn name(&self) -> &Ident {
        &self.root.name
    }

    pub fn is_enum(&self) -> bool {
        self.variants.is_some()
    }

    /// What a value can be: the struct, or one of the variants.
    pub fn cases(&self) -> &[Case] {
        self.variants.as_deref().unwrap_or(slice::from_ref(&self.root))
    }

    /// The variants, if any, and then the type.
    pub fn variants_and_root(&self) -> impl Iterator<Item = &Case> + Clone {
        self.variants.iter().flatten().chain(iter::once(&self.root))
    }

    /// The pointer to itself that the field is, if it is one.
    pub fn recursion<'a>(&self, field: &'a Field) -> Option<types::Pointee<'a>> {
        Some(types::pointee(&field.ty)).filter(|pointee| types::is_itself(pointee.ty, self.name()))
    }
}

impl Case {
    /// The `parent` or `transparent` field: the node inside this one.
    pub fn inner(&self) -> Option<&Field> {
        self.fields.iter().find(|field| field.inner_mark().is_some())
    }

    pub fn parent_field(&self) -> Option<&Field> {
        self.inner().filter(|field| field.keys.has(Key::Parent))
    }

    pub fn is_transparent(&self) -> bool {
        self.inner().is_some() && self.parent_field().is_none()
    }

    /// The type whose class is the parent, where the case names one.
    pub fn parent_type(&self) -> Option<&Type> {
        self.keys.extends.as_deref().or(self.parent_field().map(|field| &field.ty))
    }

    /// The fields that the class lists, in its order. Its computed properties follow them.
    pub fn listed_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_edge() || field.keys.has(Key::Property))
    }

    /// The names of the case's own that a placeholder of that kind could have.
    pub fn names_for(&self, piece: &Piece) -> Vec<String> {
        let key = if matches!(piece, Piece::Input(_)) { Key::Input } else { Key::Property };
        let stored =
            self.fields.iter().filter(|field| field.keys.has(key)).map(|field| field.name.clone());
        let computed = self.keys.properties.iter().filter(|_| key == Key::Property);
        stored.chain(computed.map(|(name, _)| tokens::text(name))).collect()
    }

    pub fn can_fill(&self, piece: &Piece) -> bool {
        self.names_for(piece).iter().any(|name| name == piece.text())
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

impl Field {
    pub fn is_edge(&self) -> bool {
        self.keys.has(Key::Input) || self.keys.has(Key::Successor)
    }

    /// The field's `parent` or `transparent` key.
    pub fn inner_mark(&self) -> Option<(Key, Span)> {
        self.keys
            .given
            .iter()
            .copied()
            .find(|(key, _)| matches!(key, Key::Parent | Key::Transparent))
    }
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
            Field { member, name, ty: field.ty, keys: self.keys(&field.attrs, Site::Field) }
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
    let positions: std::collections::BTreeMap<String, usize> = names.zip(0..).collect();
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
    self_name: Ident,
}

impl Handles {
    fn of(root: &Case) -> Self {
        let marks = [Key::Input, Key::Successor].into_iter();
        let marks = marks.filter_map(|key| Some((key, root.keys.handle(key)?.clone())));
        Self { marks: marks.collect(), self_name: root.name.clone() }
    }

    fn mark(&self, field: &mut Field, errors: &mut Errors) {
        if field.is_edge() || field.inner_mark().is_some() || field.keys.has(Key::Skip) {
            return;
        }
        let mut mentioned = self
            .marks
            .iter()
            .filter(|(_, handle)| types::mentions(&field.ty, handle, &self.self_name));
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
