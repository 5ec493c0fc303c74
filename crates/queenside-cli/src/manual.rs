//! `queenside completions` and `queenside man`, which describe the other verbs.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Command;
use clap_complete::Shell;
use clap_mangen::roff::{Roff, roman};

use crate::exit::Answer;
use crate::output::{make_folder, write_bytes, write_to};

const COMPLETIONS_HELP: &str = "\
Save the script where your shell looks for completions, and again after an upgrade.

Examples:
  queenside completions bash > ~/.local/share/bash-completion/completions/queenside
  queenside completions zsh > ~/.zfunc/_queenside
  queenside completions fish > ~/.config/fish/completions/queenside.fish";

const MAN_HELP: &str = "\
Examples:
  queenside man count | man -l -
  queenside man --dir ~/.local/share/man/man1";

/// Print a script that lets a shell complete verbs and flags
#[derive(clap::Args)]
#[command(after_help = COMPLETIONS_HELP)]
pub struct Completions {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: Command) -> Result<Answer> {
        // Straight to a closed pipe, the generator would panic.
        let (name, mut script) = (program.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        write_bytes(None, script).map(|()| Answer::Yes)
    }
}

/// Print a man page, or save one for every verb
#[derive(clap::Args)]
#[command(after_help = MAN_HELP)]
pub struct Man {
    /// The verb to describe [default: the program, with a list of its verbs]
    verb: Option<String>,

    /// Save queenside.1 and each queenside-VERB.1 in this folder, which is made if need be
    #[arg(long, conflicts_with = "verb")]
    dir: Option<PathBuf>,
}

impl Man {
    pub fn run(self, program: Command) -> Result<Answer> {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        if let Some(folder) = &self.dir {
            make_folder(folder)?;
            for command in program.get_subcommands().chain([&program]) {
                let path = folder.join(page(command).get_filename());
                write_to(Some(&path), |out| Ok(render(command, out)?))?;
            }
            return Ok(Answer::Yes);
        }
        let command = match &self.verb {
            Some(verb) => program
                .find_subcommand(verb)
                .with_context(|| format!("there is no verb '{verb}'; --help lists them"))?,
            None => &program,
        };
        write_to(None, |out| Ok(render(command, out)?))?;
        Ok(Answer::Yes)
    }
}

fn page(command: &Command) -> clap_mangen::Man {
    // The generator would run the examples together, under the heading EXTRA.
    let command = command.clone().after_help(None::<&str>);
    clap_mangen::Man::new(command).source(concat!("queenside ", env!("CARGO_PKG_VERSION")))
}

fn render(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    page(command).render(out)?;
    let ((notes, examples), mut ending) = (notes_and_examples(command), Roff::new());
    if !notes.is_empty() {
        ending.control("SH", ["NOTES"]).text([roman(notes.trim_end())]);
    }
    if !examples.is_empty() {
        ending.control("SH", ["EXAMPLES"]).control("nf", []).text([roman(examples)]);
        ending.control("fi", []);
    }
    ending.to_writer(out)
}

/// The text that ends a verb's help, cut at the heading of its examples.
fn notes_and_examples(command: &Command) -> (String, String) {
    let help = command.get_after_help().unwrap_or_default().to_string();
    let parts = help.split_once("Examples:\n").or_else(|| help.split_once("Example:\n"));
    let (notes, examples) = parts.unwrap_or((&help, ""));
    (notes.to_owned(), examples.to_owned())
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use crate::Cli;

    /// The arguments of each call of the program in a line of shell.
    fn calls(line: &str) -> Vec<Vec<String>> {
        let words = shlex::split(line).unwrap();
        let commands = words.split(|word| ["|", ">", "&&"].contains(&word.as_str()));
        let ours = commands.filter(|words| words.first().is_some_and(|word| word == "queenside"));
        ours.map(<[_]>::to_vec).collect()
    }

    #[test]
    fn every_verb_has_examples_that_parse() {
        Cli::command().debug_assert();
        for verb in Cli::command().get_subcommands() {
            let (name, (_, examples)) = (verb.get_name(), super::notes_and_examples(verb));
            let calls = Vec::from_iter(examples.lines().flat_map(calls));
            assert!(calls.iter().any(|call| call[1] == name), "{name} has no example");
            for call in calls {
                if let Err(error) = Cli::command().try_get_matches_from(&call) {
                    panic!("{call:?}: {error}");
                }
            }
        }
    }
}
