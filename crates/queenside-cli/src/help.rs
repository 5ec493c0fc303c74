//! The program's own help, with its verbs grouped by job.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Solve a board", &["solve", "complete", "generate", "export"]),
    ("Check and draw boards", &["verify", "show"]),
    ("Count and list solutions", &["count", "estimate", "list", "rank", "sample"]),
    ("Run long counts", &["merge", "audit", "slurm", "adapters"]),
    ("Teach and study search", &["trace", "measure", "study"]),
    ("Set up", &["completions", "man"]),
];

pub fn grouped(program: Command) -> Command {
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
