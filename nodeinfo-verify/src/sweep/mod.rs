//! Choosing the classes, the targets and the rules to check.

mod checks;
pub(crate) mod finding;
pub(crate) mod one_class;
pub(crate) mod report;
pub(crate) mod rule;

use std::collections::BTreeMap;

use nodeinfo::{CostModel, NodeClass, registry};

use crate::classes::{crate_of, first_segment, with_variants};
use crate::sweep::finding::{Finding, Problem};
use crate::sweep::report::Report;
use crate::sweep::rule::{Rule, Severity};

/// A [`Sweep`] over the classes of those crates, which it links in.
///
/// | Write | For |
/// |---|---|
/// | `sweep!(my_ir, my_backend)` | dependencies, or from `tests/` the package's own library |
/// | `sweep!(crate)` | the crate that this is written in |
/// | `sweep!(alias = "real_name")` | a dependency that `Cargo.toml` renames |
///
/// A named crate with no concrete class fails the sweep.
///
/// ```standalone_crate
/// # #[nodeinfo::node_info(cycles = 1, size = 1)] struct Add;
/// nodeinfo_verify::sweep!(crate).run().assert_ok();
/// ```
#[macro_export]
macro_rules! sweep {
    (@link crate) => {
        ::core::module_path!()
    };
    (@link $name:ident) => {
        $crate::sweep!(@link $name = ::core::stringify!($name))
    };
    (@link $alias:ident = $name:expr) => {{
        extern crate $alias as _;
        $name
    }};
    ($($name:ident $(= $real_name:literal)?),+ $(,)?) => {
        $crate::Sweep::__of_crates(&[$($crate::sweep!(@link $name $(= $real_name)?)),+])
    };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "name the crates to sweep: `sweep!(crate)`, `sweep!(my_ir, my_backend)` or `sweep!(alias = \"real_name\")`"
        )
    };
}

/// A check of many classes against the [`Rule`]s. Start one with [`sweep!`] or [`Sweep::of`].
///
/// ```
/// use nodeinfo::CostModel;
/// use nodeinfo::prelude::*;
/// use nodeinfo_verify::{Rule, Sweep};
///
/// #[node_info(size = SIZE_1)]
/// struct DivNode;
///
/// let aarch64 = CostModel::new("aarch64").with_cycles(DivNode::TYPE, CYCLES_16);
/// Sweep::of([DivNode::TYPE])
///     .model(&aarch64)
///     .deny(Rule::MissingRationale)
///     .rule("suffix", |class| {
///         if class.name().ends_with("Node") { Ok(()) } else { Err("should end in `Node`".into()) }
///     })
///     .run()
///     .assert_ok();
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "a sweep checks nothing until `run` is called"]
pub struct Sweep {
    classes: Vec<&'static NodeClass>,
    crates: Vec<String>,
    models: Vec<CostModel>,
    severities: BTreeMap<Rule, Option<Severity>>,
    custom_problems: Vec<Problem>,
}

impl Sweep {
    /// A sweep of those classes. An enum brings its variants.
    pub fn of(classes: impl IntoIterator<Item = &'static NodeClass>) -> Self {
        Self::new(with_variants(classes), Vec::new())
    }

    /// Each path starts with a crate's or package's name.
    #[doc(hidden)]
    pub fn __of_crates(paths: &[&str]) -> Self {
        let mut crates: Vec<String> =
            paths.iter().map(|path| first_segment(path).replace('-', "_")).collect();
        crates.sort_unstable();
        crates.dedup();
        let is_named = |class: &&NodeClass| crates.iter().any(|name| name == crate_of(class));
        let mut classes: Vec<&'static NodeClass> =
            registry::__unsorted().filter(is_named).collect();
        classes.sort_unstable();
        Self::new(classes, crates)
    }

    fn new(classes: Vec<&'static NodeClass>, crates: Vec<String>) -> Self {
        Self {
            classes,
            crates,
            models: Vec::new(),
            severities: BTreeMap::new(),
            custom_problems: Vec::new(),
        }
    }

    /// Checks under that target's costs instead of the declared ones alone. Given several times,
    /// each model is checked on its own.
    pub fn model(mut self, model: &CostModel) -> Self {
        self.models.push(model.clone());
        self
    }

    /// Makes the rule an error.
    pub fn deny(self, rule: Rule) -> Self {
        self.set(rule, Some(Severity::Error))
    }

    /// Makes the rule a warning.
    pub fn warn(self, rule: Rule) -> Self {
        self.set(rule, Some(Severity::Warning))
    }

    /// Turns the rule off.
    pub fn allow(self, rule: Rule) -> Self {
        self.set(rule, None)
    }

    /// Adds a policy of your own, as [`Rule::Custom`]. `check` is called here, once for every
    /// class, abstract ones too; each `Err` is a finding with that text.
    pub fn rule(
        mut self,
        name: &'static str,
        mut check: impl FnMut(&'static NodeClass) -> Result<(), String>,
    ) -> Self {
        let problem =
            |&class| Some(Problem::Custom { class, rule: name, message: check(class).err()? });
        self.custom_problems.extend(self.classes.iter().filter_map(problem));
        self
    }

    /// Checks every class.
    pub fn run(&self) -> Report {
        let Self { classes, models, .. } = self;
        let mut findings = Vec::new();
        let mut report = |problem: Problem| {
            let rule = problem.rule();
            if let Some(severity) =
                self.severities.get(&rule).copied().unwrap_or(rule.default_severity())
            {
                findings.push(Finding { severity, problem });
            }
        };
        checks::no_classes(classes, &self.crates).into_iter().for_each(&mut report);
        for class in classes {
            checks::inheritance(class, models, &mut report);
            checks::rationales(class, models, &mut report);
        }
        for model in models {
            checks::unused_entries(classes, model, &mut report);
        }
        self.custom_problems.iter().cloned().for_each(report);
        findings.sort_by_key(|finding| (finding.class(), finding.rule()));
        Report { classes: classes.clone(), findings }
    }

    fn set(mut self, rule: Rule, severity: Option<Severity>) -> Self {
        self.severities.insert(rule, severity);
        self
    }
}
