//! What the macro writes down about one class, before inheritance.

use super::NodeClass;
use super::accounts::Accounts;
use super::held::Holding;
use super::inheritance::Ancestry;
use super::input_type::InputType;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::term::Term;
use crate::cost::units::{NodeCycles, NodeSize};

/// What every class has. The macro sets what differs from [`Declaration::EMPTY`].
///
/// Anything rarer is a [`Fact`], so that only the classes which have it pay for it.
#[derive(Debug)]
#[expect(missing_docs, reason = "a field with no comment holds the key or getter of its name")]
pub struct Declaration {
    pub path: &'static str,
    /// The name is the end of the path.
    pub name_length: u32,
    /// Any of those in `flag`.
    pub flags: u32,
    /// What the parent hands down.
    pub ancestry: &'static Ancestry,
    pub fields: &'static [FieldDeclaration],
    pub cycles: NodeCycles,
    pub size: NodeSize,
    /// Never set, so that clippy does not call `..EMPTY` needless in the user's crate.
    pub rest: (),
}

impl Declaration {
    /// A class with no keys.
    pub const EMPTY: Self = Self {
        path: "",
        name_length: 0,
        flags: 0,
        ancestry: &Ancestry::OF_NO_PARENT,
        fields: &[],
        cycles: NodeCycles::CYCLES_UNSET,
        size: NodeSize::SIZE_UNSET,
        rest: (),
    };
}

/// The bits of [`Declaration::flags`].
pub mod flag {
    macro_rules! flags {
        ($($(#[$doc:meta])* $name:ident = $bit:literal,)*) => {
            $($(#[$doc])* pub const $name: u32 = 1 << $bit;)*
        };
    }

    flags! {
        /// It has `dynamic_cycles`. The first four bits are in the order in which a packed cost has
        /// them.
        DYNAMIC_CYCLES = 0,
        /// Its `cycles` is a formula.
        FORMULA_CYCLES = 1,
        /// It has `dynamic_size`.
        DYNAMIC_SIZE = 2,
        /// Its `size` is a formula.
        FORMULA_SIZE = 3,
        /// It has `abstract`, or is an enum.
        ABSTRACT = 4,
        /// It, or its enum, has `strict`.
        STRICT = 5,
        /// It has `unregistered`.
        UNREGISTERED = 6,
        /// The macro has reported a mistake, so further checks would only echo it.
        BROKEN = 7,
        /// Its parent is named by `extends`, so its nodes hold no value of it.
        EXTENDS = 8,
        /// It is an enum.
        ENUM = 9,
        /// It is an enum that has variants, all of them transparent.
        ONLY_WRAPS = 10,
        /// It stands in for a transparent struct or variant, and no node has it.
        TRANSPARENT = 11,
        /// It has `dynamic_usage_types`.
        DYNAMIC_USAGES = 12,
        /// It has `dimensions = [..]`.
        LISTS_DIMENSIONS = 13,
        /// It has a key that names a dimension, so its costs cannot be checked without its facts.
        NAMES_DIMENSIONS = 14,
        /// It is an enum, and some variant has a cost in a dimension of the user's.
        VARIANTS_NAME_DIMENSIONS = 15,
        /// It is a variant whose `from` matches anything.
        CATCH_ALL = 16,
        /// It is a variant whose enum uses `variant(..)`.
        KEYS_ON_ENUM = 17,
        /// It has a quantity that is read from its nodes.
        GIVES_QUANTITIES = 18,
        /// It has a transparent field, or a variant with one.
        HOLDS_NODES = 19,
        /// It is a variant whose parent is not its enum.
        LEAVES_ITS_ENUM = 20,
        /// It is a variant, and so no class's parent.
        VARIANT = 21,
        /// It stands in for a part.
        PART = 22,
    }
}

/// Something that only some classes declare.
#[derive(Debug)]
pub enum Fact {
    /// A base and terms. Cycles and size are here only if they have terms.
    Cost(Dimension, Cost, &'static [Term<'static>]),
    /// Why the cost in that dimension is what it is.
    Rationale(Dimension, &'static str),
    /// `dimensions = [..]`.
    Dimensions(&'static [Dimension]),
    /// The names of the quantities, wherever they come from.
    Quantities(&'static [&'static str]),
    /// The classes of an enum's variants, but for the transparent ones.
    Variants(&'static [&'static NodeClass]),
    /// The enum of a variant that has another parent, where that enum may list dimensions.
    VariantOf(&'static NodeClass),
    /// Lists the transparent fields. A slice of their classes could be a cycle of constants.
    Holdings(fn() -> &'static [Holding]),
    /// `short_name = ".."`.
    ShortName(&'static str),
    /// `name_template = ".."`, and the same parsed.
    NameTemplate(&'static str, &'static [Piece]),
    /// `allowed_usage_types = [..]`.
    Usages(&'static [InputType]),
    /// The type after `context =`, without its modules and lifetimes.
    Context(&'static str),
    /// A dynamic cost or computed quantity: its key, and the text of its expression.
    Expression(&'static str, &'static str),
    /// A field that may hide edges: its name, and its type as written.
    UncheckedField(&'static str, &'static str),
    /// The quantities that are only declared, and get their values from elsewhere.
    QuantitiesFromElsewhere(&'static [&'static str]),
    /// The types that the walk passes over with no `skip`, as they are written, one to a line.
    PassedOver(&'static str),
    /// How a type with `data` accounts for its fields. They could be a cycle of constants.
    Accounts(fn() -> &'static Accounts),
}

impl Fact {
    /// The dimension, if this is a cost.
    pub(crate) const fn priced_dimension(&self) -> Option<Dimension> {
        if let Self::Cost(dimension, ..) = self { Some(*dimension) } else { None }
    }
}

/// The value for the first of the class's facts that fits the pattern. It works in a `const fn`.
macro_rules! find_fact {
    ($class:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {{
        let mut facts = $class.__facts;
        loop {
            match facts {
                [] => break None,
                [$pattern, ..] $(if $guard)? => break Some($value),
                [_, rest @ ..] => facts = rest,
            }
        }
    }};
}

pub(crate) use find_fact;

/// An edge or a property: its name, its input type, whether it is a successor, and whether a
/// property. A tuple is less for rustc to check than a struct.
pub type FieldDeclaration = (&'static str, Option<InputType>, bool, bool);

/// A part of a name template.
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    /// Text that stands for itself.
    Text(&'static str),
    /// `{i#name}`.
    Input(&'static str),
    /// `{p#name}`.
    Property(&'static str),
}
