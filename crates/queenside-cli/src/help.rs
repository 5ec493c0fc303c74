//! Help that is short and grouped by job, and plain words for a number that is none.

use std::any::TypeId;
use std::fmt::Write;
use std::num::{IntErrorKind, NonZeroUsize, ParseIntError};
use std::str::FromStr;

use clap::{Arg, ArgAction, Command};

const GROUPS: [(&str, &[&str]); 6] = [
    ("Solve a board", &["solve", "complete", "generate", "export"]),
    ("Check and draw boards", &["verify", "show"]),
    ("Count and list solutions", &["count", "estimate", "list", "rank", "sample"]),
    ("Run long counts", &["merge", "audit", "slurm", "adapters"]),
    ("Teach and study search", &["trace", "measure", "study"]),
    ("Set up", &["completions", "man"]),
];

pub fn tidied(program: Command) -> Command {
    let help = Arg::new("help").short('h').long("help").action(ArgAction::HelpShort);
    let help = help.help("Print this; `queenside help VERB` says more").help_heading(None);
    grouped(program).mut_subcommands(|verb| {
        verb.mut_args(plain_numbers).disable_help_flag(true).arg(help.clone())
    })
}

/// A negative number is then refused as a number, and not as a flag.
fn plain_numbers(argument: Arg) -> Arg {
    let kind = argument.get_value_parser().type_id();
    let argument = match () {
        () if kind == TypeId::of::<usize>() => argument.value_parser(whole::<usize>),
        () if kind == TypeId::of::<u64>() => argument.value_parser(whole::<u64>),
        () if kind == TypeId::of::<u128>() => argument.value_parser(whole::<u128>),
        () if kind == TypeId::of::<NonZeroUsize>() => argument.value_parser(|text: &str| {
            text.parse::<NonZeroUsize>().map_err(|_| "expected a whole number, 1 or more")
        }),
        () => argument,
    };
    let takes_values = argument.get_action().takes_values();
    argument.allow_negative_numbers(takes_values)
}

pub fn whole<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "far too large; --help gives the limit",
        _ => "expected a whole number, 0 or more",
    })
}

fn grouped(program: Command) -> Command {
    let (styles, mut verbs) = (program.get_styles(), String::new());
    let (header, literal) = (styles.get_header(), styles.get_literal());
    for (heading, names) in GROUPS {
        let _ = writeln!(verbs, "{header}{heading}:{header:#}");
        for verb in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let (name, about) = (verb.get_name(), verb.get_about().unwrap_or_default());
            let _ = writeln!(verbs, "  {literal}{name:11}{literal:#}  {about}");
        }
        verbs.push('\n');
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{verbs}{header}Options:{header:#}\n{{options}}\n\n\
         `queenside VERB --help` gives a verb's options, limits and examples.{{after-help}}"
    );
    program.help_template(template)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_verb_is_in_one_group() {
        let program = crate::Cli::command();
        let mut verbs = Vec::from_iter(program.get_subcommands().map(clap::Command::get_name));
        let mut grouped = super::GROUPS.map(|(_, names)| names).concat();
        verbs.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, verbs);
    }
}
