//! Writes random programs, compiles them, and compares every answer with a plain model.
//!
//! `NODEINFO_BATCHES=50 cargo test --test builds generated -- --ignored` runs more than CI's one batch.

mod hierarchy;
mod items;
mod nesting;
mod source;
mod versions;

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
    let scratch = Scratch::user("nestings", VERIFY);
    let programs = [nesting::program, nesting::program_with_handles];
    for (seed, program) in (0..batches()).flat_map(|seed| programs.map(|it| (seed, it))) {
        let (source, expected) = program(seed);
        assert!(expected.matches(',').count() > 100, "seed {seed} has too few handles");
        let output = scratch.write("src/main.rs", &source).cargo("run", &[]);
        assert_eq!(output.lines().count(), expected.lines().count());
        for (index, (found, expected)) in output.lines().zip(expected.lines()).enumerate() {
            assert_eq!(found, expected, "seed {seed}, value {index}");
        }
    }
}

#[test]
#[ignore = "compiles what it generates"]
fn a_frozen_file_outlasts_any_edit_of_the_declarations() {
    let more = "nodeinfo = { path = '$ROOT/nodeinfo', features = ['serde'] }";
    let scratch = Scratch::in_edition("versions", "2024", more);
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
fn after_a_mistake_each_handle_is_visited_or_the_sweep_says_so() {
    let scratch = Scratch::user("slips", VERIFY);
    for seed in 0..batches() {
        let (source, expected) = nesting::program_with_slips(seed);
        let output = scratch.write("src/main.rs", &source).cargo("run", &[]);
        assert_eq!(output.lines().count(), expected.lines().count());
        let wrong: Vec<_> = output
            .lines()
            .zip(expected.lines())
            .filter(|(it, right)| !it.ends_with(right))
            .collect();
        assert!(wrong.len() > 3, "seed {seed} loses too few handles");
        for (found, _) in wrong {
            assert!(found.starts_with("warned"), "seed {seed}: {found}");
        }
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
