//! The rules of a sweep, and how its report reads.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, NodeClass};
use nodeinfo_verify::{Report, Rule, Severity, Sweep, verify_node_class};

#[node_info(abstract, size = SIZE_1)]
struct Root;

#[node_info(abstract, extends = Root)]
struct Middle;

#[node_info(extends = Middle)]
struct NoCycles;

#[node_info]
enum Op {
    #[node_info(cycles = CYCLES_UNKNOWN, dynamic_size = 1)]
    Unexplained,
    #[node_info(cycles = CYCLES_UNKNOWN, cycles_rationale = "why", size = SIZE_IGNORED)]
    Explained,
    Bare,
}

fn found(sweep: &Sweep) -> Vec<String> {
    let report = sweep.run();
    let name = |class: Option<&NodeClass>| class.map_or("-", NodeClass::name);
    report
        .findings()
        .iter()
        .map(|found| format!("{} {} {}", found.severity(), found.rule(), name(found.class())))
        .collect()
}

/// The report, with each class's place in the source as `PLACE`.
fn text(report: &Report) -> String {
    let places = report.classes().iter().map(|class| class.location().to_string());
    places.fold(report.to_string(), |text, place| text.replace(&format!("{place}\n"), "PLACE\n"))
}

#[test]
fn one_class_or_enum_names_every_missing_cost() {
    assert_eq!(
        [Middle::TYPE, Op::TYPE.variant("Explained")].map(verify_node_class),
        [Ok(()), Ok(())]
    );
    assert_eq!(verify_node_class(NoCycles::TYPE).unwrap_err().findings().len(), 1);
    let error = verify_node_class(Op::TYPE).unwrap_err();
    let rules: Vec<_> =
        error.findings().iter().map(|found| (found.rule(), found.severity())).collect();
    assert_eq!(
        rules,
        [(Rule::MissingCycles, Severity::Error), (Rule::MissingSize, Severity::Error)]
    );
    assert!(
        format!("{error:?}").contains("`Op::Bare` has no cycles")
            && error.to_string().contains("has no size")
    );
}

#[test]
fn the_report_reads_like_rustc() {
    let report = Sweep::of([Op::TYPE.variant("Unexplained"), NoCycles::TYPE, Middle::TYPE])
        .deny(Rule::InheritedFromRoot)
        .run();
    assert_eq!(
        text(&report),
        r#"error[MissingCycles]: `NoCycles` has no cycles
  --> PLACE
   = class: sweeps::rules::NoCycles
   = note: walked NoCycles -> Middle -> Root
   = help: add `#[node_info(cycles = CYCLES_1)]`, with the right level, to it or to an ancestor

error[InheritedFromRoot]: `NoCycles` takes its size from the root, `Root`, as any new class would
  --> PLACE
   = class: sweeps::rules::NoCycles
   = note: walked NoCycles -> Middle -> Root
   = help: add `#[node_info(size = SIZE_1)]` to it, if that is its cost

warning[MissingRationale]: `Op::Unexplained` declares `CYCLES_UNKNOWN` and does not say why
  --> PLACE
   = class: sweeps::rules::Op::Unexplained
   = help: add `cycles_rationale = ".."` beside it, or work the cost out with `dynamic_cycles`

sweeps: 3 classes (1 abstract), 2 errors, 1 warning
"#
    );
}

#[test]
fn a_class_that_has_only_gas_is_told_to_list_it() {
    const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

    #[node_info(GAS = 3)]
    struct OnlyGas;
    #[node_info(GAS = 3, size = 1)]
    struct AlsoSized;
    #[node_info(GAS = 3, dimensions = [GAS, cycles])]
    struct Listed;

    let advice = "if it needs no cycles and no size, add `dimensions = [GAS]` to its type";
    let is_advised = |class| verify_node_class(class).unwrap_err().to_string().contains(advice);
    assert_eq!(
        [OnlyGas::TYPE, AlsoSized::TYPE, Listed::TYPE].map(is_advised),
        [true, false, false]
    );
}

#[test]
fn the_order_given_and_repeats_do_not_matter() {
    let report = Sweep::of([Op::TYPE, NoCycles::TYPE]).run();
    assert_eq!(
        report,
        Sweep::of([NoCycles::TYPE, Op::TYPE.variant("Bare"), Op::TYPE, NoCycles::TYPE]).run()
    );
    assert_eq!(report.classes().len(), 5);
}

#[test]
fn severities_can_be_changed_and_the_last_word_holds() {
    let lenient = Sweep::of([Op::TYPE])
        .deny(Rule::MissingSize)
        .warn(Rule::MissingCycles)
        .allow(Rule::MissingSize);
    assert_eq!(
        found(&lenient),
        ["warning MissingCycles Op::Bare", "warning MissingRationale Op::Unexplained"]
    );
    lenient.run().assert_ok();
    assert!(!lenient.deny(Rule::MissingRationale).run().is_ok());
}

#[test]
#[should_panic = "`NoCycles` has no cycles"]
fn a_failed_sweep_panics_with_its_report() {
    Sweep::of([NoCycles::TYPE]).run().assert_ok();
}

#[test]
fn each_model_is_checked_on_its_own() {
    let covered = CostModel::new("covered").with_cycles(Middle::TYPE, CYCLES_1);
    let sweep = Sweep::of([NoCycles::TYPE, Middle::TYPE]).model(&covered);
    assert_eq!(found(&sweep), [""; 0]);
    let report = sweep.model(&CostModel::new("bare")).run();
    assert_eq!(report.findings().len(), 1);
    assert!(
        text(&report).contains("no cycles on `bare`")
            && text(&report).contains("or `with_cycles(..)` to the model")
    );

    let unexplained = Op::TYPE.variant("Unexplained");
    let sweep =
        Sweep::of([unexplained]).model(&CostModel::new("").with_cycles(unexplained, CYCLES_1));
    assert_eq!(found(&sweep), [""; 0]);
    assert_eq!(found(&sweep.model(&covered)), ["warning MissingRationale Op::Unexplained"]);
}

#[test]
fn an_entry_for_a_swept_class_must_reach_a_concrete_one() {
    let model = CostModel::new("m")
        .with_cycles(NoCycles::TYPE, CYCLES_1)
        .with_cycles(Middle::TYPE, CYCLES_2);
    let model = model.with_size(Middle::TYPE, SIZE_2).with_size(Op::TYPE, SIZE_2);
    let sweep =
        Sweep::of([NoCycles::TYPE, Middle::TYPE]).model(&model).deny(Rule::InheritedFromRoot);
    assert_eq!(found(&sweep), ["error UnusedOverride Middle"]);
    assert!(
        text(&sweep.run())
            .contains("the entry for the cycles of `Middle` on `m` reaches no concrete class")
    );
}

#[test]
fn a_root_that_prices_itself_is_no_default() {
    #[node_info(cycles = 1, size = 1)]
    struct Lone;
    assert_eq!(found(&Sweep::of([Lone::TYPE]).deny(Rule::InheritedFromRoot)), [""; 0]);
}

#[test]
fn a_custom_rule_sees_abstract_classes_too() {
    let sweep = Sweep::of([Root::TYPE, Op::TYPE.variant("Explained")]).rule("short", |class| {
        if class.name().len() > 4 { Ok(()) } else { Err("too short".into()) }
    });
    assert_eq!(found(&sweep), ["error short Root"]);
    assert!(text(&sweep.run()).starts_with("error[short]: `Root`: too short\n  --> PLACE"));
    assert!(sweep.warn(Rule::Custom("short")).run().is_ok());
}

#[test]
fn a_sweep_of_nothing_fails_and_says_why() {
    assert_eq!(found(&Sweep::of([])), ["error NoClasses -"]);
    assert!(Sweep::of([]).run().to_string().contains("the linker drops"));
    assert!(Sweep::of([Root::TYPE]).run().to_string().contains("only abstract classes"));
}
