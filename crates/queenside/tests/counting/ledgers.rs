use std::fs;
use std::path::PathBuf;

use queenside::count::{Counter, Kernel, Plan, Shard};
use queenside::ledger::{Audit, Ledgers, Salvage};
use queenside::{Control, Error, Remedy, Result};
use tempfile::TempDir;

/// Written by the first release. It must open in every later one, so never regenerate it.
pub const VERSION_1: &str = include_str!("format-1.ledger");
/// The same, for plans 2 and 3.
pub const PLAN_2: &str = include_str!("plan-2.ledger");
pub const PLAN_3: &str = include_str!("plan-3.ledger");
pub const N: usize = 12;
pub const TOTAL: u128 = 14_200;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    fn count(&self, n: usize, index: usize, of: usize) -> PathBuf {
        let path = self.path(&format!("{n}-{index}-{of}.ledger"));
        Counter::new(n)
            .ledger(&path)
            .subtotal(Shard::new(index, of).unwrap(), &Control::new())
            .unwrap();
        path
    }
}

pub fn resume(path: &PathBuf) -> Result<u128> {
    Counter::new(N).ledger(path).total(&Control::new())
}

pub fn sealed(text: &str) -> String {
    format!("{text} {:08x}\n", crc32fast::hash(text.as_bytes()))
}

/// The fixture, with one field of one line changed under a good checksum.
fn forged(line: usize, field: usize, value: &str) -> String {
    let mut lines: Vec<String> = VERSION_1.split_inclusive('\n').map(String::from).collect();
    let mut fields: Vec<&str> = lines[line].split(' ').collect();
    fields.pop();
    fields[field] = value;
    lines[line] = sealed(&fields.join(" "));
    lines.concat()
}

#[test]
fn stored_ledgers_merge_audit_and_resume_unchanged() {
    let folder = Folder::new();
    for stored in [VERSION_1, PLAN_2, PLAN_3] {
        let path = folder.with("old", stored);
        let ledgers = Ledgers::read([&path]).unwrap();
        assert_eq!(ledgers.total().unwrap(), Some(TOTAL));
        let audit = Audit::default()
            .all(true)
            .kernel(Kernel::Portable)
            .run(&ledgers, &Control::new())
            .unwrap();
        assert_eq!((audit.blocks.len() as u64, audit.mismatches), (ledgers.blocks(), vec![]));
        assert_eq!(resume(&path).unwrap(), TOTAL);
        assert_eq!(fs::read_to_string(path).unwrap(), stored);
    }
}

/// Each place in the stored ledgers, but for the middle lines of the longer one.
fn places() -> impl Iterator<Item = (&'static str, usize)> {
    let is_near_an_end = |&(stored, at): &(&str, usize)| at < 200 || at + 200 > stored.len();
    [VERSION_1, PLAN_2, PLAN_3]
        .into_iter()
        .flat_map(|stored| (0..stored.len()).map(move |at| (stored, at)))
        .filter(is_near_an_end)
}

#[test]
fn a_ledger_cut_at_any_byte_resumes() {
    let folder = Folder::new();
    for (stored, length) in places() {
        let path = folder.with("cut", &stored[..length]);
        let merged = Ledgers::read([&path]).ok().and_then(|ledgers| ledgers.total().ok()?);
        assert_eq!(merged, (length == stored.len() - 1).then_some(TOTAL), "cut at {length}");
        assert_eq!(resume(&path).unwrap(), TOTAL, "cut at {length}");
        assert_eq!(
            Ledgers::read([&path]).unwrap().total().unwrap(),
            Some(TOTAL),
            "cut at {length}"
        );
        let whole_lines = stored[..length].rfind('\n').unwrap_or(0);
        assert!(fs::read_to_string(path).unwrap().starts_with(&stored[..whole_lines]));
    }
}

#[test]
fn a_changed_byte_is_an_error_that_salvage_mends() {
    for (stored, at) in places().filter(|(stored, at)| at + 1 < stored.len()) {
        let (folder, mut bytes) = (Folder::new(), stored.as_bytes().to_vec());
        bytes[at] ^= 1;
        let path = folder.with("damaged", &bytes);
        assert!(matches!(resume(&path), Err(Error::Ledger { .. })), "byte {at}");
        assert!(matches!(Ledgers::read([&path]), Err(Error::Ledger { .. })), "byte {at}");

        let new = folder.path("new");
        let report = Salvage::default().run([&path], &new).unwrap();
        assert!(
            report.damaged == 1 && report.kept + 3 >= stored.lines().count() as u64,
            "byte {at}"
        );
        assert_eq!(report.plan == Plan::Two, stored == PLAN_2);
        assert_eq!(resume(&new).unwrap(), TOTAL);
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn ledgers_as_crashes_and_editors_leave_them_read_the_same() {
    let folder = Folder::new();
    for text in [
        VERSION_1.replace('\n', "\r\n"),
        format!("\u{feff}{VERSION_1}\n\n"),
        VERSION_1.repeat(2),
        VERSION_1.to_owned() + &"\0".repeat(100_000),
    ] {
        let path = folder.with("saved", text);
        assert_eq!(Ledgers::read([&path]).unwrap().total().unwrap(), Some(TOTAL));
        assert_eq!(resume(&path).unwrap(), TOTAL);
    }
}

#[test]
fn a_line_that_lost_only_its_end_to_zeros_is_torn() {
    let folder = Folder::new();
    assert_eq!(
        resume(&folder.with("torn", VERSION_1.trim_end().to_owned() + "\0\0")).unwrap(),
        TOTAL
    );
}

#[test]
fn the_wrong_file_is_refused_and_left_alone() {
    let folder = Folder::new();
    let repeat = forged(1, 2, "77").split_inclusive('\n').nth(1).unwrap().to_owned();
    for (text, cause) in [
        (forged(0, 1, "2"), "format version 2"),
        (forged(0, 3, "plan=other"), "plan other"),
        (forged(0, 4, "shard=0/2"), "shard 0/2, not"),
        (sealed("queenside-ledger 1 n=13 plan=colour-32x32x16 shard=0/1"), "for n = 13"),
        (forged(2, 0, "13"), "line 3"),
        (forged(2, 1, "999"), "line 3"),
        (forged(2, 2, &u128::MAX.to_string()), "line 3"),
        (VERSION_1.to_owned() + &repeat, "but 77"),
        (VERSION_1.split_once('\n').unwrap().1.to_owned(), "header is missing"),
        (sealed("11 0 674 avx2 0.1.0").trim_end().to_owned(), "header is missing"),
        ("my notes".to_owned(), "no ledger"),
        ("queenside-ledger notes: run on node7".to_owned(), "damaged"),
        (format!("queenside-ledger 1 n={}\nmore\n", "x".repeat(300)), "damaged"),
        (VERSION_1.replace('\n', "\r").replacen('\r', "\n", 1), "line 2"),
    ] {
        let path = folder.with("wrong", &text);
        let message = resume(&path).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
    let mixed = Ledgers::read([folder.count(8, 0, 1), folder.count(9, 0, 1)]);
    assert!(mixed.unwrap_err().to_string().contains("n = 9"));
}

#[test]
fn ledgers_cut_in_different_ways_merge() {
    let folder = Folder::new();
    let mut paths = vec![folder.count(15, 0, 2), folder.count(15, 1, 5)];
    let partial = Ledgers::read(&paths).unwrap();
    let missing =
        partial.missing_blocks().iter().map(|(first, last)| last + 1 - first).sum::<u64>();
    assert_eq!(
        (partial.total().unwrap(), missing + partial.blocks_counted()),
        (None, partial.blocks())
    );

    paths.extend(
        partial
            .missing_shards(partial.finest_cut())
            .iter()
            .map(|shard| folder.count(15, shard.index(), shard.of())),
    );
    let whole = Ledgers::read(&paths).unwrap();
    assert_eq!(
        (whole.total().unwrap(), whole.missing_shards(7), whole.missing_blocks()),
        (Some(2_279_184), vec![], vec![])
    );
}

#[test]
fn a_full_audit_catches_any_forged_subtotal() {
    let folder = Folder::new();
    for (line, text) in VERSION_1.lines().enumerate().skip(1) {
        let ledgers = Ledgers::read([folder.with("forged", forged(line, 2, "80000"))]).unwrap();
        let found = Audit::default().all(true).run(&ledgers, &Control::new()).unwrap().mismatches;
        let [mismatch] = &found[..] else { panic!("{found:?}") };
        assert!(text.starts_with(&format!("{N} {} {} ", mismatch.block, mismatch.recounted)));
        assert_ne!(mismatch.recounted_by.to_string(), mismatch.recorded_by);
    }
}

#[test]
fn salvage_drops_suspect_lines_and_overwrites_nothing() {
    let folder = Folder::new();
    let (good, by_gpu) = (folder.with("good", VERSION_1), folder.with("gpu", forged(1, 3, "gpu")));
    let kept = |salvage: Salvage, paths: &[&PathBuf], name| {
        salvage.run(paths, folder.path(name)).unwrap().kept
    };
    let all = VERSION_1.lines().count() as u64 - 1;
    assert_eq!(kept(Salvage::default().drop_kernel("gpu"), &[&by_gpu], "a"), all - 1);
    assert_eq!(kept(Salvage::default().drop_version("0.1.0"), &[&by_gpu], "b"), 0);
    assert_eq!(kept(Salvage::default().drop_blocks([3, 4]), &[&good], "c"), all - 2);
    let misspelt =
        Salvage::default().drop_kernel("gpu").drop_version("9").run([&by_gpu], folder.path("e"));
    assert!(misspelt.unwrap_err().to_string().ends_with("avx2 0.1.0, gpu 0.1.0"));
    let with_a_match = Salvage::default().drop_blocks([3]);
    for misspelt in [with_a_match.clone().drop_kernel("gnu"), with_a_match.drop_blocks([3, 99])] {
        let refusal = misspelt.run([&by_gpu], folder.path("e")).unwrap_err().to_string();
        assert!(refusal.starts_with("no line matches"), "{refusal}");
    }
    assert_eq!(
        kept(Salvage::default(), &[&good, &folder.with("bad", forged(1, 2, "77"))], "d"),
        all - 1
    );
    assert_eq!(resume(&folder.path("d")).unwrap(), TOTAL);

    assert!(matches!(Salvage::default().run([&by_gpu], &good), Err(Error::Options(_))));
    assert_eq!(fs::read_to_string(good).unwrap(), VERSION_1);
}

#[test]
#[cfg_attr(windows, ignore = "nobody else can change an open ledger there")]
fn a_ledger_replaced_during_the_count_is_reported() {
    let folder = Folder::new();
    let (path, other) = (folder.path("a"), folder.with("other", ""));
    let target = path.clone();
    let control = Control::new().on_progress(move |_| drop(fs::rename(&other, &target)));
    let message = Counter::new(N).ledger(path).total(&control).unwrap_err().to_string();
    assert!(message.contains("moved or replaced"), "{message}");
}

#[test]
#[cfg_attr(windows, ignore = "nobody else can change an open ledger there")]
fn a_ledger_cut_short_or_added_to_during_the_count_is_reported() {
    for (length, change) in [(0, "cut short"), (70, "cut short"), (9999, "added to")] {
        let folder = Folder::new();
        let (path, once) = (folder.path("a"), std::sync::Once::new());
        let counter = Counter::new(N).ledger(&path);
        let resize = move || fs::File::options().write(true).open(&path)?.set_len(length);
        let control = Control::new().on_progress(move |progress| {
            if progress.done > 0 {
                once.call_once(|| resize().unwrap());
            }
        });
        let message = counter.total(&control).unwrap_err().to_string();
        assert!(message.contains(change), "{message}");
    }
}

#[test]
fn a_last_line_that_no_writer_could_have_begun_is_kept() {
    let folder = Folder::new();
    for stored in [VERSION_1, PLAN_2, PLAN_3] {
        for note in
            ["checked by hand", "ok", "14200", "12 queens", "12 3 4 apples", "12 3 4 gpu 0.1.0 zz"]
        {
            let text = format!("{stored}{note}");
            let path = folder.with("noted", &text);
            for refusal in [resume(&path).unwrap_err(), Ledgers::read([&path]).unwrap_err()] {
                assert_eq!(refusal.remedy(), Some(Remedy::Salvage), "{note}");
            }
            assert_eq!(fs::read_to_string(path).unwrap(), text);
        }
    }
}

#[test]
fn an_odd_total_is_given_by_nothing_and_can_still_be_audited() {
    let folder = Folder::new();
    let path = folder.with("odd", forged(1, 2, "77"));
    let (ledgers, control) = (Ledgers::read([&path]).unwrap(), Control::new());
    let whole = Counter::new(N).ledger(&path).subtotal(Shard::new(0, 1).unwrap(), &control);
    for refusal in [ledgers.total().map(drop), resume(&path).map(drop), whole.map(drop)] {
        assert_eq!(refusal.unwrap_err().remedy(), Some(Remedy::AuditAll));
    }
    assert_eq!(Audit::default().all(true).run(&ledgers, &control).unwrap().mismatches.len(), 1);
}

#[test]
fn a_ledger_can_be_read_but_not_written_while_it_is_counted_into() {
    let folder = Folder::new();
    let (path, (seen, sightings)) = (folder.path("live"), std::sync::mpsc::channel());
    let counter = Counter::new(N).ledger(&path);
    let control = Control::new().on_progress(move |_| {
        seen.send((Ledgers::read([&path]).is_ok(), resume(&path).unwrap_err().to_string()))
            .unwrap();
    });
    assert_eq!(counter.total(&control).unwrap(), TOTAL);
    let (was_read, refusal) = sightings.recv().unwrap();
    assert!(was_read && refusal.contains("another count is writing"), "{refusal}");
}

#[test]
fn joined_shards_are_salvaged_as_the_whole_count() {
    let folder = Folder::new();
    let joined = [0, 1].map(|index| fs::read(folder.count(N, index, 2)).unwrap()).concat();
    let report =
        Salvage::default().run([folder.with("joined", joined)], folder.path("new")).unwrap();
    assert_eq!((report.shard.of(), resume(&folder.path("new")).unwrap()), (1, TOTAL));
}
