//! Turns the values of users' expressions into costs, usage types and properties.

use core::fmt::{self, Debug, Display};
use core::ops::Deref;

use crate::class::NodeClass;
use crate::class::field::Field;
use crate::class::input_type::InputTypes;
use crate::cost::estimate::Cost;
use crate::cost::units::{NodeCycles, NodeSize};
use crate::node::PropertyVisitor;

/// Converts the values of dynamic keys.
#[derive(Debug)]
pub struct Dynamic;

impl Dynamic {
    /// The value as a cost in that unit.
    #[inline]
    pub fn cost<Unit>(value: impl DynamicCost<Unit>) -> Cost {
        value.into_cost()
    }

    /// The value as usage types.
    #[inline]
    pub fn usages(value: impl DynamicUsages) -> InputTypes {
        value.into_usages()
    }

    /// The usage types of an enum and of its variant together.
    pub fn both(first: InputTypes, second: InputTypes) -> InputTypes {
        first.iter().chain(second.iter()).collect()
    }
}

/// What a dynamic cost in that unit may give.
#[diagnostic::on_unimplemented(
    message = "this dynamic cost gives `{Self}`",
    label = "expected `{Unit}` or an integer",
    note = "a dynamic cost gives `{Unit}`, an integer of any type, or a reference to either"
)]
pub trait DynamicCost<Unit>: Copy {
    /// The cost.
    fn into_cost(self) -> Cost;
}

#[diagnostic::do_not_recommend]
impl DynamicCost<NodeCycles> for NodeCycles {
    #[inline]
    fn into_cost(self) -> Cost {
        self.0
    }
}

#[diagnostic::do_not_recommend]
impl DynamicCost<NodeSize> for NodeSize {
    #[inline]
    fn into_cost(self) -> Cost {
        self.0
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<Unit> DynamicCost<Unit> for $integer {
            #[inline]
            fn into_cost(self) -> Cost {
                match u32::try_from(self) {
                    Ok(value) => Cost::exact(value),
                    Err(_) if self > 0 => Cost::exact(Cost::MAX),
                    Err(_) => Cost::UNKNOWN,
                }
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

#[diagnostic::do_not_recommend]
impl<Unit, T: DynamicCost<Unit>> DynamicCost<Unit> for &T {
    #[inline]
    fn into_cost(self) -> Cost {
        T::into_cost(*self)
    }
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

/// A property's value.
///
/// Method lookup finds this type's `__show` if the value is `Display`, else follows `Deref` to the
/// one that asks for `Debug`.
#[derive(Debug)]
pub struct Property<'a, T: ?Sized>(DebugProperty<'a, T>);

/// A property's value, displayed through `Debug`.
#[derive(Debug)]
pub struct DebugProperty<'a, T: ?Sized> {
    field: Field,
    value: &'a T,
}

impl<'a, T: ?Sized> Property<'a, T> {
    /// The value of the class's field at that index.
    pub fn new(class: &'static NodeClass, index: usize, value: &'a T) -> Self {
        Self(DebugProperty { field: Field::new(class, index), value })
    }
}

impl<T: Display + ?Sized> Property<'_, T> {
    /// Hands the value to the visitor.
    pub fn __show(&self, visit: &mut PropertyVisitor<'_>) {
        visit(self.field, &self.value);
    }
}

impl<'a, T: ?Sized> Deref for Property<'a, T> {
    type Target = DebugProperty<'a, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: ?Sized> DebugProperty<'_, T> {
    /// Hands the value to the visitor.
    pub fn __show(&self, visit: &mut PropertyVisitor<'_>)
    where
        T: Printable,
    {
        visit(self.field, self);
    }
}

impl<T: Printable + ?Sized> Display for DebugProperty<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.print(f)
    }
}

/// `Debug`, with an error that speaks of properties.
#[diagnostic::on_unimplemented(
    message = "a property of type `{Self}` cannot be shown in labels",
    label = "neither `Display` nor `Debug`",
    note = "implement either for `{Self}`; a type parameter needs one of them among its bounds"
)]
pub trait Printable {
    /// Writes the value.
    fn print(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

#[diagnostic::do_not_recommend]
impl<T: Debug + ?Sized> Printable for T {
    fn print(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fmt(f)
    }
}
