//! Turns the constants in an attribute into costs and terms, while the user's crate compiles.
//!
//! A `const fn` cannot call a trait's method, so each type that a number may have gets inherent
//! methods on a wrapper. Those for `i64` take `self` and the rest `&self`. Method lookup tries
//! `self` first, so an expression whose literals leave its type open becomes an `i64`.

use core::num::NonZeroU64;
use core::ops::Deref;

use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::term::{Rate, Term};
use crate::cost::units::{Clamped, NodeCycles, NodeSize};
use crate::text::const_text::fail;

/// The value of a constant expression.
#[derive(Debug)]
pub struct Constant<T>(Unfit<T>);

/// A number of a type that has no such method. Method lookup ends here, on a bound that fails.
#[derive(Debug)]
pub struct Unfit<T>(T);

impl<T> Constant<T> {
    /// Wraps the value.
    pub const fn of(value: T) -> Self {
        Self(Unfit(value))
    }
}

impl<T> Deref for Constant<T> {
    type Target = Unfit<T>;

    fn deref(&self) -> &Unfit<T> {
        &self.0
    }
}

// No type has these traits. Each words the error of one method.

/// What `cycles =` takes.
#[diagnostic::on_unimplemented(
    message = "`cycles` cannot be a `{Self}`",
    label = "expected a level, an integer or a `NodeCycles`"
)]
pub trait CyclesConstant: Copy + Into<NodeCycles> {}

/// What `size =` takes.
#[diagnostic::on_unimplemented(
    message = "`size` cannot be a `{Self}`",
    label = "expected a level, an integer or a `NodeSize`"
)]
pub trait SizeConstant: Copy + Into<NodeSize> {}

/// What the key of a dimension takes.
#[diagnostic::on_unimplemented(
    message = "a cost cannot be a `{Self}`",
    label = "expected an integer, `UNKNOWN`, `IGNORED` or a formula"
)]
pub trait CostConstant: Copy + Into<Cost> {}

/// What a formula takes.
#[diagnostic::on_unimplemented(
    message = "a number in a formula cannot be a `{Self}`",
    label = "expected an integer",
    note = "for a fraction write `3 * bytes / 128`, and for a level add `.value()`"
)]
pub trait IntegerConstant: Copy + Into<i128> {}

impl<T> Unfit<T> {
    pub fn constant_as_cycles(&self) -> NodeCycles
    where
        T: CyclesConstant,
    {
        self.0.into()
    }

    pub fn constant_as_size(&self) -> NodeSize
    where
        T: SizeConstant,
    {
        self.0.into()
    }

    pub fn constant_as_cost(&self, _: Dimension) -> Cost
    where
        T: CostConstant,
    {
        self.0.into()
    }

    pub fn constant_as_integer(&self) -> i128
    where
        T: IntegerConstant,
    {
        self.0.into()
    }
}

macro_rules! integers {
    ($($integer:ty $(: $by_reference:tt)?),*) => {$(
        #[allow(clippy::allow_attributes, clippy::cast_lossless, reason = "`From` is not `const`")]
        impl Constant<$integer> {
            /// The number. Any that is too large for this type is too large for a cost as well.
            #[allow(clippy::cast_possible_wrap, clippy::cast_sign_loss, clippy::unnecessary_cast)]
            pub const fn constant_as_integer($($by_reference)? self) -> i128 {
                let value = self.0.0;
                if value > 0 && value as u128 > u64::MAX as u128 { 1 << 64 } else { value as i128 }
            }

            /// The number as cycles.
            #[track_caller]
            pub const fn constant_as_cycles($($by_reference)? self) -> NodeCycles {
                NodeCycles(Clamped::of(base(Dimension::CYCLES, self.constant_as_integer())))
            }

            /// The number as a size.
            #[track_caller]
            pub const fn constant_as_size($($by_reference)? self) -> NodeSize {
                NodeSize(Clamped::of(base(Dimension::SIZE, self.constant_as_integer())))
            }

            /// The number as a cost in that dimension.
            #[track_caller]
            pub const fn constant_as_cost($($by_reference)? self, dimension: Dimension) -> Cost {
                base(dimension, self.constant_as_integer())
            }
        }
    )*};
}

integers!(i64, u8: &, u16: &, u32: &, u64: &, u128: &, usize: &, i8: &, i16: &, i32: &, i128: &, isize: &);

impl Constant<NodeCycles> {
    /// The cycles.
    pub const fn constant_as_cycles(&self) -> NodeCycles {
        self.0.0
    }
}

impl Constant<NodeSize> {
    /// The size.
    pub const fn constant_as_size(&self) -> NodeSize {
        self.0.0
    }
}

impl Constant<Cost> {
    /// The cost, if that dimension can hold it.
    #[track_caller]
    pub const fn constant_as_cost(&self, dimension: Dimension) -> Cost {
        if let Some(number) = self.0.0.number() {
            base(dimension, number as i128);
        }
        self.0.0
    }
}

/// The number, if the dimension can hold its sign and a cost its size.
#[track_caller]
const fn checked(dimension: Dimension, number: i128) -> i64 {
    if number < 0 && !dimension.is_signed() {
        let advice = match dimension.built_in() {
            Some(_) => "write a number of 0 or more",
            None => "for bonuses, declare it with `.signed()`",
        };
        fail(&["this number is negative, and `", dimension.name(), "` is not signed; ", advice]);
    }
    match Cost::from_wide(number).number() {
        Some(number) => number,
        None => fail(&[
            "this number is too large for `",
            dimension.name(),
            "`: it must fit in an `i64`",
        ]),
    }
}

/// The dimension that a key names.
#[track_caller]
pub const fn key(dimension: Dimension) -> Dimension {
    if dimension.built_in().is_some() {
        let name = dimension.name();
        fail(&["`", name, "` is built in, and has a key of its own: write `", name, " = ..`"]);
    }
    dimension
}

/// A flat cost, or the base of a formula.
#[track_caller]
pub const fn base(dimension: Dimension, number: i128) -> Cost {
    let number = checked(dimension, number);
    if dimension.built_in().is_some() && number > Clamped::MAX as i64 {
        fail(&["`", dimension.name(), "` must be from 0 to its `MAX`, which is 2^30 - 1"]);
    }
    Cost::new(number)
}

/// One term of a formula.
#[track_caller]
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is checked")]
pub const fn term(
    dimension: Dimension,
    numerator: i128,
    quantity: &'static str,
    denominator: i128,
) -> Term<'static> {
    match NonZeroU64::new(denominator as u64) {
        Some(divisor) if divisor.get() as i128 == denominator => {
            Term { quantity, rate: Rate::new(checked(dimension, numerator), divisor) }
        }
        _ => fail(&["`", quantity, "` must be divided by a number from 1 to `u64::MAX`"]),
    }
}
