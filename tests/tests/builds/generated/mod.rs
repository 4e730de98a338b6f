//! Writes random programs, compiles them, and compares every answer with a plain model.
//!
//! `NODEINFO_BATCHES=50 cargo test --test builds generated -- --ignored` runs more than CI's one batch.

mod hierarchy;
mod items;
mod nesting;
mod source;
mod versions;

use fastrand::Rng;
use hierarchy::World;
use nodeinfo_tests::{Scratch, VERIFY, batches};

#[test]
#[ignore = "compiles what it generates"]
fn random_hierarchies_mean_what_a_plain_model_says() {
    let scratch = Scratch::user("generated", VERIFY);
    for seed in 0..batches() {
        let world = World::random(seed);
        let output = scratch.write("src/main.rs", &source::program(&world)).cargo("run", &[]);
        assert_eq!(output.lines().count(), world.shapes.len());
        for (shape, line) in output.lines().enumerate() {
            assert_eq!(line, world.answers(shape), "seed {seed}, {}", world.shapes[shape].name);
        }
    }
}

#[test]
#[ignore = "compiles what it generates"]
fn a_walk_visits_exactly_the_handles_that_were_put_in() {
    let scratch = Scratch::user("nestings", "");
    for seed in 0..2 * batches() {
        let mut rng = Rng::with_seed(seed);
        let (module, expected) =
            nesting::World::random(&mut rng, 40, seed % 2 == 1).module(&mut rng, "world");
        assert!(expected.matches(',').count() > 100, "seed {seed} has too few handles");
        let source = format!("{}{module} fn main() {{ world::run() }}", nesting::PRELUDE);
        assert_same_lines(
            &scratch.write("src/main.rs", &source).cargo("run", &[]),
            &expected,
            seed,
        );
    }
}

#[track_caller]
fn assert_same_lines(output: &str, expected: &str, seed: u64) {
    assert_eq!(output.lines().count(), expected.lines().count());
    for (index, (found, expected)) in output.lines().zip(expected.lines()).enumerate() {
        assert_eq!(found, expected, "seed {seed}, value {index}");
    }
}

#[test]
#[ignore = "compiles what it generates"]
fn a_frozen_file_outlasts_any_edit_of_the_declarations() {
    let more = format!("nodeinfo = {{ path = '$ROOT/nodeinfo', features = ['serde'] }}\n{VERIFY}");
    let scratch = Scratch::in_edition("versions", "2024", &more);
    for seed in 0..batches() {
        let (source, expected) = versions::program(seed);
        let output = scratch.write("src/main.rs", &source).cargo("run", &[]);
        let lines: Vec<&str> = output.lines().collect();
        assert_eq!(lines.len(), expected.len());
        for (index, (found, expected)) in lines.iter().zip(&expected).enumerate() {
            assert!(*found == "refused" || found == expected, "seed {seed}, set {index}: {found}");
        }
        let refused = lines.iter().filter(|line| **line == "refused").count();
        assert!((1..lines.len() * 2 / 3).contains(&refused), "seed {seed} has {refused} refused");
    }
}

#[test]
#[ignore = "compiles what it generates"]
fn after_a_mistake_each_handle_is_visited_or_the_program_does_not_compile() {
    const WORLDS: usize = 60;

    let scratch = Scratch::user("mistakes", "");
    for seed in 0..batches() {
        let mut rng = Rng::with_seed(seed);
        let world = |index| {
            let world = nesting::World::random(&mut rng, 4, index % 2 == 1).with_mistake(&mut rng);
            let (module, expected) = world.module(&mut rng, &format!("world{index}"));
            (index, module, expected)
        };
        let mut worlds: Vec<_> = (0..WORLDS).map(world).collect();
        // Each world has a line to itself, so an error says which to take out.
        loop {
            let mut source = nesting::PRELUDE.to_string();
            source.extend(worlds.iter().map(|(_, module, _)| module.as_str()));
            let calls: Vec<_> =
                worlds.iter().map(|(index, ..)| format!("world{index}::run();")).collect();
            let errors = scratch
                .write("src/main.rs", &format!("{source} fn main() {{ {} }}", calls.concat()))
                .errors();
            let (mut lines, count) = (nesting::PRELUDE.lines().count() + 1.., worlds.len());
            worlds.retain(|_| {
                let place = format!("src/main.rs:{}:", lines.next().unwrap());
                !errors.iter().any(|error| error.starts_with(&place))
            });
            if worlds.len() == count {
                break;
            }
        }
        assert!(
            (3..WORLDS * 3 / 4).contains(&worlds.len()),
            "seed {seed}: {} compile",
            worlds.len()
        );
        let expected: String = worlds.into_iter().map(|(.., expected)| expected).collect();
        assert_same_lines(&scratch.cargo("run", &[]), &expected, seed);
    }
}

#[test]
#[ignore = "compiles what it generates"]
fn the_attribute_leaves_an_item_as_it_was() {
    let scratch = Scratch::user("items", "");
    for seed in 0..batches() {
        let output = scratch.write("src/main.rs", &items::program(seed)).cargo("run", &[]);
        assert_eq!(output.lines().count(), items::COUNT);
        for line in output.lines() {
            let (plain, annotated) = line.split_once(" and ").unwrap();
            assert_eq!(plain, annotated, "seed {seed}");
        }
    }
}
