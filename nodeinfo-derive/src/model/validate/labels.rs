//! Rules for properties and name templates.

use crate::errors::Errors;
use crate::model::{Case, Item};
use crate::parse::keys::Key;
use crate::parse::suggest;
use crate::parse::template::Piece;
use crate::syntax::tokens;

pub fn properties_have_distinct_names(_: &Item, case: &Case, errors: &mut Errors) {
    let stored = case.fields.iter().filter(|field| field.keys.has(Key::Property));
    let mut names: Vec<String> = stored.map(|field| field.name.clone()).collect();
    for (name, _) in &case.keys.properties {
        let text = tokens::text(name);
        if names.contains(&text) {
            errors.on(name, format!("`{}` already has a property `{text}`; rename one", case.name));
        }
        names.push(text);
    }
}

/// Where there are ancestors to look in, the runtime crate checks this instead.
pub fn placeholders_name_something(item: &Item, case: &Case, errors: &mut Errors) {
    let Some(template) = &case.keys.template else { return };
    if case.is_transparent() || case.parent_type().or(item.root.parent_type()).is_some() {
        return;
    }
    for piece in
        template.placeholders().filter(|piece| !case.can_fill(piece) && !item.root.can_fill(piece))
    {
        let name = piece.text();
        let (kind, otherwise) = match piece {
            Piece::Input(_) => ("input", "mark that field `#[node_info(input)]`".to_string()),
            _ => (
                "field or property",
                format!("add one, or compute it with `property({name} = ..)`"),
            ),
        };
        let mut candidates = case.names_for(piece);
        if let Piece::Property(_) = piece {
            candidates.extend(case.fields.iter().map(|field| field.name.clone()));
        }
        let advice = suggest::or_else(name, candidates, &otherwise);
        errors
            .missing(&template.literal, format!("`{}` has no {kind} `{name}`{advice}", case.name));
    }
}
