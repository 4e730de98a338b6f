//! Costs, totals and formulas against `i128` arithmetic, in which nothing here can overflow.

use std::hash::{BuildHasher, RandomState};

use nodeinfo::{ChargeError, Cost, Formula, Total};
use nodeinfo_tests::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

const LOWEST: i64 = i64::MIN + 8;

fn number() -> impl Strategy<Value = i64> {
    prop_oneof![
        -9..9_i64,
        LOWEST..LOWEST + 9,
        i64::MAX - 9..=i64::MAX,
        (LOWEST..=i64::MAX, 0..63).prop_map(|(number, shift)| number >> shift),
    ]
}

/// A cost, and the number that it counts as.
fn cost() -> impl Strategy<Value = (Cost, Option<i128>)> {
    prop_oneof![
        20 => number().prop_map(|number| (Cost::new(number), Some(number.into()))),
        1 => Just((Cost::IGNORED, Some(0))),
        1 => Just((Cost::UNKNOWN, None)),
        1 => Just((Cost::UNSET, None)),
    ]
}

fn fitted(exact: Option<i128>) -> Cost {
    let number =
        exact.and_then(|exact| i64::try_from(exact).ok()).filter(|number| *number >= LOWEST);
    number.map_or(Cost::UNKNOWN, Cost::from)
}

/// `reason` is why there may be no number.
fn charge(exact: Option<i128>, reason: ChargeError) -> Result<u64, ChargeError> {
    exact.ok_or(reason)?.try_into().or(Err(ChargeError::Negative))
}

fn times() -> impl Strategy<Value = u64> {
    (any::<u64>(), 0..=64_u32).prop_map(|(number, shift)| number.checked_shr(shift).unwrap_or(0))
}

/// The value and the unestimated count after one more step.
fn step((sum, unestimated): (i128, usize), next: Option<i128>) -> (i128, usize) {
    let exact = sum + next.unwrap_or(0);
    let clamped = exact.clamp(i64::MIN.into(), i64::MAX.into());
    (clamped, unestimated + usize::from(next.is_none() || clamped != exact))
}

fn parts(total: Total<i64>) -> (i128, usize) {
    (total.known_part().into(), total.unestimated())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_cost_is_exact_or_unknown((a, x) in cost(), (b, y) in cost(), factor in times()) {
        let both = x.zip(y);
        prop_assert_eq!(a + b, fitted(both.map(|(x, y)| x + y)));
        prop_assert_eq!(a - b, fitted(both.map(|(x, y)| x - y)));
        prop_assert_eq!(a * factor, fitted(x.map(|x| x * i128::from(factor))));
        let mut assigned = [a; 3];
        assigned[0] += b;
        assigned[1] -= b;
        assigned[2] *= factor;
        prop_assert_eq!(assigned, [a + b, a - b, a * factor]);
        prop_assert_eq!(a.known().map(i128::from), x);
        prop_assert_eq!(a.charge(), charge(x, ChargeError::NoPrice));
        let reason = if x.is_some() { ChargeError::Overflow } else { ChargeError::NoPrice };
        prop_assert_eq!((a * factor).charge(), charge((a * factor).known().map(i128::from), reason));

        let rank = |cost, exact: Option<i128>| match exact {
            Some(exact) => 2 * exact - i128::from(cost == Cost::IGNORED),
            None => i128::MAX - i128::from(cost == Cost::UNKNOWN),
        };
        prop_assert_eq!(a.cmp(&b), rank(a, x).cmp(&rank(b, y)));
    }

    #[test]
    fn a_size_times_a_count_is_exact_or_unknown(a in times(), b in times(), count in times()) {
        let [x, y] = [a, b].map(Total::<u64>::from);
        prop_assert_eq!((x + y).charge(), a.checked_add(b).ok_or(ChargeError::Overflow));
        prop_assert_eq!((x * count).charge(), a.checked_mul(count).ok_or(ChargeError::Overflow));
        let difference = i64::try_from(i128::from(a) - i128::from(b)).ok();
        prop_assert_eq!((x - y).known(), difference);
        let product = difference.map(|difference| i128::from(difference) * i128::from(count));
        prop_assert_eq!(((x - y) * count).known(), product.and_then(|exact| exact.try_into().ok()));
    }

    #[test]
    fn a_total_counts_each_overflow(first in vec(cost(), 0..6), second in vec(cost(), 0..3)) {
        let [a, b] = [&first, &second].map(|costs| costs.iter().map(|pair| pair.0).sum::<Total<i64>>());
        let exact = first.iter().map(|pair| pair.1).fold((0, 0), step);
        prop_assert_eq!(parts(a), exact);
        prop_assert_eq!(a.charge().ok(), exact.0.try_into().ok().filter(|_| exact.1 == 0));

        let with_both = (exact.0, exact.1 + b.unestimated());
        prop_assert_eq!(parts(a + b), step(with_both, Some(parts(b).0)));
        prop_assert_eq!(parts(a - b), step(with_both, Some(-parts(b).0)));
        let mut assigned = [a; 2];
        assigned[0] += b;
        assigned[1] -= b;
        prop_assert_eq!(assigned, [a + b, a - b]);
    }

    #[test]
    fn a_formula_rounds_each_term_toward_zero(
        base in number(),
        terms in vec((number(), prop_oneof![1..5_u64, 1..=u64::MAX], any::<u64>(), 0..64), 0..3),
    ) {
        let (mut text, mut exact, mut counts) = (vec![base.to_string()], Some(i128::from(base)), Vec::new());
        let mut of_terms = Vec::new();
        for (index, (numerator, denominator, count, shift)) in terms.into_iter().enumerate() {
            let count = count >> shift;
            let cost = i128::from(numerator) * i128::from(count) / i128::from(denominator);
            text.push(format!("{numerator} * q{index} / {denominator}"));
            exact = exact.and_then(|sum| sum.checked_add(cost));
            of_terms.push(((numerator, denominator), fitted(Some(cost))));
            counts.push(count);
        }
        let formula: Formula = text.join(" + ").parse().unwrap();
        let count = |name: &str| counts[name[1..].parse::<usize>().unwrap()];
        prop_assert_eq!(formula.evaluate(|name| Some(count(name))), fitted(exact));
        let found = formula.terms().map(|term| (term.rate(), term.cost(count(term.quantity()))));
        prop_assert_eq!(found.collect::<Vec<_>>(), of_terms);
    }
}

#[test]
fn the_lowest_eight_numbers_are_unknown() {
    assert!((i64::MIN..LOWEST).all(|number| Cost::new(number) == Cost::UNKNOWN));
    assert_eq!((Cost::new(LOWEST).known(), Cost::default()), (Some(LOWEST), Cost::UNSET));
    let costs = [Cost::UNSET, Cost::UNKNOWN, Cost::IGNORED, Cost::new(-3)];
    assert_eq!(format!("{costs:?} {:>3}", costs[3]), "[unset, unknown, ignored, -3]  -3");
}

#[test]
fn a_weighted_total_is_charged_rounded_up() {
    let total = |costs: &[(f64, Cost)]| costs.iter().copied().sum::<Total<f64>>();
    let (seven, unknown) = (total(&[(0.5, 7.into())]), total(&[(0.0, Cost::UNKNOWN)]));
    assert_eq!(
        [seven, seven + seven, seven - seven - seven].map(|total| total.charge()),
        [Ok(4), Ok(7), Err(ChargeError::Negative)]
    );
    assert_eq!(
        (unknown.charge(), (unknown - unknown).unestimated()),
        (Err(ChargeError::NoPrice), 2)
    );
    assert_eq!((seven * 1e19).charge(), Err(ChargeError::Overflow));
    for frequency in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(total(&[(frequency, 1.into())]).known(), None);
    }
}

#[test]
fn a_failed_cost_keeps_its_reason_and_still_equals_unknown() {
    let formula: Formula = "1 + 2 * words".parse().unwrap();
    let hasher = RandomState::new();
    for (words, reason) in
        [(None, ChargeError::MissingQuantity), (Some(u64::MAX), ChargeError::Overflow)]
    {
        let cost = formula.evaluate(|_| words);
        assert_eq!([cost, cost * 2, Cost::new(1) + cost].map(Cost::charge), [Err(reason); 3]);
        assert_eq!((cost, hasher.hash_one(cost)), (Cost::UNKNOWN, hasher.hash_one(Cost::UNKNOWN)));

        let [failed, unknown] =
            [cost, Cost::UNKNOWN].map(|cost| [cost, 1.into()].into_iter().sum::<Total<i64>>());
        assert_eq!(
            [failed, Total::default() + failed, failed * 2].map(|total| total.charge()),
            [Err(reason); 3]
        );
        assert_eq!((failed, hasher.hash_one(failed)), (unknown, hasher.hash_one(unknown)));
    }
}
