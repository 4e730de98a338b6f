//! Prices from a ledger, against plain arithmetic in 128 bits.

use nodeinfo::__shared::formula_for;
use nodeinfo::prelude::*;
use nodeinfo::{
    ChargeError, Cost, CostModel, DefaultNodeCostProvider, Dimension, Formula, Price, Prices,
};
use nodeinfo_tests::seeded;
use proptest::prelude::*;

use crate::ir::{GAS, Log, Op, count};

#[node_info(dimensions = [GAS], size = 2, quantity(input))]
#[derive(Clone, Copy, Debug)]
enum Work {
    Copy = 0,
    Pairing = 2,
    Compare = 1,
}

const WORKS: [Work; 3] = [Work::Copy, Work::Compare, Work::Pairing];

fn load(dimension: Dimension, ledger: &[Price]) -> Prices<Work> {
    Prices::from_fn(dimension, |work: &Work| ledger.get(*work as usize).copied()).unwrap()
}

fn number() -> impl Strategy<Value = u64> {
    prop_oneof![
        Just(0),
        Just(1),
        Just(i64::MAX.unsigned_abs()),
        count().prop_map(|count| count >> 1)
    ]
}

fn row() -> impl Strategy<Value = [u64; 3]> {
    let per = prop_oneof![
        (0..64).prop_map(|shift| 1_u64 << shift),
        count().prop_map(|count| count.max(1))
    ];
    (number(), number(), per).prop_map(Into::into)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_total_is_exact_or_an_overflow(
        rows in prop::collection::vec(row(), 0..4),
        times in prop_oneof![0..3_u64, count()],
        amount in count(),
    ) {
        let ledger: Vec<_> = rows.iter().map(|&[base, rate, per]| Price::new(base, rate, per)).collect();
        let prices = load(GAS, &ledger);
        let again = Prices::<Work>::new(GAS, &prices.to_model("again")).unwrap();
        prop_assert_eq!(&prices, &again);
        for (index, work) in WORKS.iter().enumerate() {
            let expected = rows.get(index).ok_or(ChargeError::NoPrice).and_then(|row| {
                let [base, rate, per] = row.map(u128::from);
                let exact = base * u128::from(times) + rate * u128::from(amount) / per;
                i64::try_from(exact).map(i64::unsigned_abs).or(Err(ChargeError::Overflow))
            });
            let by_formula = prices.formula(work).total(times, |_| Some(amount));
            let totals = [prices.total(work, times, amount), again.total(work, times, amount), by_formula];
            prop_assert_eq!(totals.map(Cost::charge), [expected; 3]);
        }
    }
}

#[test]
fn a_total_is_rounded_down_just_below_each_multiple_of_the_divisor() {
    for per in [3, 7, 2000, (1 << 20) - 1, (1 << 20) + 1, (1 << 40) - 1, (1 << 61) - 1, u64::MAX] {
        let prices = load(GAS, &[Price::new(0, 1, per)]);
        for bits in 0..63 {
            let amount = ((1 << bits) / per * per).saturating_sub(1);
            assert_eq!(prices.total(&Work::Copy, 1, amount).charge(), Ok(amount / per));
        }
    }
}

#[test]
fn a_total_is_exact_on_both_sides_of_each_power_of_two() {
    let near = |bits: u32| [(1_u64 << bits) - 1, 1 << bits, (1 << bits) + 1];
    for base in near(31) {
        for rate in [1, 7, 16, 30, 31, 32].into_iter().flat_map(near) {
            for per in [1, 7, 16, 31, 32, 33].into_iter().flat_map(near) {
                let prices = load(GAS, &[Price::new(base, rate, per)]);
                for amount in (0..36).flat_map(near) {
                    let term = u128::from(rate) * u128::from(amount) / u128::from(per);
                    for times in 0..3 {
                        let exact = i64::try_from(u128::from(base * times) + term).ok();
                        let total = prices.total(&Work::Copy, times, amount).known();
                        assert_eq!(total, exact, "{times} * {base} + {rate} * {amount} / {per}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_number_past_i64_overflows_only_its_own_row() {
    let prices = load(GAS, &[Price::flat(u64::MAX), Price::new(1, 1 << 63, 1), Price::flat(7)]);
    let overflow = Err(ChargeError::Overflow);
    assert_eq!(WORKS.map(|work| prices.total(&work, 1, 0).charge()), [overflow, overflow, Ok(7)]);
    assert_eq!(WORKS.map(|work| prices.cost(&work).charge()), [overflow, overflow, Ok(7)]);
    assert_eq!(WORKS.map(|work| prices.has_price(&work)), [true; 3]);
    assert_eq!(prices.to_model("").cost_in(GAS, &Work::Copy).charge(), Err(ChargeError::NoPrice));
    assert!(!load(GAS, &[]).has_price(&Work::Copy));
}

#[test]
fn the_error_names_each_class_whose_price_cannot_be_charged() {
    #[node_info]
    enum Odd {
        NoQuantity,
        #[node_info(quantity(topics), quantity(bytes))]
        Two,
        #[node_info(quantity(bytes))]
        One,
    }

    let error = Prices::<Odd>::from_fn(GAS, |_| Some(Price::new(1, 1, 1))).unwrap_err();
    assert_eq!(error.classes(), ["NoQuantity", "Two"].map(|name| Odd::TYPE.variant(name)));
    assert!(error.to_string().contains("not exactly one quantity"), "{error}");
    let error = Prices::<Odd>::from_fn(GAS, |_| Some(Price::new(1, 0, 0))).unwrap_err();
    assert!(error.classes().len() == 3 && error.to_string().contains("`per` is 0"), "{error}");
    assert!(Prices::<Odd>::from_fn(GAS, |_| Some(Price::new(1, 0, 128))).is_ok());
}

#[test]
fn a_ledger_is_a_provider_in_its_own_dimension_alone() {
    let prices = load(GAS, &[Price::flat(5), Price::new(1, 3, 2)]);
    let over = prices.over(DefaultNodeCostProvider);
    let charges = WORKS.map(|work| over.cost_in(GAS, &work).charge());
    assert_eq!(charges, [Ok(5), Err(ChargeError::MissingQuantity), Err(ChargeError::NoPrice)]);
    assert_eq!(over.size(&Work::Copy), SIZE_2);
    assert_eq!(formula_for(&over, GAS, &Work::Compare).to_string(), "1 + 3 * input / 2");
    assert_eq!(formula_for(&over, Dimension::SIZE, &Work::Compare), Formula::new(2));

    let sizes = load(Dimension::SIZE, &[Price::flat(1 << 40); 3]);
    assert_eq!(sizes.over(DefaultNodeCostProvider).size(&Work::Copy), NodeSize::MAX);
}

#[test]
fn any_prices_give_totals_and_a_model() {
    let doubled = CostModel::new("").with_formula(GAS, Op::TYPE.variant("Hash"), "2 * declared");
    let prices = Prices::<Op>::new(GAS, &doubled.unwrap()).unwrap();
    let ops = [Op::Add, Op::Hash { bytes: 0 }, Op::Log(Log { bytes: 0, topics: 0 })];
    let totals = ops.each_ref().map(|op| prices.total(op, 2, 5).charge());
    assert_eq!(totals, [Ok(6), Ok(180), Err(ChargeError::MissingQuantity)]);
    let once = ops.map(|op| prices.total(&op, 1, 5).charge());
    assert_eq!(once, [Ok(3), Ok(120), Err(ChargeError::MissingQuantity)]);
    assert_eq!(Prices::new(GAS, &prices.to_model("v1")), Ok(prices));
}
