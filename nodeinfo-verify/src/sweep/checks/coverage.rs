//! Rules for a sweep that sees less than its user thinks.

use nodeinfo::NodeClass;

use super::Scope;
use crate::sweep::report::{Diagnostic, Subject};
use crate::sweep::rule::Rule;
use crate::target::crate_of;

/// One diagnostic for each named crate with no concrete class, or one for the sweep if it names none.
pub(super) fn no_classes(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    for in_crate in scope.crates.iter().map(Some).chain(scope.crates.is_empty().then_some(None)) {
        let mut found = scope
            .classes
            .iter()
            .filter(|class| in_crate.is_none_or(|name| crate_of(class) == name));
        if let Some(count) =
            found.try_fold(0, |count, class| class.is_abstract().then_some(count + 1))
        {
            diagnostics.push(nothing_concrete(in_crate, count));
        }
    }
}

fn nothing_concrete(in_crate: Option<&String>, abstract_classes: usize) -> Diagnostic {
    let place = in_crate.map_or(String::new(), |name| format!(" in `{name}`"));
    let headline = format!("the sweep found no concrete class{place}");
    let causes: &[&str] = match in_crate {
        _ if abstract_classes > 0 => &[
            "it found only abstract classes, which need no costs: sweep the crates with their subclasses too",
        ],
        Some(_) => &[
            "in an integration test, `crate` is the test itself: name the library, as `sweep!(my_ir)`",
            "a dependency that `Cargo.toml` renames needs its library's name, as `sweep!(alias = \"real_name\")`; `[lib] name` may differ from the package's",
            "two versions of `nodeinfo` in one binary have a registry each: see `cargo tree --duplicates`",
            "the types may be `unregistered`, `transparent`, re-exported from another crate, or configured out",
        ],
        None => &[
            "the linker drops a crate that nothing mentions: `sweep!(that_crate)` links it",
            "two versions of `nodeinfo` in one binary have a registry each: see `cargo tree --duplicates`",
        ],
    };
    let diagnostic = Diagnostic::new(Rule::NoClasses, Subject::Crate(in_crate.cloned()), headline);
    causes.iter().fold(diagnostic, |diagnostic, cause| diagnostic.help(*cause))
}

pub(super) fn unswept_classes(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    let Scope { classes, hierarchy, .. } = scope;
    for (holder, name) in hierarchy.unfollowed() {
        let is_named = |class: &NodeClass| class.name() == name && class != holder;
        if !classes
            .iter()
            .copied()
            .chain(hierarchy.classes())
            .chain(hierarchy.wrappers())
            .any(is_named)
        {
            let headline =
                format!("`{holder}` holds the generic type `{name}`, whose costs were not checked");
            diagnostics.push(
                Diagnostic::of(Rule::UnsweptClass, holder, headline)
                    .note("the type's parameters have bounds, so its class cannot name an instantiation")
                    .help(format!("sweep any one instantiation too, as in `Sweep::of([.., {name}::<X>::TYPE])`")),
            );
        }
    }
}

/// The linker for WebAssembly takes only those object files of a library that something refers to
/// (rust-lang/rust#121533), and nothing at run time shows whether it left one out.
pub(super) fn partly_linked_crates(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    let is_at_risk = |name: &&String| cfg!(target_family = "wasm") && **name != scope.own_crate;
    for name in scope.crates.iter().filter(is_at_risk) {
        let headline = format!("on WebAssembly the linker may have dropped classes of `{name}`");
        diagnostics.push(
            Diagnostic::new(Rule::UnsweptClass, Subject::Crate(Some(name.clone())), headline)
                .help("sweep on the host, or name the classes with `Sweep::of`"),
        );
    }
}
