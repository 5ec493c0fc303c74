//! The name of a file to write, which is tried before any work is done for it.

use std::io::Read;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::ArgMatches;
use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use queenside::batch::Batch;
use same_file::Handle;

use super::sink::{draft_of, target, write_bytes};
use crate::stop;

pub const PICTURES: &[&str] = &["svg", "png"];

/// A file that can be written, or `-`. Every argument that is a plain path is an input.
#[derive(Clone, PartialEq)]
pub struct Output(PathBuf);

impl Output {
    pub fn new(path: PathBuf) -> Result<Self> {
        let tried = match fs::metadata(&path) {
            _ if path == Path::new("-") => Ok(()),
            Ok(there) if there.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            // To open a pipe and close it would end its reader.
            Ok(there) if !there.is_file() => Ok(()),
            _ => {
                let _not_ended_meanwhile = stop::watched();
                draft_of(&path).and_then(AtomicWriteFile::discard)
            }
        };
        tried.or_else(|cause| bail!("cannot write {}: {cause}", path.display()))?;
        Ok(Self(path))
    }

    /// For an argument that takes only these kinds of file.
    pub fn ending_in(known: &'static [&'static str]) -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(Self::new).try_map(|file| {
            let found = file.kind(known).ok().flatten().map(|_| file);
            found.with_context(|| format!("expected a name that ends in .{}", known.join(" or .")))
        })
    }

    /// For an argument that takes plain text.
    pub fn text() -> impl TypedValueParser<Value = Self> {
        let file = PathBufValueParser::new().try_map(Self::new);
        file.try_map(|file| file.kind(&["txt"]).map(|_| file))
    }

    /// Its extension, if that is among the `known`. One that promises another kind of file is an error.
    pub fn kind<'a>(&self, known: &[&'a str]) -> Result<Option<&'a str>> {
        let own = self.extension().unwrap_or_default().to_string_lossy();
        let found = known.iter().copied().find(|known| known.eq_ignore_ascii_case(&own));
        let promise = mime_guess::from_ext(&own).first_raw();
        ensure!(
            found.is_some()
                || matches!(promise, None | Some("text/plain" | "application/octet-stream")),
            "cannot write .{own} files here; use .{}",
            known.join(" or .")
        );
        Ok(found)
    }

    /// Writes a picture, as PNG if the name says so.
    pub fn draw(&self, svg: String) -> Result<()> {
        let is_png = self.kind(PICTURES)? == Some("png");
        let bytes = if is_png { queenside_draw::png(&svg)? } else { svg.into_bytes() };
        write_bytes(Some(self), bytes)
    }

    fn is_report(&self) -> bool {
        let mut head = [0; 24];
        let starts = ["file,line,label,verdict,", "| file | line | label | ", "[\n{\"file\":"];
        self.is_file()
            && fs::File::open(&self.0).and_then(|mut file| file.read_exact(&mut head)).is_ok()
            && starts.iter().any(|start| head.starts_with(start.as_bytes()))
    }

    /// Whether both name one file, which may not exist yet. A device takes any number of writers.
    pub fn is(&self, other: &Path) -> bool {
        let place = |path: &Path| {
            let path = std::path::absolute(target(path)).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        match self.exists() {
            true => handle(self).is_some_and(|own| handle(other) == Some(own)),
            false => place(self) == place(other),
        }
    }
}

impl Deref for Output {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl ValueParserFactory for Output {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        PathBufValueParser::new().try_map(Self::new).into()
    }
}

/// Refuses an output that is an input or another output, by whatever name.
pub fn refuse_clashes(program: &ArgMatches) -> Result<()> {
    fn all<T: Clone + Send + Sync + 'static>(verb: &ArgMatches) -> Vec<T> {
        let arguments = verb.ids().filter_map(|id| verb.try_get_many(id.as_str()).ok()?);
        arguments.flatten().cloned().collect()
    }
    let Some((_, verb)) = program.subcommand() else { return Ok(()) };
    let outputs = all::<Output>(verb);
    for (at, output) in outputs.iter().enumerate() {
        let is_twice = outputs[..at].iter().any(|other| output.is(other));
        ensure!(!is_twice, "two outputs would both go to {}; give each its own", output.display());
        // A batch leaves its report out of its folders, so a second run may replace that.
        let own = output.is_report().then_some(&**output);
        let inputs = Batch::new(&all::<PathBuf>(verb), own.as_slice());
        let is_stdin = |input: &Path| {
            input == "-" && handle(output).is_some_and(|own| Handle::stdin().ok() == Some(own))
        };
        if inputs.files().any(|input| is_stdin(input) || input != "-" && output.is(input)) {
            bail!("the output would replace {}, which is an input", output.display());
        }
    }
    Ok(())
}

/// To open anything but a plain file might wait for ever.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
