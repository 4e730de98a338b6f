//! The rule for facts.

use crate::errors::Errors;
use crate::model::{Case, Item};
use crate::parse::keys::Site;
use crate::syntax::print;

pub fn each_variant_has_a_value(item: &Item, case: &Case, errors: &mut Errors) {
    if case.site != Site::Variant || case.is_transparent() {
        return;
    }
    let needed = item.root.keys.facts.iter().filter(|fact| fact.default.is_none());
    let missing = needed.filter(|fact| case.keys.value_of(fact).is_none());
    let names: Vec<String> = missing.map(|fact| print::text(&fact.name)).collect();
    if !names.is_empty() {
        let fault = format!(
            "`{}::{}` does not say its `{}`; add `#[node_info({} = ..)]`",
            item.name(),
            case.name,
            names.join("` or its `"),
            names.join(" = .., ")
        );
        errors.missing(&case.name, fault);
    }
}
