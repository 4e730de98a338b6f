//! Rules for `from`.

use crate::errors::Errors;
use crate::model::{Case, Item};
use crate::parse::keys::Key;

pub fn patterns_have_a_type(item: &Item, case: &Case, errors: &mut Errors) {
    let is_first = || {
        let first = item.cases().iter().find(|variant| variant.keys.pattern.is_some());
        first.is_some_and(|first| std::ptr::eq(first, case))
    };
    let Some(pattern) = &case.keys.pattern else { return };
    if !item.root.keys.has(Key::FromType) && is_first() {
        let fault =
            format!("a pattern needs a type to match; add `from = Type` to `{}`", item.name());
        errors.missing(pattern.written(), fault);
    }
}

pub fn fields_have_bindings(_: &Item, case: &Case, errors: &mut Errors) {
    let Some(pattern) = &case.keys.pattern else { return };
    for name in case.fields.iter().map(crate::model::Field::variable) {
        if pattern.binding(&name).is_none() {
            errors.on(pattern.written(), format!(
                "`{}` takes its field from a binding named `{name}`, and this pattern has none; add it, as in `Call {{ {name}, .. }}` or `{name} @ _`",
                case.name
            ));
        }
    }
}
