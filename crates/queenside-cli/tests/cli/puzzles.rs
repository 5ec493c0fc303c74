//! Puzzles in bulk, their steps, and the marking of answers.

use std::fs;

use serde_json::Value;

use crate::{printed, run, run_in};

#[test]
fn a_file_of_puzzles_is_graded_and_marked() {
    for kind in ["puzzle", "regions"] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, arguments) = (folder.path(), format!("generate {kind} 8 --count 3 --seed 1"));
        assert_eq!(run_in(folder, &format!("{arguments} -o set.jsonl")).0, 0);
        let text = fs::read_to_string(folder.join("set.jsonl")).unwrap();
        assert_eq!(printed(&arguments, ""), text);

        let lines =
            |text: &str| Vec::from_iter(text.lines().map(|line| line.parse::<Value>().unwrap()));
        let (made, solved) =
            (lines(&text), lines(&run_in(folder, "complete set.jsonl --steps --json").1));
        for (made, solved) in [0, 1, 2].map(|at| (&made[at], &solved[at])) {
            for (own, other) in
                [("name", "label"), ("answer", "columns"), ("score", "score"), ("steps", "steps")]
            {
                assert_eq!(made[own], solved[other]);
            }
        }
        let answers = [("puzzle 3", 2), ("Puzzle 1", 2), ("Puzzle 9", 0)]
            .map(|(name, at)| format!("{name}: {}\n", made[at]["answer"]));
        fs::write(folder.join("answers.txt"), answers.concat()).unwrap();
        let (code, output, errors) = run_in(folder, "verify answers.txt --instance set.jsonl");
        assert!(
            output.ends_with("1 solution, 0 incomplete, 1 invalid, 1 unreadable\n"),
            "{output}"
        );
        assert!(code == 2 && errors.contains("no puzzle is called Puzzle 9"), "{errors}");

        assert_eq!(run_in(folder, &format!("{arguments} -o sheet.html")).0, 0);
        assert_eq!(
            fs::read_to_string(folder.join("sheet.html")).unwrap().matches("<svg").count(),
            6
        );
    }
}

#[test]
fn too_few_puzzles_are_written_and_said_to_be() {
    let (code, output, errors) = run("generate puzzle 6 --count 10 --seed 1", "");
    assert_eq!((code, output.lines().count()), (3, 3));
    assert!(errors.contains("only 3 different puzzles"), "{errors}");
}

#[test]
fn the_player_is_blamed_and_algebra_must_be_asked_for() {
    let (_, plain, _) = run("complete - -n 8 --queens a8 --explain", "c7");
    assert!(plain.contains("take back the queen on a8") && !plain.contains("sum("), "{plain}");
    assert!(run("complete -n 8 --queens 'a8 c7' --explain --algebra", "").1.contains("sum("));
}

#[test]
fn attacked_squares_are_marked() {
    assert_eq!(printed("show - -n 3 --attacks", "a1"), "! . !\n! ! .\nQ ! !\n");
}
