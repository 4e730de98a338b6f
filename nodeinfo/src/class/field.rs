//! A class's edges and properties.

use core::fmt;

use super::NodeClass;
use super::detail::{FieldDeclaration, Piece};
use crate::class::input_type::InputType;
use crate::text::const_text;

/// An edge or a property of a class.
///
/// It is a class and an index, so a visitor that ignores it pays nothing for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Field {
    class: &'static NodeClass,
    index: usize,
}

impl NodeClass {
    /// The edges and properties, inherited ones first.
    pub fn fields(&self) -> impl Iterator<Item = Field> + Clone + use<> {
        let chain = self.chain();
        let root_first = (0..=self.depth()).rev().filter_map(move |up| chain.clone().nth(up));
        root_first
            .flat_map(|class| (0..class.0.fields.len()).map(|index| Field::new(class, index)))
            // A field may be listed only for the walk to name, or in case its handle is a part.
            .filter(|field| {
                field.input_type().is_some() || field.is_successor() || field.is_property()
            })
    }
}

impl Field {
    #[inline]
    pub(crate) const fn new(class: &'static NodeClass, index: usize) -> Self {
        Self { class, index }
    }

    /// The field that a template's placeholder names: the nearest, from `class` up.
    pub(crate) const fn named_by(piece: Piece, class: &'static NodeClass) -> Option<Self> {
        let mut next = Some(class);
        while let Some(class) = next {
            let mut field = Self::new(class, 0);
            while field.index < class.0.fields.len() {
                let (name, has_role) = match piece {
                    Piece::Input(name) => (name, field.input_type().is_some()),
                    Piece::Property(name) => (name, field.is_property()),
                    Piece::Text(_) => return None,
                };
                if has_role && const_text::equal(field.name(), name) {
                    return Some(field);
                }
                field.index += 1;
            }
            next = class.parent();
        }
        None
    }

    /// The name, without `r#`. A tuple field's name is its index.
    #[inline]
    pub const fn name(self) -> &'static str {
        self.declaration().0
    }

    /// The type of an input, or `None` if the field is no input.
    #[inline]
    pub const fn input_type(self) -> Option<InputType> {
        self.declaration().1
    }

    /// Whether the field is a control-flow edge.
    pub const fn is_successor(self) -> bool {
        self.declaration().2
    }

    /// Whether labels show the field.
    pub const fn is_property(self) -> bool {
        self.declaration().3
    }

    #[inline]
    const fn declaration(self) -> &'static FieldDeclaration {
        &self.class.0.fields[self.index]
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({}.{})", self.class, self.name())
    }
}
