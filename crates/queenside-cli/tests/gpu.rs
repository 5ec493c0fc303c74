//! `adapters` and `--kernel gpu`, as a user runs them.

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = cargo_bin_cmd!("queenside");
    command.current_dir(folder).args(line.split(' '));
    command
}

fn assert_refused(command: &mut Command, cause: &str) {
    let refusal = command.assert().code(2).stdout("");
    let notes = String::from_utf8_lossy(&refusal.get_output().stderr);
    assert!(notes.contains(cause), "{notes}");
}

/// No ledger is left behind either.
#[cfg(any(not(feature = "gpu"), target_os = "linux"))]
fn assert_all_refused(cause: &str, prepare: impl Fn(&mut Command) -> &mut Command) {
    let folder = TempDir::new().unwrap();
    for line in [
        "adapters",
        "count 8 --kernel gpu",
        "count 8 --kernel gpu:0 --ledger new",
        "estimate 12 --kernel gpu --seed 1",
    ] {
        assert_refused(prepare(&mut command(&folder, line)), cause);
    }
    assert!(!folder.path().join("new").exists());
}

#[test]
fn an_adapter_is_chosen_by_number() {
    let folder = TempDir::new().unwrap();
    for kernel in ["gpu:", "gpu:nvidia", "gpu:-1"] {
        assert_refused(&mut command(&folder, &format!("count 8 --kernel {kernel}")), "as in gpu:1");
    }
}

#[test]
#[cfg(not(feature = "gpu"))]
fn a_build_without_the_feature_says_how_to_get_it() {
    assert_all_refused("--features gpu", |command| command);
}

#[cfg(feature = "gpu")]
mod with_the_feature {
    use serde_json::Value;

    use super::*;

    fn output(folder: &TempDir, line: &str) -> String {
        String::from_utf8(command(folder, line).assert().success().get_output().stdout.clone())
            .unwrap()
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn without_a_driver_nothing_stands_in() {
        assert_all_refused("no graphics adapter", |command| {
            command.env("VK_DRIVER_FILES", "none.json").env("VK_ICD_FILENAMES", "none.json")
        });
    }

    #[test]
    #[ignore = "needs a GPU or lavapipe"]
    fn every_adapter_listed_counts_and_no_other() {
        let folder = TempDir::new().unwrap();
        let listing: Value = serde_json::from_str(&output(&folder, "adapters --json")).unwrap();
        let (adapters, table) =
            (listing["adapters"].as_array().unwrap(), output(&folder, "adapters"));
        assert!(!adapters.is_empty());
        for adapter in adapters {
            let [kernel, name] = ["kernel", "name"].map(|field| adapter[field].as_str().unwrap());
            assert!(table.lines().any(|line| line.contains(kernel) && line.contains(name)));
            assert_eq!(output(&folder, &format!("count 14 --kernel {kernel}")), "365596\n");
        }
        let past = format!("gpu:{}", adapters.len());
        let line = format!("count 8 --kernel {past}");
        assert_refused(&mut command(&folder, &line), &format!("there is no {past}"));

        let notes = command(&folder, "adapters").output().unwrap().stderr;
        let warned = String::from_utf8_lossy(&notes).contains("which is software");
        assert_eq!(warned, adapters[0]["kind"] == "software");
    }

    #[test]
    #[ignore = "needs a GPU or lavapipe"]
    fn gpu_and_processor_share_a_count_and_audit_each_other() {
        let folder = TempDir::new().unwrap();
        output(&folder, "count 13 --shard 0/2 --ledger a --kernel gpu:0");
        output(&folder, "count 13 --shard 1/2 --ledger b");
        let ledger = std::fs::read_to_string(folder.path().join("a")).unwrap();
        assert!(ledger.contains(" gpu ") && !ledger.contains("gpu:"), "{ledger}");
        assert_eq!(output(&folder, "merge a b"), "73712\n");
        output(&folder, "audit a --all");
        output(&folder, "audit b --all --kernel gpu");
    }

    #[test]
    #[ignore = "needs a GPU or lavapipe"]
    fn pairs_are_recorded_as_such_and_pass_an_audit() {
        let folder = TempDir::new().unwrap();
        let line = "count 14 --kernel gpu --method pairs --plan 2 --ledger a";
        assert_eq!(output(&folder, line), "365596\n");
        // The blocks with no last pair go by halves.
        let ledger = std::fs::read_to_string(folder.path().join("a")).unwrap();
        assert!(ledger.contains(" pairs-gpu ") && ledger.contains(" gpu "), "{ledger}");
        output(&folder, "audit a --all");
    }

    #[test]
    #[ignore = "needs lavapipe"]
    fn a_count_goes_on_without_subgroups_that_fail_their_check() {
        let folder = TempDir::new().unwrap();
        let mut count = command(&folder, "count 13 --kernel gpu --method pairs");
        let ran = count.env("LP_NATIVE_VECTOR_WIDTH", "1024").assert().success().stdout("73712\n");
        let notes = String::from_utf8_lossy(&ran.get_output().stderr);
        assert_eq!(notes.matches("goes on without them").count(), 1, "{notes}");
    }

    #[test]
    #[ignore = "needs a GPU or lavapipe"]
    fn the_environment_is_heeded_or_refused() {
        let folder = TempDir::new().unwrap();
        let count = |name, value| {
            let mut command = command(&folder, "count 12 --kernel gpu --method pairs");
            command.env(name, value);
            command
        };
        count("QUEENSIDE_GPU", "subgroups=0, pool=2000, filterers=4")
            .assert()
            .success()
            .stdout("14200\n");
        assert_refused(&mut count("QUEENSIDE_GPU", "pol=1"), "'pol' is none of");
        assert_refused(&mut count("QUEENSIDE_GPU", "words=1"), "words takes 2 to");
        assert_refused(&mut count("WGPU_BACKEND", "gl"), "no graphics adapter");
        assert_refused(
            count("SLURM_JOB_ID", "1").env("CUDA_VISIBLE_DEVICES", "MIG-1"),
            "MIG slice",
        );
    }

    #[test]
    #[ignore = "needs a GPU or lavapipe"]
    fn an_estimate_times_the_gpu() {
        let line = "estimate 14 --samples 200 --seed 1 --kernel gpu --json";
        let estimate: Value =
            serde_json::from_str(&output(&TempDir::new().unwrap(), line)).unwrap();
        assert!(estimate["core_seconds"].as_f64().unwrap() > 0.0);
    }
}
