//! The annotated type as the later stages see it, still pointing at the user's syntax.

mod edges;
mod quantities;
pub mod read;
pub mod route;
pub mod validate;

use std::{iter, slice};

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Generics, Member, Type};

use self::route::Route;
use crate::parse::given::Keys;
use crate::parse::keys::{Key, Site};
use crate::parse::template::Piece;
use crate::syntax::spelling::Speller;
use crate::syntax::tokens;

pub struct Item {
    pub generics: Generics,
    /// What `Self` stands for.
    pub self_type: TokenStream,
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
    /// Set for an inner field that points to the type that is being declared.
    pub recursion: Option<Recursion>,
    pub nested: Option<Box<Nested>>,
    /// It has no mark, and `data = []` would not let it pass as holding no edges.
    pub is_unchecked: bool,
    /// The user has marked it `input` or `successor`.
    pub is_marked: bool,
}

/// How the edges of a field are reached, where that goes by the syntax of its type.
pub struct Nested {
    /// To its inputs, and to its successors.
    pub routes: [Option<Route>; 2],
    /// To all that it holds, if the type has `handles`.
    pub to_all: Option<Route>,
    /// The user has marked the field, so a leaf may implement `Edges`.
    pub is_marked: bool,
    /// Each type in it that is taken for data, and the one in the list that it is short or long
    /// for.
    pub assumed_data: Vec<(Type, Type)>,
}

pub struct Recursion {
    /// A pointer on the way does not allow writing.
    pub is_shared: bool,
}

impl Item {
    pub fn name(&self) -> &Ident {
        &self.root.name
    }

    pub fn is_enum(&self) -> bool {
        self.variants.is_some()
    }

    pub fn is_part(&self) -> bool {
        self.root.keys.has(Key::Part)
    }

    pub fn has_handles(&self) -> bool {
        self.root.keys.handles.is_some()
    }

    pub fn speller(&self) -> Speller<'_> {
        Speller { generics: &self.generics, self_type: &self.self_type }
    }

    /// Whether `inputs` and `successors` name one type.
    pub fn has_one_handle_type(&self) -> bool {
        self.root.keys.has_one_handle_type(&self.speller())
    }

    /// What a value can be: the struct, or one of the variants.
    pub fn cases(&self) -> &[Case] {
        self.variants.as_deref().unwrap_or(slice::from_ref(&self.root))
    }

    /// The variants, if any, and then the type.
    pub fn variants_and_root(&self) -> impl Iterator<Item = &Case> + Clone {
        self.variants.iter().flatten().chain(iter::once(&self.root))
    }
}

impl Case {
    /// The `parent` or `transparent` field: the node inside this one.
    pub fn inner(&self) -> Option<&Field> {
        self.fields.iter().find(|field| field.inner_mark().is_some())
    }

    /// What a message calls one of its fields: `x`, or in a variant `Add.x`.
    pub fn name_of(&self, field: &Field) -> String {
        match self.site {
            Site::Variant => format!("{}.{}", tokens::text(&self.name), field.name),
            _ => field.name.clone(),
        }
    }

    pub fn parent_field(&self) -> Option<&Field> {
        self.inner().filter(|field| field.keys.has(Key::Parent))
    }

    pub fn is_transparent(&self) -> bool {
        self.inner().is_some() && self.parent_field().is_none()
    }

    /// Whether the case is a variant whose parent is its enum.
    pub fn inherits_from_enum(&self) -> bool {
        self.site == Site::Variant && self.inner().is_none() && !self.keys.has(Key::Extends)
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
}

impl Field {
    /// What expressions, formulas and patterns call it: a tuple's field is `_0`.
    pub fn variable(&self) -> String {
        match self.member {
            Member::Named(_) => self.name.clone(),
            Member::Unnamed(_) => format!("_{}", self.name),
        }
    }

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
