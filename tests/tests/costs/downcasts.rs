//! `is_a`, `as_node` and the filters, on values and through pointers.

use std::rc::Rc;
use std::sync::Arc;

use nodeinfo::prelude::*;

#[node_info(abstract, cycles = 1, size = 1)]
struct Root;

#[node_info(extends = Root)]
#[derive(Debug, PartialEq)]
struct Base(u32);

#[node_info]
struct Child(#[node_info(parent)] Base);

#[node_info(cycles = 2, size = 2)]
struct Boxed<T: 'static>(T);

#[node_info(extends = Boxed<u8>)]
struct Generic<T>(#[node_info(parent)] Boxed<T>)
where
    T: 'static;

#[node_info]
struct Borrowing<'a>(#[node_info(parent)] &'a mut Base);

#[node_info(transparent)]
enum Any {
    Child(Child),
    Shared(Rc<Child>),
    Dynamic(Box<dyn NodeInfo>),
}

fn child(number: u32) -> Child {
    Child(Base(number))
}

#[test]
fn as_node_finds_the_value_or_the_ancestor_in_it() {
    let mut node = child(1);
    assert!(node.is_a::<Child>() && node.is_a::<Root>() && !node.0.is_a::<Child>());
    node.as_node_mut::<Base>().unwrap().0 += 1;
    node.as_node_mut::<Child>().unwrap().0.0 += 1;
    assert_eq!(node.as_node(), Some(&Base(3)));
    assert!(node.as_node::<Child>().is_some());
    assert!(node.as_node::<Root>().is_none() && node.as_node_mut::<Root>().is_none());
}

#[test]
fn instantiations_share_a_class_but_not_a_type() {
    let node = Generic(Boxed("text"));
    assert_eq!(Generic::<u8>::TYPE, node.node_class());
    assert!(node.is_a::<Boxed<u8>>() && node.as_node::<Boxed<u8>>().is_none());
    assert_eq!(node.as_node::<Boxed<&str>>().unwrap().0, "text");
    assert!(node.as_node::<Generic<&str>>().is_some());
}

#[test]
fn a_node_that_borrows_still_gives_its_parent() {
    let mut base = Base(1);
    let mut node = Borrowing(&mut base);
    node.as_node_mut::<Base>().unwrap().0 = 5;
    assert_eq!(node.as_node(), Some(&Base(5)));
}

#[test]
fn only_unique_pointers_allow_writing() {
    let mut nodes =
        [Any::Child(child(1)), Any::Shared(Rc::new(child(2))), Any::Dynamic(Box::new(child(3)))];
    assert_eq!(
        nodes.each_mut().map(|node| node.as_node_mut::<Base>().is_some()),
        [true, false, true]
    );
    assert_eq!(nodes.iter().of_type::<Base>().map(|base| base.0).collect::<Vec<_>>(), [1, 2, 3]);
    let mut shared: Arc<dyn NodeInfo> = Arc::new(Base(4));
    assert_eq!((shared.as_node(), shared.estimated_size()), (Some(&Base(4)), SIZE_1));
    assert!(shared.as_node_mut::<Base>().is_none());
}

#[test]
fn filters_take_any_iterable_of_nodes() {
    trait Mine: NodeInfo {}
    impl<N: NodeInfo> Mine for N {}

    let mut nodes: Vec<Box<dyn Mine>> =
        vec![Box::new(Base(1)), Box::new(Boxed(0)), Box::new(child(2))];
    assert_eq!(nodes.iter().filter(|node| node.as_node::<Child>().is_some()).count(), 1);
    assert_eq!(nodes.iter_mut().of_type::<Base>().collect::<Vec<_>>(), [&Base(1), &Base(2)]);
    assert_eq!((&nodes).of_class(Child::TYPE).count(), 1);
    assert_eq!(nodes.of_class(Root::TYPE).count(), 2);
}
