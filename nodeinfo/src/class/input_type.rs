//! The ways in which one node can use another.

use core::fmt;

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
