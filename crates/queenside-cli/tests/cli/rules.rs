//! Other boards and pieces.

use crate::{printed, run};

const LEVEL: &str = "AAAB\nCABB\nCCDB\nCDDD\n";

#[test]
fn each_verb_takes_the_rules() {
    for (arguments, input, output) in [
        ("count 2x3..4", "", "2x3 2\n2x4 6\n"),
        (
            "count 12 --symmetric quarter --json",
            "",
            "{\"n\":12,\"symmetric\":\"quarter\",\"total\":\"8\"}\n",
        ),
        (
            "count 4x2 --pieces 1 --torus --json",
            "",
            "{\"size\":[4,2],\"pieces\":1,\"torus\":true,\"total\":\"8\"}\n",
        ),
        ("count 5 --torus --fundamental", "", "2\n"),
        ("list 3x2", "", "1 . 2\n2 . 1\n"),
        ("list 2x3 --limit 1 --json", "", "{\"size\":[2,3],\"columns\":[0,2]}\n"),
        ("solve 7 --torus --json", "", "{\"n\":7,\"torus\":true,\"columns\":[1,3,5,0,2,4,6]}\n"),
        ("complete -n 1x3 --pieces 2 --walls b1", "", "Q # Q\n"),
        ("complete - --wall-mark # --pieces 2 --count", "# . .\n. # .\n. . #\n", "7\n"),
        ("complete -", LEVEL, "2 4 1 3\n"),
        (
            "show - --json",
            LEVEL,
            "{\"n\":4,\"regions\":[\"AAAB\",\"CABB\",\"CCDB\",\"CDDD\"],\"columns\":[null,null,null,null]}\n",
        ),
        (
            "show - --from regions",
            "1 1 1 2\n3 1 2 2\n3 3 4 2\n3 4 4 4\n",
            "1 1 1 2\n3 1 2 2\n3 3 4 2\n3 4 4 4\n",
        ),
        ("show - -n 2x3 --format fen", "Q . .\n. . Q\n", "Q2/2Q\n"),
        ("show - --format squares --torus", r#"{"torus":true,"columns":[0]}"#, "a1\n"),
        ("verify - -n 2x3", "1 3", "solution: 2 queens on 2 x 3, symmetry class of 2\n"),
        (
            "verify - -n 3 --pieces 2 --walls b1",
            "a1 c1",
            "solution: 2 queens on 3 x 3, symmetry class of 1\n",
        ),
    ] {
        assert_eq!(printed(&arguments.replace('#', "'#'"), input), output, "{arguments}");
    }
}

#[test]
fn regions_read_the_same_however_they_are_saved() {
    let spaced = LEVEL.lines().map(|row| Vec::from_iter(row.matches(|_| true)));
    let with = |gap: &str| spaced.clone().map(|row| row.join(gap) + "\r\n").collect::<String>();
    for text in [
        LEVEL.to_lowercase(),
        with(" "),
        with(","),
        with(";"),
        with("\t"),
        LEVEL.replace('\n', "\n\n"),
        format!("Level one\n{LEVEL}"),
    ] {
        assert_eq!(run("complete -", text.clone()).1, "2 4 1 3\n", "{text}");
    }
}

#[test]
fn faults_are_named_in_the_words_of_the_rules() {
    for (arguments, input, words) in [
        ("verify - --piece superqueen", "2 4 1 3", "b4 and d3 are a knight's move apart"),
        ("verify - --torus", "2 4 1 3", "diagonal"),
        ("verify - -n 4 --pieces 1", "a1 b3", "the rules ask for only 1"),
        (
            "verify -",
            r#"{"regions":["AAAB","CABB","CCDB","CDDD"],"queens":"a4 b3"}"#,
            "share a region",
        ),
        ("solve 12 --torus", "", "impossible"),
        ("solve 20000 --torus", "", "impossible"),
    ] {
        let (code, output, errors) = run(arguments, input);
        assert!(
            code == 1 && (output.clone() + &errors).contains(words),
            "{arguments}: {output}{errors}"
        );
    }
}

#[test]
fn what_makes_no_sense_gets_one_line() {
    let torus = r#"{"n":5,"torus":true,"columns":[0,2,4,1,3]}"#;
    for (arguments, input, words) in [
        ("count 4x5 --symmetric quarter", "", "a quarter turn would change these rules"),
        (
            "count 8 --piece superqueen --shard 0/2",
            "",
            "only for the standard rules, and not for superqueens",
        ),
        ("count 8 --pieces 3 --by-square", "", "only for the standard rules"),
        ("count 8 --symmetric half --classes", "", "--symmetric"),
        ("count 44 --symmetric half", "", "past the limit of 43"),
        ("count 60..70 --pieces 2", "", "past the limit of 4096"),
        ("solve 8 --torus --method dlx", "", "only for the standard rules"),
        ("solve 20000 --piece superqueen", "", "past the limit of 10000"),
        ("complete -n 4 --walls b2 --queens b2", "", "b2 is a wall"),
        ("complete -n 5 --torus --estimate", "", "only for the standard rules"),
        ("complete -n 6 --torus --proof no.pbp", "", "only for the standard rules"),
        ("complete -", "AAAB\nCABB\nCCDB\nCDDE\n", "needs 4 regions, and this has 5"),
        (
            "verify - --piece semiqueen",
            r#"{"piece":"superqueen","columns":[0]}"#,
            "written under other rules",
        ),
        ("verify -", "Q . .\n. . Q\n", "give its size with -n"),
        ("show - --format grid", torus, "grid has no place for the torus"),
        ("show - --format essence", torus, "only for the standard rules"),
        ("show - --costs", torus, "only for the standard rules"),
        ("rank -", torus, "only for the standard rules"),
    ] {
        let (code, output, errors) = run(arguments, input);
        assert_eq!((code, &*output, errors.lines().count()), (2, "", 1), "{arguments}: {errors}");
        assert!(errors.contains(words), "{arguments}: {errors}");
    }
}
