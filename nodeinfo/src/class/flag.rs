//! The bits of a class's flags.

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident = $bit:literal,)*) => {
        $($(#[$doc])* pub const $name: u32 = 1 << $bit;)*
    };
}

flags! {
    /// It has `dynamic_cycles`.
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
}
