//! `verify_edges` and `verify_inputs`.

use nodeinfo::prelude::*;
use nodeinfo::{EdgeError, verify_edges, verify_inputs};

#[node_info(inputs = u32)]
enum Op {
    #[node_info(allowed_usage_types = [Guard])]
    Check(#[node_info(successor)] u32),
    Use(u32),
    Guarded(#[node_info(input = Guard)] u32),
    Loose(#[node_info(input = Unchecked)] u32),
}

#[test]
fn cycles_and_empty_graphs_are_sound() {
    assert_eq!(
        verify_edges([(3, Op::Use(3)), (1, Op::Check(2)), (2, Op::Guarded(1)), (0, Op::Loose(2))]),
        Ok(())
    );
    assert_eq!(verify_edges(Vec::<(u32, &Op)>::new()), Ok(()));
}

#[test]
fn each_error_is_one_error() {
    let graph = [
        (5, Op::Check(9)),
        (1, Op::Guarded(2)),
        (2, Op::Loose(7)),
        (5, Op::Use(1)),
        (5, Op::Guarded(5)),
    ];
    let errors = verify_edges(graph.iter().map(|(id, op)| (*id, op))).unwrap_err();
    assert_eq!(
        errors.to_string(),
        "\
the graph has 5 errors:
  node 5 (Op::Check): `0` points to 9, which is not in the graph
  node 1 (Op::Guarded): `0` uses 2 (Op::Loose) as `Guard`, which it does not allow
  node 2 (Op::Loose): `0` points to 7, which is not in the graph
  node 5 (Op::Use): an earlier node has the same id
  node 5 (Op::Guarded): an earlier node has the same id"
    );
    assert_eq!(format!("{errors:?}"), errors.to_string());
    let parts = |error: &EdgeError| (error.class().short_name(), error.field().is_some());
    assert_eq!(
        (&errors).into_iter().map(parts).skip(2).take(2).collect::<Vec<_>>(),
        [("Loose", true), ("Use", false)]
    );
    assert_eq!(verify_inputs(graph).unwrap_err().len(), 4);
}

#[test]
fn a_million_errors_print_as_a_few_lines() {
    let lines = |count: u32| {
        let errors = verify_edges((0..count).map(|id| (id, Op::Use(u32::MAX)))).unwrap_err();
        assert!(errors.len() == count as usize && !errors.is_empty());
        errors.to_string().lines().map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(lines(1_000_000)[21..], ["  and 999980 more"]);
    assert_eq!((lines(20).len(), lines(1)[0].as_str()), (21, "the graph has 1 error:"));
}

#[test]
fn comparisons_grow_as_n_log_n() {
    use std::cell::Cell;
    use std::cmp::Ordering;

    thread_local!(static COMPARISONS: Cell<u32> = const { Cell::new(0) });

    #[derive(Debug, PartialEq, Eq)]
    struct Id(u32);
    impl Ord for Id {
        fn cmp(&self, other: &Self) -> Ordering {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0.cmp(&other.0)
        }
    }
    impl PartialOrd for Id {
        fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
            Some(self.cmp(other))
        }
    }
    #[node_info(inputs = Id)]
    struct Use(Id);

    for count in [1000, 100_000] {
        verify_edges((0..count).map(|id| (Id(id * 7919 % count), Use(Id(id))))).unwrap();
        assert!((count..3 * count * count.ilog2()).contains(&COMPARISONS.take()));
    }
}
