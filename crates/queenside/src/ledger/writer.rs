//! Appends to a ledger so that a kill at any moment leaves at worst a torn last line.

use std::cmp::Ordering;
use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::scan::{Entry, OnDamage, Scan, without_repeats};
use super::{at, fault};
use crate::count::counter::Share;
use crate::{Error, Result};

/// Each line reaches the system at once, and so survives a kill. Waiting for the disk, to survive
/// a power cut too, is slow enough to be done only this often.
const SYNC_EVERY: Duration = Duration::from_secs(5);

pub struct Writer {
    file: File,
    path: PathBuf,
    share: Share,
    /// What the file's length must be, if nobody else has touched it.
    length: u64,
    synced: Instant,
    /// After a failed write, another would turn a torn last line into a damaged one.
    failed: bool,
}

impl Writer {
    /// Opens or creates the ledger, and returns what it already holds, sorted by block.
    pub fn open(path: &Path, share: Share) -> Result<(Self, Vec<Entry>)> {
        if fs::metadata(path).is_ok_and(|there| !there.is_file()) {
            return Err(fault(path, "a ledger must be a plain file"));
        }
        let mut file = open_alone(path)?;
        let scan = Scan::of(&file, path, OnDamage::Fail)?;
        if let Some(&found) = scan.headers.first().filter(|&&found| found != share) {
            return Err(fault(path, difference(found, share)));
        }
        let entries = without_repeats(scan.entries)?;

        file.set_len(scan.sound_bytes).map_err(at(path))?;
        let length = file.seek(SeekFrom::End(0)).map_err(at(path))?;
        let mut writer =
            Self { file, path: path.into(), share, length, synced: Instant::now(), failed: false };
        if scan.unterminated {
            writer.append("\n")?;
        }
        if scan.headers.is_empty() {
            writer.append(&share.header())?;
            writer.sync()?;
        }
        Ok((writer, entries))
    }

    pub fn record(&mut self, block: u64, subtotal: u128, kernel: &str) -> Result<()> {
        self.append(&self.share.line(block, subtotal, kernel, env!("CARGO_PKG_VERSION")))?;
        if self.synced.elapsed() >= SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        self.file.sync_data().map_err(at(&self.path))?;
        if self.failed {
            return Ok(());
        }
        self.check_length()?;
        // An editor or `mv` puts another file at the path, and our lines would then go nowhere.
        let is_there = fs::metadata(&self.path).is_ok_and(|there| there.len() == self.length);
        if is_there { Ok(()) } else { Err(self.disturbed("moved or replaced")) }
    }

    fn check_length(&self) -> Result<()> {
        match self.file.metadata().map_err(at(&self.path))?.len().cmp(&self.length) {
            Ordering::Equal => Ok(()),
            Ordering::Less => Err(self.disturbed("cut short")),
            Ordering::Greater => Err(self.disturbed("added to")),
        }
    }

    fn disturbed(&self, how: &str) -> Error {
        fault(&self.path, format!("the ledger was {how} during the count; run it again to resume"))
    }

    fn append(&mut self, line: &str) -> Result<()> {
        if self.failed {
            return Err(fault(&self.path, "a write failed; is the disk full?"));
        }
        self.check_length()?;
        self.length += line.len() as u64;
        self.file
            .write_all(line.as_bytes())
            .inspect_err(|_| self.failed = true)
            .map_err(at(&self.path))
    }
}

/// Why a ledger for one share cannot serve another.
fn difference(found: Share, wanted: Share) -> String {
    if (found.n, found.shard) != (wanted.n, wanted.shard) {
        let name = |share: Share| format!("n = {}, shard {}", share.n, share.shard);
        return format!("this ledger is for {}, not {}", name(found), name(wanted));
    }
    let (found, wanted) = (found.plan, wanted.plan);
    format!(
        "this ledger follows plan {found}, not plan {wanted}; choose no plan to resume it, or \
         give plan {wanted} a new ledger"
    )
}

const IN_USE: &str = "another count is writing to this ledger";

/// Opens a ledger so that others can read it, but no other count can write to it.
#[cfg(not(windows))]
fn open_alone(path: &Path) -> Result<File> {
    let file = File::options().read(true).append(true).create(true).open(path).map_err(at(path))?;
    file.try_lock().map_err(|error| match error {
        fs::TryLockError::WouldBlock => fault(path, IN_USE),
        fs::TryLockError::Error(cause) => fault(path, format!("cannot lock the ledger: {cause}")),
    })?;
    Ok(file)
}

/// On Windows a lock would keep readers out too, and a handle that appends cannot cut off a torn
/// line. So this one writes, and is shared with readers alone.
#[cfg(windows)]
fn open_alone(path: &Path) -> Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ);
    options.open(path).map_err(|cause| match cause.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => fault(path, IN_USE),
        _ => at(path)(cause),
    })
}
