//! The annotated type as the later stages see it, still pointing at the user's syntax.

pub mod handles;
mod quantities;
pub mod read;
pub mod route;
pub mod validate;

use std::{iter, slice};

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Generics, Member, Type, Visibility};

use self::handles::Handles;
use self::route::Route;
use crate::parse::keys::{Key, Keys, Site};
use crate::parse::template::Piece;
use crate::syntax::matcher::TypeMatcher;
use crate::syntax::tokens;

pub struct Item {
    pub visibility: Visibility,
    pub generics: Generics,
    /// What `Self` stands for.
    pub self_type: Type,
    /// The struct, or the enum apart from its variants.
    pub root: Case,
    /// `None` for a struct.
    pub variants: Option<Vec<Case>>,
    /// `None` if the type cannot be walked.
    pub handles: Option<Handles>,
    /// The contents of the user's `allow` and `expect` attributes, which must cover our copies of
    /// their types and expressions too.
    pub allowed_lints: Vec<TokenStream>,
    /// The type, a variant or a field is `#[deprecated]`.
    pub has_deprecated: bool,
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
    /// `None` if the walk does not go through the field, or goes to the node inside it.
    pub route: Option<Route>,
    /// The name of the `Role` that an `output` mark gives.
    pub output: Option<&'static str>,
    /// The user has marked it `input`, and not only its type's keys.
    pub is_marked_input: bool,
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
        self.root.keys.is_part()
    }

    /// Whether it is a node that has a transparent field.
    pub fn holds_nodes(&self) -> bool {
        !self.is_part() && self.cases().iter().any(Case::is_transparent)
    }

    pub fn has_regions(&self) -> bool {
        let mut fields = self.cases().iter().flat_map(|case| &case.fields);
        !self.is_part() && fields.any(|field| field.keys.has(Key::Region))
    }

    /// Whether that is the type itself, with its own arguments.
    pub fn is_itself(&self, ty: &Type) -> bool {
        self.matcher().is_identical(ty, &self.self_type)
    }

    /// Calls `visit` on each step of the route of each field.
    pub fn for_each_step<'a>(&'a self, visit: &mut dyn FnMut(&'a Route)) {
        let fields = self.cases().iter().flat_map(|case| &case.fields);
        fields.filter_map(|field| field.route.as_ref()).for_each(|route| route.for_each(visit));
    }

    /// The types in its fields that must be parts or nodes, but for the inner ones.
    pub fn parts(&self) -> impl Iterator<Item = &Type> {
        let fields = self.cases().iter().flat_map(|case| &case.fields);
        fields.flat_map(|field| &field.route).flat_map(Route::parts)
    }

    /// The first name in the expression that is a field's, and is used as a variable would be.
    pub fn field_named_in(&self, expression: &TokenStream) -> Option<Ident> {
        let fields = || self.cases().iter().flat_map(|case| &case.fields);
        let mut found = None;
        tokens::for_each(expression.clone(), &mut |place| {
            let is_variable = !(place.is_called() || place.precedes(":") || place.precedes("!"));
            let is_field = |name: &&Ident| {
                let name = tokens::text(name);
                !name.contains(char::is_uppercase) && fields().any(|field| field.variable() == name)
            };
            found = found.take().or(place
                .free_name()
                .filter(|_| is_variable)
                .filter(is_field)
                .cloned());
        });
        found
    }

    pub fn matcher(&self) -> TypeMatcher<'_> {
        TypeMatcher { name: self.name(), generics: &self.generics, self_type: &self.self_type }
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
        self.fields.iter().filter(|field| field.is_listed())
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

    /// Whether its class lists it, as it must if a walk or a label may name it.
    pub fn is_listed(&self) -> bool {
        self.is_edge()
            || self.keys.has(Key::Property)
            || self.route.as_ref().is_some_and(Route::has_handles)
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
