//! Ledgers of several plans, and of two methods.

use std::fs;

use queenside::count::{Algorithm, Counter, Kernel, Plan, Shard};
use queenside::ledger::{Audit, Ledgers, Salvage};
use queenside::{Control, Remedy};

use crate::ledgers::{Folder, N, PLAN_2, PLAN_3, TOTAL, VERSION_1, resume, sealed};

fn first_lines(stored: &str, lines: usize) -> String {
    stored.split_inclusive('\n').take(lines).collect()
}

fn without_header(stored: &str) -> &str {
    stored.split_once('\n').unwrap().1
}

#[test]
fn either_method_resumes_a_ledger_on_the_plan_of_its_header() {
    let folder = Folder::new();
    for (stored, plan, other) in [
        (VERSION_1, Plan::One, Plan::Two),
        (PLAN_2, Plan::Two, Plan::Three),
        (PLAN_3, Plan::Three, Plan::One),
    ] {
        for method in [Algorithm::Halves, Algorithm::Pairs] {
            let path = folder.with("begun", first_lines(stored, 4));
            let counter = Counter::new(N).method(method).ledger(&path);
            let refusal = counter.clone().plan(other).total(&Control::new()).unwrap_err();
            assert!(refusal.to_string().contains("choose no plan to resume"), "{refusal}");
            assert_eq!(fs::read_to_string(&path).unwrap(), first_lines(stored, 4));

            assert_eq!(counter.settled_plan(), Some(plan));
            assert_eq!(counter.total(&Control::new()).unwrap(), TOTAL);
            assert_eq!(Ledgers::read([&path]).unwrap().plan(), plan);
        }
    }
}

#[test]
fn a_large_ledger_of_plan_1_keeps_its_plan() {
    let folder = Folder::new();
    let path = folder.with("old", sealed("queenside-ledger 1 n=28 plan=colour-32x32x16 shard=0/1"));
    assert_eq!(Counter::new(28).ledger(path).settled_plan(), Some(Plan::One));
}

#[test]
fn shards_of_later_plans_merge_whichever_method_counted_them() {
    for (n, plan, total) in [(15, Plan::Two, 2_279_184), (16, Plan::Three, 14_772_512)] {
        let folder = Folder::new();
        let count = |index: usize, method| {
            let counter = Counter::new(n).ledger(folder.path(&format!("{index}.ledger")));
            let counter = counter.plan(plan).method(method);
            counter.subtotal(Shard::new(index, 3).unwrap(), &Control::new()).unwrap()
        };
        let some = count(0, Algorithm::Halves) + count(2, Algorithm::Pairs);
        let missing = Ledgers::read([folder.path("")]).unwrap().missing_shards(3);
        assert_eq!(missing, [Shard::new(1, 3).unwrap()]);
        assert_eq!(some + count(1, Algorithm::Pairs), total);
        let ledgers = Ledgers::read([folder.path("")]).unwrap();
        assert_eq!(ledgers.total().unwrap(), Some(total));
        assert_eq!(
            Audit::default().all(true).run(&ledgers, &Control::new()).unwrap().status,
            "passed"
        );
    }
}

#[test]
fn plan_3_has_no_odd_size_in_a_count_or_a_ledger() {
    let refusal = Counter::new(13).plan(Plan::Three).total(&Control::new()).unwrap_err();
    assert!(refusal.to_string().contains("even n"), "{refusal}");
    let folder = Folder::new();
    for line in
        ["queenside-ledger 1 n=13 plan=colour-bracelets shard=0/1", "13 0 0 avx2 0.1.1 plan=3"]
    {
        let path = folder.with("odd", sealed(line));
        assert!(Ledgers::read([&path]).is_err());
        assert!(Salvage::default().run([&path], folder.path("new")).is_err());
    }
}

#[test]
fn two_plans_never_add_up_whatever_became_of_the_headers() {
    let stored = [first_lines(VERSION_1, 4), first_lines(PLAN_2, 4)];
    let headers =
        |stored: &str| [first_lines(stored, 1), stored[1..30].to_owned() + "\n", String::new()];
    for [first, second] in [[&stored[0], &stored[1]], [&stored[1], &stored[0]]] {
        for [header, other] in
            headers(first).iter().flat_map(|a| headers(second).map(|b| [a.clone(), b]))
        {
            let (folder, [first, second]) =
                (Folder::new(), [first, second].map(|text| without_header(text)));
            let apart = vec![
                folder.with("a", format!("{header}{first}")),
                folder.with("b", format!("{other}{second}")),
            ];
            let joined = vec![folder.with("joined", format!("{header}{first}{other}{second}"))];
            assert!(resume(&joined[0]).is_err());
            for paths in [apart, joined] {
                assert!(Ledgers::read(&paths).is_err());
                let refusal = Salvage::default().run(&paths, folder.path("new")).unwrap_err();
                assert_eq!(refusal.remedy(), Some(Remedy::SalvageOnePlan), "{refusal}");

                for plan in [Plan::One, Plan::Two] {
                    let report =
                        Salvage::default().plan(plan).run(&paths, folder.path("new")).unwrap();
                    assert_eq!((report.plan, report.kept, report.dropped), (plan, 3, 3));
                    assert_eq!(resume(&folder.path("new")).unwrap(), TOTAL);
                    fs::remove_file(folder.path("new")).unwrap();
                }
            }
        }
    }
}

#[test]
fn a_sound_header_does_not_vouch_for_lines_of_the_other_plan() {
    let folder = Folder::new();
    for (header, lines) in
        [(VERSION_1, PLAN_2), (PLAN_2, VERSION_1), (PLAN_2, PLAN_3), (PLAN_3, PLAN_2)]
    {
        let path = folder.with("swapped", first_lines(header, 1) + without_header(lines));
        for refusal in [Ledgers::read([&path]).unwrap_err(), resume(&path).unwrap_err()] {
            assert!(refusal.to_string().contains("line 2 is of plan"), "{refusal}");
        }
    }
}

#[test]
fn an_audit_recounts_by_the_other_method_unless_told_otherwise() {
    let folder = Folder::new();
    for (label, other) in
        [("avx2", Algorithm::Pairs), ("gpu", Algorithm::Pairs), ("pairs-avx2", Algorithm::Halves)]
    {
        let forged = first_lines(PLAN_2, 1) + &sealed(&format!("{N} 20 1 {label} 0.1.0 plan=2"));
        let ledgers = Ledgers::read([folder.with("forged", forged)]).unwrap();
        let method =
            |audit: Audit| audit.run(&ledgers, &Control::new()).unwrap().mismatches[0].method;
        assert_eq!(method(Audit::default().all(true)), other);
        assert_eq!(method(Audit::default().all(true).kernel(Kernel::Portable)), other);
        assert_eq!(
            method(Audit::default().all(true).method(Algorithm::Halves).plan(Plan::Two)),
            Algorithm::Halves
        );
        assert!(Audit::default().all(true).plan(Plan::One).run(&ledgers, &Control::new()).is_err());
    }
}

#[test]
fn salvage_drops_lines_by_method_by_kernel_or_by_both() {
    let folder = Folder::new();
    let labels = ["avx2", "pairs-avx2", "pairs-neon", "pairs-neon", "pairs-neon", "gpu"];
    let line = |(block, label)| sealed(&format!("{N} {block} 0 {label} 0.1.0 plan=2"));
    let lines: String = labels.iter().enumerate().map(line).collect();
    let path = folder.with("mixed", first_lines(PLAN_2, 1) + &lines);
    for (name, dropped) in [("pairs", 4), ("halves", 2), ("avx2", 2), ("pairs-neon", 3)] {
        let report = Salvage::default().drop_kernel(name).run([&path], folder.path(name)).unwrap();
        assert_eq!(report.dropped, dropped, "{name}");
    }
}
