//! What one model changes of another, for the reviewer of a new version.

mod page;
mod run;

use std::collections::BTreeSet;
use std::fmt;

use nodeinfo::__shared::{
    DistinctNames, Hierarchy, Meaning, NoWholeFormula, Source, UsageInternals, whole_formula,
};
use nodeinfo::{Cost, CostModel, Dimension, Formula, NodeClass, Usage};

use self::page::Block;
use self::run::Run;
use crate::target::dimensions_of;
use crate::text::{counted, one_line};

/// The prices that differ between two models. It prints those, and nothing else.
///
/// It compares what formulas give, so the order of their terms does not count, and a model has no
/// changes from its frozen form.
///
/// ```
/// use nodeinfo::prelude::*;
/// use nodeinfo::{Cost, CostModel, Dimension};
/// use nodeinfo_verify::Comparison;
///
/// const GAS: Dimension = Dimension::new("gas");
///
/// #[node_info(dimensions = [GAS], GAS = 3)]
/// enum Op {
///     Add,
///     Div,
///     Rotate,
/// }
///
/// let v1 = CostModel::new("v1").with(GAS, Op::TYPE.variant("Rotate"), Cost::UNKNOWN);
/// let v2 = CostModel::new("v2").with(GAS, Op::TYPE.variant("Div"), 5);
/// assert_eq!(Comparison::of([Op::TYPE], &v1, &v2).to_string(), "\
/// From v1 to v2: 2 changes.
///
/// class       dimension  v1       v2
/// Op::Div     gas        3        5
/// Op::Rotate  gas        unknown  3   added
/// ");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Comparison {
    /// Before and after.
    models: [CostModel; 2],
    dimensions: BTreeSet<Dimension>,
    changes: Vec<Change>,
    /// The given classes that hold others behind `dyn` or a type parameter.
    open_ended: Vec<&'static NodeClass>,
    runs: Vec<Run>,
}

impl Comparison {
    /// Compares the concrete ones of those classes, in each dimension that one of them needs or
    /// that a model prices. An enum brings its variants, and the classes that they hold.
    ///
    /// The classes behind `dyn` or a type parameter cannot be listed. Where there are such, every
    /// class that either model has an entry for is compared too, and the text says that others
    /// were not. Give them beside their holder to have them compared.
    pub fn of(
        classes: impl IntoIterator<Item = &'static NodeClass>,
        before: &CostModel,
        after: &CostModel,
    ) -> Self {
        let mut classes: BTreeSet<_> = classes.into_iter().collect();
        let open_ended: Vec<_> =
            classes.iter().copied().filter(|class| Source::of(class).may_hold_any()).collect();
        if !open_ended.is_empty() {
            classes.extend(before.entries().chain(after.entries()).map(|(_, class, _)| class));
        }
        let hierarchy = Hierarchy::of(classes);
        let concrete = hierarchy.classes().filter(|class| !class.is_abstract());
        let mut dimensions = &dimensions_of(before) | &dimensions_of(after);
        dimensions.extend(concrete.clone().flat_map(|class| hierarchy.dimensions(class)));
        let mut changes = Vec::new();
        for &dimension in &dimensions {
            let change = |class| Change::between([before, after], dimension, class);
            changes.extend(concrete.clone().filter_map(change));
        }
        let models = [before.clone(), after.clone()];
        Self { models, dimensions, changes, open_ended, runs: Vec::new() }
    }

    /// Adds what the changes do to a recorded run: its total under both models, the classes that
    /// move that most, and any that a model cannot price. It may be called again for another run.
    pub fn with_usage<N: ?Sized>(mut self, name: impl Into<String>, usage: &Usage<N>) -> Self {
        self.runs.push(Run { name: name.into(), tallies: usage.tallies() });
        self
    }

    /// Every change, sorted by dimension and then by class.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The same as it prints, in GitHub's Markdown.
    #[must_use]
    pub fn to_markdown(&self) -> String {
        page::to_markdown(&self.blocks())
    }

    fn blocks(&self) -> Vec<Block> {
        let [before, after] = self.models.each_ref().map(|model| one_line(model.name()));
        let count = counted(self.changes.len(), "change", "changes");
        let mut blocks = vec![Block::Sentence(format!("From {before} to {after}: {count}."))];
        let names =
            DistinctNames::among(self.changes.iter().map(Change::class).collect::<BTreeSet<_>>());
        let mut rows = vec![["class", "dimension", &before, &after, ""].map(String::from).to_vec()];
        rows.extend(self.changes.iter().map(|change| {
            vec![
                names.of(change.class()).into(),
                change.dimension().to_string(),
                change.before().to_string(),
                change.after().to_string(),
                change.remark().into(),
            ]
        }));
        blocks.extend((rows.len() > 1).then_some(Block::Table(rows, 0..0)));
        blocks.extend(self.open_ended.iter().map(|class| {
            Block::Sentence(format!(
                "Of the classes that {class} holds behind dyn or a type parameter, only those that \
                 were given or have an entry are compared."
            ))
        }));
        for run in &self.runs {
            blocks.extend(
                self.dimensions.iter().flat_map(|dimension| run.blocks(*dimension, &self.models)),
            );
        }
        blocks
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        page::write_text(f, &self.blocks())
    }
}

/// A concrete class whose price in one dimension differs between two models.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    class: &'static NodeClass,
    dimension: Dimension,
    before: Formula,
    after: Formula,
}

impl Change {
    pub(super) fn between(
        models: [&CostModel; 2],
        dimension: Dimension,
        class: &'static NodeClass,
    ) -> Option<Self> {
        let [before, after] = models.map(|model| {
            let in_force = model.formula_in(dimension, class);
            match whole_formula(in_force.clone(), dimension, class) {
                Ok(formula) => formula,
                Err(NoWholeFormula::NoCost) => Cost::UNSET.into(),
                Err(_) => in_force,
            }
        });
        (Meaning::of(&before) != Meaning::of(&after)).then_some(Self {
            class,
            dimension,
            before,
            after,
        })
    }

    /// The class.
    pub fn class(&self) -> &'static NodeClass {
        self.class
    }

    /// The dimension.
    pub fn dimension(&self) -> Dimension {
        self.dimension
    }

    /// The formula under the first model, with `declared` worked out where that can be done.
    pub fn before(&self) -> &Formula {
        &self.before
    }

    /// The same under the second.
    pub fn after(&self) -> &Formula {
        &self.after
    }

    /// The word for a price that comes or goes.
    pub(super) fn remark(&self) -> &'static str {
        match [&self.before, &self.after].map(|formula| formula.base().known()) {
            [None, _] => "added",
            [_, None] => "removed",
            _ => "",
        }
    }
}
