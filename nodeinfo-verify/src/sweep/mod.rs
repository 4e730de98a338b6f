//! Choosing the classes, the targets and the rules to check.

mod checks;
pub(crate) mod one_class;
pub(crate) mod report;
pub(crate) mod rule;

use std::collections::{BTreeMap, BTreeSet};

use nodeinfo::__shared::Hierarchy;
use nodeinfo::{CostModel, NodeClass};

use self::checks::Scope;
use self::report::{Diagnostic, Finding, Report, Subject};
use self::rule::{Rule, Severity};
use crate::target::{crate_of, first_segment, is_variant_of};

/// A [`Sweep`] over the classes of those crates, which it links in.
///
/// | Write | For |
/// |---|---|
/// | `sweep!(my_ir, my_backend)` | dependencies, or from `tests/` the package's own library |
/// | `sweep!(crate)` | the crate that this is written in |
/// | `sweep!(alias = "real_name")` | a dependency that `Cargo.toml` renames; give the name of its library, which `[lib] name` may make another than its package's |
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
        $crate::Sweep::__of_crates(::core::module_path!(), &[$($crate::sweep!(@link $name $(= $real_name)?)),+])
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
///     .deny(Rule::InheritedFromRoot)
///     .rule("suffix", |class| {
///         if class.name().ends_with("Node") { Ok(()) } else { Err("should end in `Node`".into()) }
///     })
///     .run()
///     .assert_ok();
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "a sweep checks nothing until `run` is called"]
pub struct Sweep {
    scope: Scope,
    severities: BTreeMap<Rule, Option<Severity>>,
    denies_warnings: bool,
    /// Each rule that is allowed for one class, after that class.
    exceptions: BTreeSet<(&'static NodeClass, Rule)>,
    custom_diagnostics: Vec<Diagnostic>,
}

impl Sweep {
    /// A sweep of those classes. An enum brings its variants, and the classes that its transparent
    /// variants hold, but for those behind `dyn` or a type parameter.
    pub fn of(classes: impl IntoIterator<Item = &'static NodeClass>) -> Self {
        let hierarchy = Hierarchy::of(classes);
        Self::new(hierarchy.classes().collect(), hierarchy, Vec::new())
    }

    /// `caller` is the module that sweeps. Each path starts with a crate's or package's name.
    #[doc(hidden)]
    pub fn __of_crates(caller: &str, paths: &[&str]) -> Self {
        let mut crates: Vec<String> =
            paths.iter().map(|path| first_segment(path).replace('-', "_")).collect();
        crates.sort_unstable();
        crates.dedup();
        let is_named = |class: &NodeClass| crates.iter().any(|name| name == crate_of(class));
        let classes: Vec<&'static NodeClass> = nodeinfo::__shared::registered_classes(is_named);
        let holders = classes.iter().copied().filter(|class| class.holds_nodes());
        let wrappers = nodeinfo::__shared::registered_wrappers().filter(|class| is_named(class));
        let hierarchy = Hierarchy::of(holders.chain(wrappers));
        let mut sweep = Self::new(classes, hierarchy, crates);
        sweep.scope.own_crate = first_segment(caller).into();
        sweep
    }

    fn new(classes: Vec<&'static NodeClass>, hierarchy: Hierarchy, crates: Vec<String>) -> Self {
        let scope =
            Scope { classes, hierarchy, crates, own_crate: String::new(), models: Vec::new() };
        Self {
            scope,
            severities: BTreeMap::new(),
            denies_warnings: false,
            exceptions: BTreeSet::new(),
            custom_diagnostics: Vec::new(),
        }
    }

    /// Checks under that target's costs instead of the declared ones alone. Given several times,
    /// each model is checked on its own.
    pub fn model(mut self, model: &CostModel) -> Self {
        self.scope.models.push(model.clone());
        self
    }

    /// Makes every warning an error, unless [`warn`](Self::warn) or [`allow`](Self::allow) names
    /// its rule, before or after this.
    ///
    /// By default only [`Rule::MissingRationale`] warns, so this asks for a rationale beside each
    /// `UNKNOWN`.
    pub fn deny_warnings(mut self) -> Self {
        self.denies_warnings = true;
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

    /// Turns the rule off for one class, and for its variants. This says that a finding is meant.
    pub fn allow_for(mut self, rule: Rule, class: &'static NodeClass) -> Self {
        self.exceptions.insert((class, rule));
        self
    }

    /// Adds a policy of your own, as [`Rule::Custom`]. `check` is called here, once for every
    /// class, abstract ones too; each `Err` is a finding with that text.
    pub fn rule(
        mut self,
        name: &'static str,
        mut check: impl FnMut(&'static NodeClass) -> Result<(), String>,
    ) -> Self {
        for &class in &self.scope.classes {
            if let Err(message) = check(class) {
                let headline =
                    format!("`{class}`: {}", message.trim_end().replace('\n', "\n     "));
                self.custom_diagnostics.push(Diagnostic::of(Rule::Custom(name), class, headline));
            }
        }
        self
    }

    /// Checks every class.
    pub fn run(&self) -> Report {
        let judge = |diagnostic: Diagnostic| {
            Some(Finding { severity: self.severity(&diagnostic)?, diagnostic })
        };
        let diagnostics =
            self.scope.diagnostics().into_iter().chain(self.custom_diagnostics.iter().cloned());
        let mut findings: Vec<Finding> = diagnostics.filter_map(judge).collect();
        findings.sort_by_key(|finding| (finding.class(), finding.rule()));
        Report { classes: self.scope.classes.clone(), findings }
    }

    /// `None` if the diagnostic is allowed.
    fn severity(&self, Diagnostic { rule, subject, .. }: &Diagnostic) -> Option<Severity> {
        if let Subject::Class(class) = *subject {
            let covers = |other| other == class || is_variant_of(class, other);
            if self.exceptions.iter().any(|(other, allowed)| allowed == rule && covers(*other)) {
                return None;
            }
        }
        match self.severities.get(rule) {
            Some(chosen) => *chosen,
            None if self.denies_warnings => rule.default_severity().and(Some(Severity::Error)),
            None => rule.default_severity(),
        }
    }

    fn set(mut self, rule: Rule, severity: Option<Severity>) -> Self {
        self.severities.insert(rule, severity);
        self
    }
}
