//! Turns the constants in an attribute into costs and terms, while the user's crate compiles.
//!
//! A `const fn` cannot call a trait's method, so each type that a figure may have gets inherent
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
pub struct Figure<T>(Unfit<T>);

/// A figure of a type that has no such method. Method lookup ends here, on a bound that fails.
#[derive(Debug)]
pub struct Unfit<T>(T);

impl<T> Figure<T> {
    /// Wraps the value.
    pub const fn of(value: T) -> Self {
        Self(Unfit(value))
    }
}

impl<T> Deref for Figure<T> {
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
pub trait CyclesFigure: Copy + Into<NodeCycles> {}

/// What `size =` takes.
#[diagnostic::on_unimplemented(
    message = "`size` cannot be a `{Self}`",
    label = "expected a level, an integer or a `NodeSize`"
)]
pub trait SizeFigure: Copy + Into<NodeSize> {}

/// What the key of a dimension takes.
#[diagnostic::on_unimplemented(
    message = "a cost cannot be a `{Self}`",
    label = "expected an integer, `UNKNOWN`, `IGNORED` or a formula"
)]
pub trait CostFigure: Copy + Into<Cost> {}

/// What a formula takes.
#[diagnostic::on_unimplemented(
    message = "a figure in a formula cannot be a `{Self}`",
    label = "expected an integer",
    note = "for a fraction write `3 * bytes / 128`, and for a level add `.value()`"
)]
pub trait WholeFigure: Copy + Into<i128> {}

impl<T> Unfit<T> {
    pub fn figure_as_cycles(&self) -> NodeCycles
    where
        T: CyclesFigure,
    {
        self.0.into()
    }

    pub fn figure_as_size(&self) -> NodeSize
    where
        T: SizeFigure,
    {
        self.0.into()
    }

    pub fn figure_as_cost(&self, _: Dimension) -> Cost
    where
        T: CostFigure,
    {
        self.0.into()
    }

    pub fn figure_as_integer(&self) -> i128
    where
        T: WholeFigure,
    {
        self.0.into()
    }
}

macro_rules! integers {
    ($($integer:ty $(: $by_reference:tt)?),*) => {$(
        #[allow(clippy::allow_attributes, clippy::cast_lossless, reason = "`From` is not `const`")]
        impl Figure<$integer> {
            /// The number. Any that is too large for this type is too large for a cost as well.
            #[allow(clippy::cast_possible_wrap, clippy::cast_sign_loss, clippy::unnecessary_cast)]
            pub const fn figure_as_integer($($by_reference)? self) -> i128 {
                let value = self.0.0;
                if value > 0 && value as u128 > u64::MAX as u128 { 1 << 64 } else { value as i128 }
            }

            /// The number as cycles.
            #[track_caller]
            pub const fn figure_as_cycles($($by_reference)? self) -> NodeCycles {
                NodeCycles(Clamped::of(base(Dimension::CYCLES, self.figure_as_integer())))
            }

            /// The number as a size.
            #[track_caller]
            pub const fn figure_as_size($($by_reference)? self) -> NodeSize {
                NodeSize(Clamped::of(base(Dimension::SIZE, self.figure_as_integer())))
            }

            /// The number as a cost in that dimension.
            #[track_caller]
            pub const fn figure_as_cost($($by_reference)? self, dimension: Dimension) -> Cost {
                base(dimension, self.figure_as_integer())
            }
        }
    )*};
}

integers!(i64, u8: &, u16: &, u32: &, u64: &, u128: &, usize: &, i8: &, i16: &, i32: &, i128: &, isize: &);

impl Figure<NodeCycles> {
    /// The cycles.
    pub const fn figure_as_cycles(&self) -> NodeCycles {
        self.0.0
    }
}

impl Figure<NodeSize> {
    /// The size.
    pub const fn figure_as_size(&self) -> NodeSize {
        self.0.0
    }
}

impl Figure<Cost> {
    /// The cost, if that dimension can hold it.
    #[track_caller]
    pub const fn figure_as_cost(&self, dimension: Dimension) -> Cost {
        if let Some(number) = self.0.0.number() {
            base(dimension, number as i128);
        }
        self.0.0
    }
}

/// The figure, if the dimension can hold its sign and a cost its size.
#[track_caller]
const fn checked(dimension: Dimension, figure: i128) -> i64 {
    if figure < 0 && !dimension.is_signed() {
        let advice = match dimension.built_in() {
            Some(_) => "write a figure of 0 or more",
            None => "for bonuses, declare it with `.signed()`",
        };
        fail(&["this figure is negative, and `", dimension.name(), "` is not signed; ", advice]);
    }
    match Cost::from_wide(figure).number() {
        Some(figure) => figure,
        None => fail(&[
            "this figure is too large for `",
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
pub const fn base(dimension: Dimension, figure: i128) -> Cost {
    let figure = checked(dimension, figure);
    if dimension.built_in().is_some() && figure > Clamped::MAX as i64 {
        fail(&["`", dimension.name(), "` must be from 0 to its `MAX`, which is 2^30 - 1"]);
    }
    Cost::new(figure)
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
