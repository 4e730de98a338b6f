//! A class's edges and properties, and the types that an input may have.

use core::fmt;

use super::NodeClass;
use super::declaration::{FieldDeclaration, Piece};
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
            .flat_map(|class| (0..class.own_fields.len()).map(|index| Field::new(class, index)))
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
            while field.index < class.own_fields.len() {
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
        self.declaration().1.input_type
    }

    /// Whether the field is a control-flow edge.
    pub const fn is_successor(self) -> bool {
        self.declaration().1.is_successor
    }

    /// Whether labels show the field.
    pub const fn is_property(self) -> bool {
        self.declaration().1.is_property
    }

    #[inline]
    const fn declaration(self) -> &'static FieldDeclaration {
        &self.class.own_fields[self.index]
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({}.{})", self.class, self.name())
    }
}

/// What an input edge takes from the node that it points to.
///
/// [`verify_edges`](crate::verify_edges) reports an input whose target does not
/// [allow](crate::NodeInfo::allows_usage) its type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum InputType {
    /// The value that the target computes.
    #[default]
    Value,
    /// The state of memory after the target.
    Memory,
    /// The target's truth, as a test.
    Condition,
    /// A snapshot of the program's state, to deoptimize to.
    State,
    /// The target's check having passed.
    Guard,
    /// A place in the control flow that this node must not rise above.
    Anchor,
    /// A structural tie, such as a phi's to its merge.
    Association,
    /// A target that is a further part of this node, such as a call's arguments.
    Extension,
    /// Anything: the verifiers only check that the target exists.
    Unchecked,
}

impl InputType {
    const ALL: [Self; 9] = [
        Self::Value,
        Self::Memory,
        Self::Condition,
        Self::State,
        Self::Guard,
        Self::Anchor,
        Self::Association,
        Self::Extension,
        Self::Unchecked,
    ];
}

impl fmt::Display for InputType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A set of [`InputType`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct InputTypes(u32);

impl InputTypes {
    /// The set with nothing in it.
    pub const EMPTY: Self = Self(0);

    /// Whether `ty` is in the set.
    #[inline]
    pub const fn contains(self, ty: InputType) -> bool {
        self.0 & (1 << ty as u32) != 0
    }

    /// Whether the set has nothing in it.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The types in the set, in the order in which [`InputType`] lists them.
    pub fn iter(self) -> impl Iterator<Item = InputType> + Clone {
        InputType::ALL.into_iter().filter(move |ty| self.contains(*ty))
    }

    pub(crate) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) const fn with(mut self, mut types: &[InputType]) -> Self {
        while let [ty, rest @ ..] = types {
            self.0 |= 1 << *ty as u32;
            types = rest;
        }
        self
    }
}

impl fmt::Debug for InputTypes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl FromIterator<InputType> for InputTypes {
    fn from_iter<I: IntoIterator<Item = InputType>>(types: I) -> Self {
        types.into_iter().fold(Self::EMPTY, |set, ty| set.with(&[ty]))
    }
}

impl From<InputType> for InputTypes {
    fn from(ty: InputType) -> Self {
        Self::EMPTY.with(&[ty])
    }
}

impl From<Option<InputType>> for InputTypes {
    fn from(ty: Option<InputType>) -> Self {
        Self::EMPTY.with(ty.as_slice())
    }
}

impl<const N: usize> From<[InputType; N]> for InputTypes {
    fn from(types: [InputType; N]) -> Self {
        Self::EMPTY.with(&types)
    }
}

impl From<&[InputType]> for InputTypes {
    fn from(types: &[InputType]) -> Self {
        Self::EMPTY.with(types)
    }
}

/// `dynamic_usage_types` sees each field by reference.
impl<T: Copy + Into<InputTypes>> From<&T> for InputTypes {
    fn from(types: &T) -> Self {
        (*types).into()
    }
}
