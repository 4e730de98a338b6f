//! A quantity that is never charged for makes work free, and the sweep says so.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, Dimension};
use nodeinfo_verify::{Finding, Rule, Severity, Sweep};

const GAS: Dimension = Dimension::new("gas");

fn found(sweep: &Sweep) -> Vec<String> {
    let report = sweep.run();
    report
        .findings()
        .iter()
        .map(|finding| format!("{} {}", finding.rule(), finding.class().unwrap()))
        .collect()
}

#[node_info(dimensions = [GAS], GAS = 30 + 6 * words)]
struct Hash {
    words: u64,
}

#[node_info(dimensions = [GAS], GAS = 2 + words, quantity(words))]
struct Given;

#[node_info(dimensions = [GAS], GAS = 4 + growth, quantity(growth = 100))]
enum Memory {
    Load,
    #[node_info(GAS = 6)]
    Store,
    #[node_info(GAS = 25 + growth, quantity(words = bytes.div_ceil(32)))]
    Digest {
        bytes: u64,
    },
    #[node_info(GAS = 2 + 0 * growth + 0 * pages, quantity(pages = 1))]
    Size,
    #[node_info(GAS = IGNORED)]
    Probe,
}

#[test]
fn a_term_that_is_dropped_or_a_quantity_that_is_never_charged_is_named() {
    let sweep = Sweep::of([Memory::TYPE]);
    assert_eq!(
        found(&sweep),
        ["UnchargedQuantity Memory::Digest", "UnchargedQuantity Memory::Store"]
    );
    let text = sweep.run().to_string();
    assert!(
        text.contains("`+ 0 * growth`") && text.contains("Memory::TYPE.variant(\"Digest\")"),
        "{text}"
    );

    let model = CostModel::new("").with_formula(GAS, Memory::TYPE.variant("Digest"), "words + ..");
    assert_eq!(found(&sweep.model(&model.unwrap())), ["UnchargedQuantity Memory::Store"]);
}

#[test]
fn a_quantity_may_be_charged_by_a_subclass_or_a_held_class() {
    #[node_info(abstract, dimensions = [GAS], quantity(bytes = 8))]
    struct Base;
    #[node_info(GAS = bytes)]
    struct Child(#[node_info(parent)] Base);
    #[node_info(dimensions = [GAS])]
    enum View {
        #[node_info(quantity(words = 2))]
        Known(#[node_info(transparent)] Given),
        #[node_info(quantity(anything = 2))]
        Any(#[node_info(transparent)] Box<dyn NodeInfo>),
        #[node_info(quantity(wrods = 2))]
        Misspelt(#[node_info(transparent)] Hash),
    }
    let sweep = Sweep::of([Base::TYPE, Child::TYPE, View::TYPE]);
    assert_eq!(found(&sweep), ["UnchargedQuantity View::Misspelt"]);
    assert_eq!(found(&sweep.allow_for(Rule::UnchargedQuantity, View::TYPE)), [""; 0]);
}

#[test]
fn only_a_missing_rationale_warns_until_warnings_are_denied() {
    #[node_info(dimensions = [size], size = SIZE_UNKNOWN)]
    struct Unexplained;
    #[node_info(dimensions = [size], size = 30, quantity(words = 4))]
    struct NeverCharged;

    let sweep = Sweep::of([NeverCharged::TYPE, Unexplained::TYPE]);
    let severities =
        |sweep: Sweep| -> Vec<_> { sweep.run().findings().iter().map(Finding::severity).collect() };
    let (rule, denying) = (Rule::MissingRationale, sweep.clone().deny_warnings());
    assert_eq!(severities(sweep.clone()), [Severity::Error, Severity::Warning]);
    assert_eq!(severities(denying.clone()), [Severity::Error; 2]);
    assert_eq!(severities(denying.warn(rule)), [Severity::Error, Severity::Warning]);
    assert_eq!(
        severities(sweep.clone().warn(rule).deny_warnings()),
        [Severity::Error, Severity::Warning]
    );
    assert_eq!(severities(sweep.allow(rule).deny_warnings()), [Severity::Error]);
}

#[test]
fn a_finding_can_be_allowed_for_an_enum_or_for_one_variant() {
    let (sweep, rule) = (Sweep::of([Memory::TYPE]), Rule::UnchargedQuantity);
    let count = |rule, class| sweep.clone().allow_for(rule, class).run().findings().len();
    assert_eq!(count(rule, Memory::TYPE), 0);
    assert_eq!(count(rule, Memory::TYPE.variant("Store")), 1);
    assert_eq!(count(Rule::CatchAll, Memory::TYPE), 2);
}
