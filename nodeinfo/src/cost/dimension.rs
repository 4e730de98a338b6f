//! `Dimension`: a kind of cost.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use crate::text::const_text::{self, fail};

/// A kind of cost: cycles, size, or one of your own, such as gas.
///
/// Declare one as a constant. Its name is then a key of [`#[node_info]`](macro@crate::node_info).
///
/// ```
/// use nodeinfo::Dimension;
/// use nodeinfo::prelude::*;
///
/// const GAS: Dimension = Dimension::new("gas");
///
/// #[node_info(dimensions = [GAS], GAS = 3)]
/// struct Add;
///
/// assert_eq!(Add.estimated_in(GAS).charge(), Ok(3));
/// ```
///
/// Dimensions compare, sort and hash by name.
#[derive(Clone, Copy)]
pub struct Dimension {
    name: &'static str,
    /// The sign in the lowest bit, and above it the name as a number, so that most comparisons take
    /// one instruction.
    key: u64,
}

const SIGNED: u64 = 1;

/// Marks a name too long to fit in the key, which is then only a hash of it.
const LONG_NAME: u64 = 1 << 63;
const LONGEST_EXACT_NAME: usize = 11;

impl Dimension {
    /// Latency, as [`NodeCycles`](crate::NodeCycles).
    pub const CYCLES: Self = Self::named("cycles");
    /// Code size, as [`NodeSize`](crate::NodeSize).
    pub const SIZE: Self = Self::named("size");

    /// The dimension of that name, whose costs are never negative.
    ///
    /// # Panics
    ///
    /// Unless the name matches `[a-z][a-z0-9_]*`, or if it is `cycles` or `size`. In a `const` that
    /// is a compile error.
    #[must_use]
    #[track_caller]
    pub const fn new(name: &'static str) -> Self {
        let dimension = Self::named(name);
        if dimension.built_in().is_some() {
            let advice =
                "` is built in: use `Dimension::CYCLES` or `Dimension::SIZE`, or another name";
            fail(&["the dimension `", name, advice]);
        }
        dimension
    }

    /// The same dimension, with costs that may be negative, as an inliner's bonuses are.
    ///
    /// # Panics
    ///
    /// For cycles and size.
    #[must_use]
    #[track_caller]
    pub const fn signed(self) -> Self {
        assert!(self.built_in().is_none(), "cycles and size cannot be signed");
        Self { key: self.key | SIGNED, ..self }
    }

    /// The name, as tables and sheets show it.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Whether its costs may be negative.
    #[inline]
    pub const fn is_signed(self) -> bool {
        self.key & SIGNED != 0
    }

    #[track_caller]
    const fn named(name: &'static str) -> Self {
        let (mut rest, mut number) = (name.as_bytes(), 0_u64);
        let mut is_valid = matches!(rest, [b'a'..=b'z', ..]);
        while let [letter, tail @ ..] = rest {
            let digit = match letter {
                b'a'..=b'z' => *letter - b'a' + 1,
                b'0'..=b'9' => *letter - b'0' + 27,
                b'_' => 37,
                _ => 0,
            };
            is_valid &= digit != 0;
            number = number.wrapping_mul(39).wrapping_add(digit as u64);
            rest = tail;
        }
        if !is_valid {
            let rule = "` cannot name a dimension: start with a lower-case letter, and use only \
                        lower-case letters, digits and `_`";
            fail(&["`", name, rule]);
        }
        let long_name = if name.len() > LONGEST_EXACT_NAME { LONG_NAME } else { 0 };
        Self { name, key: number << 1 | long_name }
    }

    /// `==`, for `const fn`s.
    #[inline]
    pub(crate) const fn is(self, other: Self) -> bool {
        self.key | SIGNED == other.key | SIGNED
            && (self.key & LONG_NAME == 0 || const_text::equal(self.name, other.name))
    }

    #[inline]
    pub(crate) const fn built_in(self) -> Option<BuiltIn> {
        if self.key == Self::CYCLES.key {
            Some(BuiltIn::Cycles)
        } else if self.key == Self::SIZE.key {
            Some(BuiltIn::Size)
        } else {
            None
        }
    }
}

impl PartialEq for Dimension {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.is(*other)
    }
}

impl Eq for Dimension {}

impl Ord for Dimension {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name.cmp(other.name)
    }
}

impl PartialOrd for Dimension {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Dimension {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// Prints the name.
impl fmt::Display for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dimension({}{})", self.name, if self.is_signed() { ", signed" } else { "" })
    }
}

/// One of the two dimensions that have a unit of their own. It indexes each pair of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltIn {
    /// Latency.
    Cycles,
    /// Code size.
    Size,
}

impl BuiltIn {
    #[inline]
    pub(crate) const fn dimension(self) -> Dimension {
        match self {
            Self::Cycles => Dimension::CYCLES,
            Self::Size => Dimension::SIZE,
        }
    }

    /// The name of the quantity that is its dynamic cost, which no quantity of the user's can have.
    #[inline]
    pub(crate) const fn dynamic_quantity(self) -> &'static str {
        match self {
            Self::Cycles => "~cycles",
            Self::Size => "~size",
        }
    }

    #[inline(always)]
    pub(crate) fn is_dynamic_quantity(name: &str) -> bool {
        name.as_bytes().first() == Some(&b'~')
    }

    /// What the names of its levels start with.
    pub(crate) const fn prefix(self) -> &'static str {
        match self {
            Self::Cycles => "CYCLES_",
            Self::Size => "SIZE_",
        }
    }
}
