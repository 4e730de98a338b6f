//! Checked arithmetic for the expressions in quantities and dynamic costs.
//!
//! The macro cannot tell an integer from a `Duration`, so it hands each operation to method lookup.
//! [`Checked::__apply`] takes the operation by value, so it is found first, and only integers have
//! it. For any other types lookup goes on to [`Plain::__apply`], which is their own operator.

#![expect(missing_debug_implementations, reason = "they hold users' values")]

use core::borrow::Borrow;
use core::ops;

/// Applies each operator in turn, from the left. If one fails, the expression that this is in gives
/// an overflow.
#[doc(hidden)]
#[macro_export]
macro_rules! __checked {
    ($first:expr; $($operator:ident $next:expr),+) => {{
        use $crate::__private::{Checked as _, Plain as _};
        let __value = $first;
        $(
            let __operator = $crate::__private::operator::$operator;
            let $crate::__private::Some(__value) =
                $crate::__private::Operation::new(__operator, __value, $next).__apply()
            else {
                return $crate::__private::Some($crate::__private::Count::Overflow);
            };
        )+
        __value
    }};
    // An assignment evaluates its right side first.
    ($place:expr => $operator:ident $right:expr) => {{
        let __right = $right;
        $crate::__checked!(&mut $place; $operator __right)
    }};
}

/// An operator and its operands, which are there until it is applied.
pub struct Operation<Operator, Left, Right>(Option<(Operator, Left, Right)>);

impl<Operator, Left, Right> Operation<Operator, Left, Right> {
    /// The operation `left operator right`.
    #[inline(always)]
    pub fn new(operator: Operator, left: Left, right: Right) -> Self {
        Self(Some((operator, left, right)))
    }
}

/// An operation on integers.
pub trait Checked<Output> {
    /// The result, unless it overflows or divides by 0.
    fn __apply(self) -> Option<Output>;
}

/// An operation on anything else.
pub trait Plain<Output> {
    /// The result.
    fn __apply(self) -> Option<Output>;
}

/// An integer of type `T`, or a reference to one, as a key sees a field.
pub trait Integer<T> {
    /// The integer.
    fn value(self) -> T;
}

/// The right operand of a shift, which may be an integer of any type.
pub trait Places {
    /// The integer, unless it is negative or huge.
    fn value(self) -> Option<u32>;
}

/// The checked operators, which the standard library has on each type and in no trait.
pub trait Arithmetic: Copy {
    fn add(self, other: Self) -> Option<Self>;
    fn sub(self, other: Self) -> Option<Self>;
    fn mul(self, other: Self) -> Option<Self>;
    fn div(self, other: Self) -> Option<Self>;
    fn rem(self, other: Self) -> Option<Self>;
    /// Unlike `checked_shl`, this fails if a bit is lost.
    fn shl(self, places: Option<u32>) -> Option<Self>;
}

macro_rules! integers {
    (@operand $ty:ty: $integer:ty) => {
        impl Integer<$integer> for $ty {
            #[inline(always)]
            fn value(self) -> $integer {
                *Borrow::<$integer>::borrow(&self)
            }
        }

        impl Places for $ty {
            #[inline(always)]
            fn value(self) -> Option<u32> {
                <Self as Integer<$integer>>::value(self).try_into().ok()
            }
        }
    };
    (@forward $($method:ident $checked:ident)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Option<Self> {
            self.$checked(other)
        }
    )*};
    ($($integer:ty)*) => {$(
        integers!(@operand $integer: $integer);
        integers!(@operand &$integer: $integer);

        impl Arithmetic for $integer {
            integers!(@forward add checked_add sub checked_sub mul checked_mul div checked_div rem checked_rem);

            #[inline(always)]
            fn shl(self, places: Option<u32>) -> Option<Self> {
                let places = places?;
                self.checked_shl(places).filter(|shifted| shifted >> places == self)
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! operators {
    ($($name:ident $method:ident $assign:ident $assign_method:ident: $right:path;)*) => {
        /// A type for each operator, under the name of its trait.
        pub mod operator {
            $(pub struct $name; pub struct $assign;)*
        }

        $(
            impl<T: Arithmetic, Left: Integer<T>, Right: $right> Checked<T>
                for Operation<operator::$name, Left, Right>
            {
                #[inline(always)]
                fn __apply(self) -> Option<T> {
                    let (_, left, right) = self.0?;
                    left.value().$method(right.value())
                }
            }

            impl<T: Arithmetic, Right: $right> Checked<()>
                for Operation<operator::$assign, &mut T, Right>
            {
                #[inline(always)]
                fn __apply(self) -> Option<()> {
                    let (_, place, right) = self.0?;
                    *place = place.$method(right.value())?;
                    Some(())
                }
            }

            impl<Output, Left: ops::$name<Right, Output = Output>, Right> Plain<Output>
                for &mut Operation<operator::$name, Left, Right>
            {
                #[inline(always)]
                fn __apply(self) -> Option<Output> {
                    let (_, left, right) = self.0.take()?;
                    Some(ops::$name::$method(left, right))
                }
            }

            impl<Left: ops::$assign<Right>, Right> Plain<()>
                for &mut Operation<operator::$assign, &mut Left, Right>
            {
                #[inline(always)]
                fn __apply(self) -> Option<()> {
                    let (_, place, right) = self.0.take()?;
                    ops::$assign::$assign_method(place, right);
                    Some(())
                }
            }
        )*
    };
}

operators! {
    Add add AddAssign add_assign: Integer<T>;
    Sub sub SubAssign sub_assign: Integer<T>;
    Mul mul MulAssign mul_assign: Integer<T>;
    Div div DivAssign div_assign: Integer<T>;
    Rem rem RemAssign rem_assign: Integer<T>;
    Shl shl ShlAssign shl_assign: Places;
}
