//! `count` and `estimate`.

use serde_json::json;

use crate::{object, printed, run};

#[test]
fn count_prints_the_bare_number() {
    for (arguments, number) in [
        ("0", "1"),
        ("2", "0"),
        ("12", "14200"),
        ("12 --fundamental", "1787"),
        ("12 --kernel portable --threads 3", "14200"),
        ("12 --method backtrack", "14200"),
        ("12 --method pairs", "14200"),
        ("12 --method pairs --plan 1", "14200"),
        ("12 --method halves --plan 2", "14200"),
        ("13 --torus", "4524"),
    ] {
        assert_eq!(printed(&format!("count {arguments}"), ""), format!("{number}\n"));
    }
}

#[test]
fn json_has_counts_as_strings() {
    assert_eq!(printed("count 8 --json", ""), "{\"n\":8,\"total\":\"92\",\"plan\":1}\n");
    let classes = json!({"1": "0", "2": "0", "4": "1", "8": "11"});
    let expected =
        json!({"n": 8, "total": "92", "fundamental": "12", "classes": classes, "plan": 1});
    assert_eq!(object(run("count 8 --classes --json", "")), (0, expected));
}

#[test]
fn a_shard_never_claims_a_total() {
    let mut sum = 0;
    for index in 0..3 {
        let (_, shard) = object(run(&format!("count 12 --shard {index}/3 --json"), ""));
        assert!(shard.get("total").is_none());
        let subtotal = shard["subtotal"].as_str().unwrap();
        let text = printed(&format!("count 12 --shard {index}/3"), "");
        assert_eq!(text, format!("shard {index}/3 subtotal {subtotal} plan 1\n"));
        sum += subtotal.parse::<u32>().unwrap();
    }
    assert_eq!(sum, 14_200);
}

#[test]
fn bad_input_gets_one_line() {
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    for (arguments, cause) in [
        ("count -1", "whole number"),
        ("count eight", "whole number"),
        ("count 33", "limit of 32"),
        ("count 99999999999999999999", "too large"),
        ("count 8 --threads 0", "1 or more"),
        ("count 8 --threads 100000", "limit of 4096"),
        ("count 8 --kernel mmx", "no mmx kernel"),
        (&format!("count 8 --kernel {foreign}"), "kernel here"),
        ("count 8 --shard 4/4", "0 to K - 1"),
        ("count 8 --shard 1", "I/K"),
        ("count 8 --shard 0/2 --fundamental", "cannot be used with"),
        ("count 7 --torus --ledger a.ledger", "torus"),
        ("count 7 --method backtrack --shard 0/2", "backtracking"),
        ("count 8 --plan 4", "1, 2 or 3"),
        ("count 9 --plan 3", "even n"),
        ("count 7 --torus --plan 2", "torus"),
        ("count 7 --torus --method pairs", "torus"),
        ("count 7 --method backtrack --plan 1", "backtracking"),
        ("estimate 8 --method backtrack --seed 1", "backtracking"),
        ("slurm 8 --shards 2 --dir d --method backtrack", "backtracking"),
        ("estimate 20001 --seed 1", "limit of 20000"),
        ("estimate 33 --method pairs", "forecast"),
        ("estimate 2001 --by-square --seed 1", "limit of 2000"),
        ("count 25 --by-square", "estimate 25 --by-square"),
        ("count 8 --by-square --torus", "torus"),
        ("count 9..4", "reversed"),
        ("count 30..33", "limit of 32"),
        ("count 4,33 --torus", "limit of 32"),
        ("count 4,86 --symmetric quarter", "limit of 85"),
        ("count 4,65 --pieces 2", "limit of 4096"),
        ("count 25 --by-square", "limit of 24"),
        ("count 4..8 --shard 0/2", "one size"),
        ("list 8 --skip 92", "the list has 92"),
        ("list 14 --skip 365596", "the list has 365,596"),
        ("list 25 --skip 10000000000", "limit of 24"),
        ("list 65 --symmetric half", "limit of 4096"),
        ("sample 20001 --seed 1", "limit of 20000"),
        ("sample 25 --tolerance 0 --seed 1", "limit of 24"),
        ("sample 8 --tolerance -1 --seed 1", "tolerance"),
        ("complete -n 8 --seconds 1", "for --estimate"),
        ("estimate 20 --samples 1 --seed 1", "at least 2"),
        ("slurm 8 --shards 0 --dir d", "from 1 to"),
    ] {
        let (code, output, errors) = run(arguments, "");
        assert_eq!(
            (code, output.as_str(), errors.lines().count()),
            (2, "", 1),
            "{arguments}: {errors}"
        );
        assert!(errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn a_seed_repeats_an_estimate_on_any_number_of_threads() {
    let estimate = |threads| {
        object(run(&format!("estimate 18 --samples 500 --seed 3 --json --threads {threads}"), "")).1
    };
    let (one, three) = (estimate(1), estimate(3));
    assert_eq!(
        (&one["estimate"], &one["standard_error"]),
        (&three["estimate"], &three["standard_error"])
    );
}

#[test]
fn a_fixed_sample_forecasts_only_if_asked() {
    for (more, forecasts) in [("", false), (" --forecast", true), (" --plan 3", true)] {
        let (_, report) = object(run(&format!("estimate 18 --samples 99 --json{more}"), ""));
        assert_eq!(report["seconds_high"].as_f64().is_some_and(|time| time > 0.0), forecasts);
    }
}

#[test]
fn a_list_of_sizes_is_counted_until_the_time_limit() {
    assert_eq!(crate::printed("count 4,6..7", ""), "4 2\n6 4\n7 40\n");
    let (code, output, _) = crate::run("count 8,22 --threads 1 --time-limit 1", "");
    assert_eq!((code, &*output), (3, "8 92\n"));
}
