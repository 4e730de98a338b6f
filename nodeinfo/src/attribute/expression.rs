//! Turns the values of users' expressions into costs, quantities and usage types.

use crate::class::field::InputTypes;
use crate::cost::amount::Cost;
use crate::cost::term::Count;
use crate::cost::total::Total;
use crate::cost::units::{NodeCycles, NodeSize};

/// Converts the values of dynamic keys.
#[derive(Debug)]
pub struct Dynamic;

impl Dynamic {
    /// The value as a cost in that unit.
    #[inline]
    pub fn cost<Unit>(value: impl DynamicCost<Unit>) -> Count {
        value.to_dynamic_cost()
    }

    /// The value as a quantity.
    #[inline]
    pub fn count(value: impl Quantity) -> Count {
        value.to_count().into()
    }

    /// Runs an expression that may leave early. Where `?` leaves it, it has no value.
    #[inline(always)]
    pub fn run(expression: impl FnOnce() -> Option<Count>) -> Count {
        expression().unwrap_or(Count::Missing)
    }

    /// The value as usage types.
    #[inline]
    pub fn usages(value: impl DynamicUsages) -> InputTypes {
        value.into_usages()
    }

    /// The usage types of an enum and of its variant together.
    pub fn both(first: InputTypes, second: InputTypes) -> InputTypes {
        first.union(second)
    }
}

/// What a dynamic cost in that unit may give.
#[diagnostic::on_unimplemented(
    message = "this dynamic cost gives `{Self}`",
    label = "expected `{Unit}` or an integer",
    note = "a dynamic cost gives `{Unit}`, an integer of any type, a `Cost` or a `Total`, or an `Option` of or a reference to one"
)]
pub trait DynamicCost<Unit> {
    /// The cost.
    fn to_dynamic_cost(&self) -> Count;
}

/// What a quantity may be.
#[diagnostic::on_unimplemented(
    message = "a quantity cannot be a `{Self}`",
    label = "expected an integer",
    note = "a quantity is an integer of any type, a `bool`, a `Cost` or a `Total`, or an `Option` of or a reference to one",
    note = "for any other field, say how to count it, as in `quantity(args = args.len())`"
)]
pub trait Quantity {
    /// The count, unless it is negative, too large or not known.
    fn to_count(&self) -> Option<u64>;
}

macro_rules! dynamic_costs {
    ($(<$($parameter:ident $(: $bound:path)?),*> $unit:ty, $ty:ty: |$value:ident| $cost:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($parameter $(: $bound)?),*> DynamicCost<$unit> for $ty {
            #[inline]
            fn to_dynamic_cost(&self) -> Count {
                let $value = self;
                $cost
            }
        }
    )*};
}

macro_rules! quantities {
    ($(<$($parameter:ident)?> $ty:ty: |$value:ident| $count:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($parameter: Quantity)?> Quantity for $ty {
            #[inline]
            fn to_count(&self) -> Option<u64> {
                let $value = self;
                $count
            }
        }
    )*};
}

macro_rules! integers {
    ($($integer:ty),*) => {
        dynamic_costs! {$(
            <Unit> Unit, $integer: |value| match u64::try_from(*value) {
                Ok(value) => Count::Of(value),
                Err(_) if *value > 0 => Count::Of(u64::MAX),
                Err(_) => Count::Unknown,
            };
        )*}

        quantities! {$(<> $integer: |value| u64::try_from(*value).ok();)*}
    };
}

// rustc quotes these two where one unit is given for the other, so they come from no macro.

#[diagnostic::do_not_recommend]
impl DynamicCost<NodeCycles> for NodeCycles {
    #[inline]
    fn to_dynamic_cost(&self) -> Count {
        Count::of_cost(self.0.cost())
    }
}

#[diagnostic::do_not_recommend]
impl DynamicCost<NodeSize> for NodeSize {
    #[inline]
    fn to_dynamic_cost(&self) -> Count {
        Count::of_cost(self.0.cost())
    }
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

dynamic_costs! {
    <Unit> Unit, Cost: |cost| Count::of_cost(*cost);
    <Unit> Unit, Total<u64>: |total| of_total(total.known().map(i128::from));
    <Unit> Unit, Total<i64>: |total| of_total(total.known().map(i128::from));
    <Unit> Unit, Total<f64>: |total| of_total(total.known().filter(|sum| *sum >= 0.0).map(round));
    <Unit, T: DynamicCost<Unit>> Unit, Option<T>: |value| value.as_ref().map_or(Count::Missing, T::to_dynamic_cost);
    <Unit, T: DynamicCost<Unit>> Unit, &T: |value| T::to_dynamic_cost(value);
}

quantities! {
    <> bool: |value| Some(u64::from(*value));
    <> Cost: |cost| cost.known()?.to_count();
    <> Total<i64>: |total| total.known()?.to_count();
    <> Total<u64>: |total| total.known();
    <> Total<f64>: |total| total.charge().ok();
    <T> Option<T>: |value| value.as_ref()?.to_count();
    <T> &T: |value| T::to_count(value);
    <T> &mut T: |value| T::to_count(value);
}

#[inline]
fn of_total(known: Option<i128>) -> Count {
    known.map_or(Count::Unknown, |sum| DynamicCost::<Cost>::to_dynamic_cost(&sum))
}

#[expect(clippy::cast_possible_truncation, reason = "it saturates")]
fn round(sum: f64) -> i128 {
    (sum + 0.5) as i128
}

/// What `dynamic_usage_types` may give.
#[diagnostic::on_unimplemented(
    message = "`dynamic_usage_types` gives `{Self}`",
    label = "expected input types",
    note = "give an `InputType`, an `Option` or array of them, or `InputTypes`"
)]
pub trait DynamicUsages: Sized {
    /// The types.
    fn into_usages(self) -> InputTypes;
}

#[diagnostic::do_not_recommend]
impl<T: Into<InputTypes>> DynamicUsages for T {
    #[inline]
    fn into_usages(self) -> InputTypes {
        self.into()
    }
}
