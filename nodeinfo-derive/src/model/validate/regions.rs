//! Rules for the fields that hold nested nodes.

use crate::errors::Errors;
use crate::model::handles::Handles;
use crate::model::route::Route;
use crate::model::{Case, Field, Item};
use crate::parse::keys::Key;
use crate::syntax::types;

pub fn region_holds_nodes(_: &Item, case: &Case, errors: &mut Errors) {
    for field in &case.fields {
        let Some(span) = field.keys.span_of(Key::Region) else { continue };
        let has_no_node = |route: &Route| !route.any(&|step| matches!(step, Route::Part(_)));
        let other =
            [Key::Parent, Key::Transparent, Key::Skip].into_iter().find(|it| field.keys.has(*it));
        if let Some(other) = other {
            errors.at(span, format!("a `{other}` field cannot be a region; remove one of the two"));
        } else if field.route.as_ref().is_some_and(has_no_node) {
            let fault =
                "this field is marked `region`, but holds only handles or data; remove the mark";
            errors.at(span, fault);
        }
    }
}

/// A body that is not marked would cost nothing in a sum.
pub fn bodies_are_marked(item: &Item, case: &Case, errors: &mut Errors) {
    let needs_costs = item.root.keys.dimensions.as_ref().is_none_or(|all| !all.is_empty());
    for field in case.fields.iter().filter(|field| needs_costs && is_unmarked_body(item, field)) {
        let fault = format!(
            "this field holds another `{}`, which a sum of costs would leave out; mark it `region` to count it, \
             `input` if it is an operand, or `skip`",
            item.name()
        );
        errors.missing(&field.ty, fault);
    }
}

fn is_unmarked_body(item: &Item, field: &Field) -> bool {
    let (speller, own) = (item.speller(), types::named(item.name()));
    let mut handles = item.handles.iter().flat_map(Handles::all);
    field.inner_mark().is_none()
        && !field.keys.has(Key::Region)
        && !field.keys.has(Key::Skip)
        && types::spelt_in(&field.ty).any(|ty| types::is_itself(ty, item.name()))
        && !handles.any(|it| speller.mentions(it, &own) && speller.mentions(&field.ty, it))
}
