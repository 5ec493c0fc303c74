//! `completions` and `man`.

use std::fs;

use crate::{printed, run, run_in};

fn verbs() -> Vec<String> {
    let help = printed("--help", "");
    let lines = help.lines().take_while(|line| *line != "Options:");
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let verbs = Vec::from_iter(names.filter(|name| !name.is_empty()).map(String::from));
    assert!(verbs.len() > 10, "{help}");
    verbs
}

#[test]
fn every_shell_learns_of_every_verb() {
    let verbs = verbs();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = printed(&format!("completions {shell}"), "");
        assert!(verbs.iter().all(|verb| script.contains(verb)), "{shell}");
        assert!(script.contains("first-diagonals"), "{shell}");
    }
    assert_eq!(run("completions csh", "").0, 2);
}

#[test]
fn every_verb_has_a_man_page_with_its_examples() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "man --dir man/man1").0, 0);
    let page = |name: &str| fs::read_to_string(folder.path().join("man/man1").join(name)).unwrap();
    assert_eq!(page("queenside.1"), printed("man", ""));
    assert_eq!(page("queenside-count.1"), printed("man count", ""));
    for verb in verbs() {
        assert!(page("queenside.1").contains(&format!("queenside\\-{verb}(1)")), "{verb}");
        assert!(page(&format!("queenside-{verb}.1")).contains(".SH EXAMPLES\n.nf\n"), "{verb}");
    }
    assert_eq!(run("man castle", "").0, 2);
}

#[test]
fn help_is_short_and_starts_with_what_most_need() {
    let help = crate::printed("solve --help", "");
    let place = |text| help.find(text).unwrap_or_else(|| panic!("{text} is not in {help}"));
    assert!(help.lines().count() < 100, "{help}");
    assert!(
        place("--method") < place("--format") && place("--format") < place("For --method genetic")
    );
}
