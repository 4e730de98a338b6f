//! One thing that a sweep found, worded as rustc would word it.

use std::fmt::{self, Formatter};

use nodeinfo::__private::{Cost, Metric};
use nodeinfo::NodeClass;

use crate::sweep::rule::{Rule, Severity};
use crate::text::attribute;

/// One breach of a [`Rule`]. It prints the class, its place in the source, and what to add.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Finding {
    pub(crate) severity: Severity,
    pub(crate) problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Problem {
    /// In the crate of that name, or in the whole sweep.
    NoClasses {
        in_crate: Option<String>,
        abstract_classes: usize,
    },
    /// Under the model of that name, if any.
    Cost {
        class: &'static NodeClass,
        metric: Metric,
        model: Option<String>,
        fault: CostFault,
    },
    Custom {
        class: &'static NodeClass,
        rule: &'static str,
        message: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CostFault {
    Missing,
    Unexplained,
    UnusedEntry,
    /// The cost that the root gives.
    FromRoot(Cost),
}

impl Finding {
    /// The rule that was breached.
    pub fn rule(&self) -> Rule {
        self.problem.rule()
    }

    /// Whether it fails the sweep.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The class at fault. [`Rule::NoClasses`] has none.
    pub fn class(&self) -> Option<&'static NodeClass> {
        match self.problem {
            Problem::NoClasses { .. } => None,
            Problem::Cost { class, .. } | Problem::Custom { class, .. } => Some(class),
        }
    }
}

impl Problem {
    pub(crate) fn rule(&self) -> Rule {
        match self {
            Self::NoClasses { .. } => Rule::NoClasses,
            Self::Custom { rule, .. } => Rule::Custom(rule),
            Self::Cost { fault, metric, .. } => match (fault, metric) {
                (CostFault::Missing, Metric::Cycles) => Rule::MissingCycles,
                (CostFault::Missing, Metric::Size) => Rule::MissingSize,
                (CostFault::Unexplained, _) => Rule::MissingRationale,
                (CostFault::UnusedEntry, _) => Rule::UnusedOverride,
                (CostFault::FromRoot(_), _) => Rule::InheritedFromRoot,
            },
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: ", self.severity, self.rule())?;
        match &self.problem {
            Problem::NoClasses { in_crate, abstract_classes } => {
                no_classes(f, in_crate.as_deref(), *abstract_classes)
            }
            Problem::Cost { class, metric, model, fault } => {
                cost_fault(f, class, *metric, model.as_deref(), *fault)
            }
            Problem::Custom { class, message, .. } => {
                write!(f, "`{class}`: {}", message.trim_end().replace('\n', "\n     "))?;
                place(f, class)
            }
        }
    }
}

fn cost_fault(
    f: &mut Formatter<'_>,
    class: &NodeClass,
    metric: Metric,
    model: Option<&str>,
    fault: CostFault,
) -> fmt::Result {
    let (key, prefix) = (metric.key(), metric.prefix());
    let on_target = model.map_or(String::new(), |name| format!(" on `{name}`"));
    let root = class.ancestors().last().unwrap_or(class);
    let (headline, help) = match fault {
        CostFault::Missing => {
            let or_above = if class.parent().is_some() { " or to an ancestor" } else { "" };
            let or_model =
                model.map_or(String::new(), |_| format!(", or `with_{key}(..)` to the model"));
            let example = attribute(metric, Cost::exact(1));
            (
                format!("`{class}` has no {key}{on_target}"),
                format!("add `{example}`, with the right level, to it{or_above}{or_model}"),
            )
        }
        CostFault::Unexplained => (
            format!("`{class}` declares `{prefix}UNKNOWN` and does not say why"),
            format!(
                "add `{key}_rationale = \"..\"` beside it, or work the cost out with `dynamic_{key}`"
            ),
        ),
        CostFault::UnusedEntry => (
            format!("the entry for the {key} of `{class}`{on_target} reaches no concrete class"),
            format!(
                "an entry reaches only subclasses that declare no {key}: remove it, or give them entries"
            ),
        ),
        CostFault::FromRoot(cost) => (
            format!(
                "`{class}` takes its {key}{on_target} from the root, `{root}`, as any new class would"
            ),
            format!("add `{}` to it, if that is its cost", attribute(metric, cost)),
        ),
    };
    f.write_str(&headline)?;
    place(f, class)?;
    if matches!(fault, CostFault::Missing | CostFault::FromRoot(_)) {
        write!(f, "\n   = note: walked {class}")?;
        class.ancestors().try_for_each(|ancestor| write!(f, " -> {ancestor}"))?;
    }
    write!(f, "\n   = help: {help}")
}

fn place(f: &mut Formatter<'_>, class: &NodeClass) -> fmt::Result {
    write!(f, "\n  --> {}\n   = class: {}", class.location(), class.path())
}

fn no_classes(
    f: &mut Formatter<'_>,
    in_crate: Option<&str>,
    abstract_classes: usize,
) -> fmt::Result {
    match in_crate {
        Some(name) => write!(f, "the sweep found no concrete class in `{name}`")?,
        None => f.write_str("the sweep found no concrete class")?,
    }
    let causes: &[&str] = match in_crate {
        _ if abstract_classes > 0 => &[
            "it found only abstract classes, which need no costs: sweep the crates with their subclasses too",
        ],
        Some(_) => &[
            "in an integration test, `crate` is the test itself: name the library, as `sweep!(my_ir)`",
            "a dependency that `Cargo.toml` renames needs its real name, as `sweep!(alias = \"real_name\")`",
            "two versions of `nodeinfo` in one binary have a registry each: see `cargo tree --duplicates`",
            "the types may be `unregistered`, `transparent`, re-exported from another crate, or configured out",
        ],
        None => &[
            "the linker drops a crate that nothing mentions: `sweep!(that_crate)` links it",
            "two versions of `nodeinfo` in one binary have a registry each: see `cargo tree --duplicates`",
        ],
    };
    causes.iter().try_for_each(|cause| write!(f, "\n   = help: {cause}"))
}
