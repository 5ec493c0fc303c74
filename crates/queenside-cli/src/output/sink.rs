//! Results to standard output or a file, and notes to standard error.
//!
//! A reader that goes away is no failure, and no answer either: the writing ends, and the verb goes
//! on to give its own exit code.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{panic, thread};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use queenside::complete::Proof;
use queenside::request;
use serde::Serialize;

use crate::stop;

const STRETCH_BYTES: usize = 32 << 20;

/// Boxed, so that what surrounds the writing is compiled once and not for each caller.
type Writing<'a> = Box<dyn FnOnce(&mut dyn Write) -> Result<()> + 'a>;

/// Prints a line of the result, and returns whether anyone is still reading.
pub fn print(line: impl Display) -> Result<bool> {
    let mut is_read = false;
    write_to(None, |out| {
        writeln!(out, "{line}").and_then(|()| out.flush())?;
        is_read = true;
        Ok(())
    })?;
    Ok(is_read)
}

pub fn print_json(report: &impl Serialize) -> Result<bool> {
    print(request::to_json(report))
}

/// Writes a report that may be gigabytes, as a line of JSON.
pub fn write_json(report: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    Ok(request::write_json(report, out).and_then(|()| writeln!(out))?)
}

pub fn write_proof(mut proof: Proof, path: &Path) -> Result<()> {
    write_to(Some(path), |out| proof.try_for_each(|piece| Ok(out.write_all(piece?.as_bytes())?)))
}

pub fn write_bytes(path: Option<&Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_to(path, |out| Ok(out.write_all(bytes.as_ref())?))
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))
}

/// Prints a line on standard error, if anyone is still listening there.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Runs `write` on standard output (no path, or `-`), or on a file that is replaced only on success.
pub fn write_to(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    write_boxed(path, Box::new(write))
}

fn write_boxed(path: Option<&Path>, write: Writing) -> Result<()> {
    let written = match path.filter(|path| *path != Path::new("-")) {
        None => buffered(io::stdout().lock(), write),
        Some(path) => write_file(path, write).map_err(|error| match error.is::<io::Error>() {
            true => error.context(format!("cannot write {}", path.display())),
            false => error,
        }),
    };
    written.or_else(|error| match error.downcast_ref() {
        Some(cause) if is_closed_pipe(cause) => Ok(()),
        _ => Err(error),
    })
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

pub fn draft_of(path: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::open(target(path))
}

/// Where any links lead, even if nothing is there yet.
pub fn target(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(40).last().unwrap_or_default()
}

fn write_file(path: &Path, write: Writing) -> Result<()> {
    // Renaming over a device, a pipe or a link would replace it with a plain file.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return buffered(File::options().write(true).open(path)?, write);
    }
    let file = stop::watched().draft.insert(draft_of(path)?).as_file().try_clone();
    let written = file.map_err(anyhow::Error::from).and_then(|file| write_and_sync(&file, write));
    let mut watched = stop::watched();
    let draft = watched.draft.take().context("one file is written at a time")?;
    written?;
    // The input may have been cut short by the same Ctrl-C.
    ensure!(stop::signal_code().is_none(), queenside::Error::Cancelled);
    Ok(draft.commit()?)
}

/// No signal can cut short a wait for the disk, so none may be long. A second thread takes a large
/// file there in stretches, while the next is being written.
fn write_and_sync(file: &File, write: Writing) -> Result<()> {
    thread::scope(|scope| {
        let (finished, stretches) = mpsc::sync_channel(0);
        let sync = || stretches.into_iter().try_for_each(|()| file.sync_data());
        let syncing = thread::Builder::new().spawn_scoped(scope, sync)?;
        buffered(Stretches { file, written: 0, finished }, write)?;
        syncing.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?;
        Ok(file.sync_data()?)
    })
}

struct Stretches<'a> {
    file: &'a File,
    written: usize,
    finished: mpsc::SyncSender<()>,
}

impl Write for Stretches<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.written >= STRETCH_BYTES {
            stop::end_if_due();
            // If a sync has failed, its thread says so.
            let _ = self.finished.send(());
            self.written = 0;
        }
        self.file.write(bytes).inspect(|written| self.written += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn buffered(sink: impl Write, write: Writing) -> Result<()> {
    let mut sink = BufWriter::with_capacity(1 << 16, sink);
    write(&mut sink)?;
    Ok(sink.flush()?)
}
