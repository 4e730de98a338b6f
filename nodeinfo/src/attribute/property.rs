//! Shows a property through `Display` if it has it, and otherwise through `Debug`.

use core::fmt::{self, Debug, Display};
use core::ops::Deref;

use crate::class::NodeClass;
use crate::class::field::Field;
use crate::node::layer::PropertyVisitor;

/// A property's value.
///
/// Method lookup finds this type's `show_in_label` if the value is `Display`, else follows `Deref`
/// to the one that asks for `Debug`.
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
    pub fn show_in_label(&self, visit: &mut PropertyVisitor<'_>) {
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
    pub fn show_in_label(&self, visit: &mut PropertyVisitor<'_>)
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
