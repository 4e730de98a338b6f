//! Other crates' types through `from`, groups of variants, and variants priced by an enum inside them.

use nodeinfo::prelude::*;
use nodeinfo::{Cost, Dimension};
use nodeinfo_tests::inputs;
use nodeinfo_verify::{Rule, Sweep};

const FUEL: Dimension = Dimension::new("fuel");

enum Theirs<'a> {
    Nop,
    End,
    Call { name: String, args: Vec<u32> },
    Data(&'a [u8]),
    Const(i64),
}

#[node_info(from = Theirs<'_>, dimensions = [FUEL], inputs = u32)]
enum Ours<'a> {
    #[node_info(from = Nop | End | Const(0), FUEL = 0)]
    Free,
    #[node_info(FUEL = 2 + count, quantity(count = args.len()))]
    Call { name: String, args: &'a Vec<u32> },
    #[node_info(from = Data(bytes) if bytes.len() > 1, FUEL = length, quantity(length = bytes.len()))]
    Long { bytes: &'a [u8] },
    #[node_info(from = Const(_0), FUEL = 1)]
    Wide(i64),
    #[node_info(from = _, FUEL = 7)]
    Other,
}

fn rules(sweep: &Sweep) -> Vec<(Rule, String)> {
    let report = sweep.run();
    report
        .findings()
        .iter()
        .map(|finding| (finding.rule(), finding.class().unwrap().to_string()))
        .collect()
}

#[test]
fn the_first_pattern_that_matches_gives_the_variant_and_its_fields() {
    let call = Theirs::Call { name: "f".into(), args: vec![4, 5] };
    assert!(matches!(Ours::from(&call), Ours::Call { name, .. } if name == "f"));
    assert_eq!(inputs(&Ours::from(&call)), "args=4 args=5");
    assert!(matches!(Ours::from(&Theirs::Const(9)), Ours::Wide(9)));
    let all = [Theirs::End, Theirs::Const(0), call, Theirs::Data(&[0; 3]), Theirs::Data(&[0])];
    assert_eq!(all.map(|op| Ours::from(&op).estimated_in(FUEL).charge()), [0, 0, 4, 3, 7].map(Ok));
}

#[test]
fn the_type_may_be_an_integer() {
    mod opcode {
        pub const ADD: u8 = 1;
    }
    #[node_info(from = u8)]
    enum Byte {
        #[node_info(from = opcode::ADD | MAX, FUEL = 3)]
        Alu,
        #[node_info(from = byte @ 0x60..0x80, FUEL = bytes, quantity(bytes = byte - 0x5f))]
        Push { byte: u8 },
        #[node_info(from = _, FUEL = UNKNOWN)]
        Invalid,
    }
    let fuel = [1, 255, 0x61, 2].map(|byte| Byte::from(&byte).estimated_in(FUEL).known());
    assert_eq!(fuel, [Some(3), Some(3), Some(2), None]);
}

#[test]
fn the_type_may_be_an_alias_of_a_struct_with_constants() {
    type Alias = std::time::Duration;
    #[node_info(from = Alias)]
    enum Wait {
        #[node_info(from = ZERO, FUEL = 0)]
        Never,
        #[node_info(from = _, FUEL = 1)]
        Other,
    }
    assert!(matches!(
        [Alias::ZERO, Alias::MAX].map(|alias| Wait::from(&alias)),
        [Wait::Never, Wait::Other]
    ));
}

#[test]
fn a_catch_all_with_a_cost_needs_a_reason() {
    #[node_info(from = u8, dimensions = [FUEL], FUEL = 1)]
    enum Explained {
        #[node_info(from = byte @ _ if *byte > 3)]
        Guarded,
        #[node_info(from = _, rationale(FUEL = "one for each"))]
        Other,
    }
    let found = rules(&Sweep::of([Ours::TYPE, Explained::TYPE]));
    assert_eq!(found, [(Rule::CatchAll, "Ours::Other".into())]);
}

#[node_info(dimensions = [FUEL], variant(Add | Sub, FUEL = 1), variant(Div, FUEL = 20))]
enum BinaryOp {
    Add,
    Sub,
    Div,
}

#[test]
fn a_variant_may_be_priced_by_an_enum_inside_it() {
    #[node_info(inputs = u32, dimensions = [FUEL], FUEL = 3, dynamic_size = 2)]
    enum Inst {
        Load(u32),
        Binary {
            #[node_info(transparent)]
            op: BinaryOp,
            x: u32,
            y: u32,
        },
    }

    let binary = |op| Inst::Binary { op, x: 1, y: 2 };
    let insts = [Inst::Load(0), binary(BinaryOp::Sub), binary(BinaryOp::Div)];
    assert_eq!(insts.each_ref().map(|inst| inst.estimated_in(FUEL)), [3, 1, 20].map(Cost::new));
    assert_eq!(insts.each_ref().map(Inst::estimated_size), [SIZE_2, SIZE_UNSET, SIZE_UNSET]);
    assert_eq!(inputs(&insts[1]), "x=1 y=2");
    assert_eq!(rules(&Sweep::of([Inst::TYPE])), []);
}

#[test]
fn the_held_class_must_have_the_dimensions_that_its_holder_lists() {
    #[node_info(dimensions = [size], size = 1)]
    enum Inst {
        Load,
        Binary(#[node_info(transparent)] BinaryOp),
    }
    let missing =
        ["Add", "Div", "Sub"].map(|name| (Rule::MissingSize, format!("BinaryOp::{name}")));
    assert_eq!(rules(&Sweep::of([Inst::TYPE])), missing);
}

#[test]
fn a_fragment_in_a_pattern_keeps_its_meaning() {
    macro_rules! mirror {
        ($either:pat, $low:literal) => {
            #[node_info(from = i8, cycles = 1)]
            enum Mirror {
                #[node_info(from = byte @ $either, dynamic_size = *byte)]
                Push { byte: i8 },
                #[node_info(from = $low..=0, size = 9)]
                Small,
                #[node_info(from = _, size = 0)]
                Other,
            }
        };
    }
    mirror!(1 | 5, -3);
    assert_eq!([5, -3, 7].map(|byte| Mirror::from(&byte).estimated_size().value()), [5, 9, 0]);
}
