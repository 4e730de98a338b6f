//! The bits of a class's flags.

use crate::cost::dimension::BuiltIn;

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident = $bit:literal,)*) => {
        $($(#[$doc])* pub const $name: u32 = 1 << $bit;)*
    };
}

flags! {
    /// It has `dynamic_cycles`.
    DYNAMIC_CYCLES = 0,
    /// It has `dynamic_size`.
    DYNAMIC_SIZE = 1,
    /// Its `cycles` or its `size` is a formula.
    BUILT_IN_FORMULA = 2,
    /// It has `abstract`, or is an enum.
    ABSTRACT = 3,
    /// It, or its enum, has `strict`.
    STRICT = 4,
    /// It has `unregistered`.
    UNREGISTERED = 5,
    /// The macro has reported an error, so further checks would only echo it.
    BROKEN = 6,
    /// Its parent is named by `extends`, so its nodes hold no value of it.
    EXTENDS = 7,
    /// It is an enum.
    ENUM = 8,
    /// It is an enum that has variants, all of them transparent.
    ONLY_WRAPS = 9,
    /// It stands in for a transparent struct or variant, and no node has it.
    TRANSPARENT = 10,
    /// It has `dynamic_usage_types`.
    DYNAMIC_USAGES = 11,
    /// It has `dimensions = [..]`.
    LISTS_DIMENSIONS = 12,
    /// It has a key that names a dimension of the user's, or must have its enum's dimensions.
    NAMES_DIMENSIONS = 13,
    /// It is a variant whose `from` matches anything.
    CATCH_ALL = 14,
    /// It is a variant whose enum uses `variant(..)`.
    KEYS_ON_ENUM = 15,
    /// It has a quantity that is read from its nodes.
    GIVES_QUANTITIES = 16,
    /// It has a transparent field, or a variant with one.
    HOLDS_NODES = 17,
    /// It is a variant whose parent is not its enum.
    LEAVES_ITS_ENUM = 18,
    /// It is a variant, and so no class's parent.
    VARIANT = 19,
    /// It declares cycles, in any way.
    HAS_CYCLES = 20,
    /// It declares a size, in any way.
    HAS_SIZE = 21,
    /// It has no parent, and has `allowed_usage_types` or `dynamic_usage_types`.
    ROOT_NAMES_USAGES = 22,
}

/// The flag for a dynamic cost in that dimension.
#[inline(always)]
pub(super) const fn dynamic(which: BuiltIn) -> u32 {
    match which {
        BuiltIn::Cycles => DYNAMIC_CYCLES,
        BuiltIn::Size => DYNAMIC_SIZE,
    }
}

/// The flag for any cost in that dimension.
#[inline(always)]
pub(super) const fn declares(which: BuiltIn) -> u32 {
    match which {
        BuiltIn::Cycles => HAS_CYCLES,
        BuiltIn::Size => HAS_SIZE,
    }
}
