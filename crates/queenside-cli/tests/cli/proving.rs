//! Proofs, and the first solution's search, as a user meets them.

use std::fs;
use std::path::Path;

use crate::{command, finish, printed, run, run_in};

fn files(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

/// The last line of VeriPB's report, if it accepts the proof.
fn checked(folder: &Path, files: &str) -> Option<String> {
    let (code, report, _) = finish(command(folder, "veripb", files), "");
    (code == 0).then(|| report.lines().last().unwrap().to_owned())
}

#[test]
fn the_export_has_a_constraint_for_each_line_and_each_clue() {
    let instance = "n = 2 init = [[0,1]] blocks = [[2,1]] diags = [[1,0]]";
    let expected = "* #variable= 4 #constraint= 13 #equal= 4 intsize= 2
* 2 queens. Variable x(2 * row + column + 1) is a queen there, both from 0.
* One queen in each row
+1 x1 +1 x2 = 1 ;
+1 x3 +1 x4 = 1 ;
* One queen in each column
+1 x1 +1 x3 = 1 ;
+1 x2 +1 x4 = 1 ;
* At most one for each row + column
-1 x1 >= -1 ;
-1 x2 -1 x3 >= -1 ;
-1 x4 >= -1 ;
* At most one for each row - column
-1 x2 >= -1 ;
-1 x1 -1 x4 >= -1 ;
-1 x3 >= -1 ;
* Given queens
+1 x2 >= 1 ;
* Blocked squares
-1 x3 >= 0 ;
* Excluded diagonals
-1 x1 -1 x4 >= 0 ;
";
    assert_eq!(printed("export - --to opb", instance), expected);
}

#[test]
fn only_a_finished_refutation_leaves_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let complete = |flags: &str| run_in(folder.path(), &format!("complete {flags} --proof p.pbp"));
    let (code, board, note) = complete("-n 4 --queens b4");
    assert!(code == 0 && board == "2 4 1 3\n" && note.contains("no proof was written"));
    assert_eq!(complete("-n 4 --queens a4 --time-limit 0").0, 3);
    for (flags, cause) in [("-n 2049", "limit of 2048"), ("-n 8 --count", "cannot be used with")] {
        let (code, _, errors) = complete(flags);
        assert!(code == 2 && errors.contains(cause), "{errors}");
    }
    assert_eq!(files(folder.path()), [""; 0]);
    assert_eq!(complete("-n 4 --queens a4").0, 1);
    let proof = fs::read_to_string(folder.path().join("p.pbp")).unwrap();
    assert!(proof.ends_with("end pseudo-Boolean proof;\n"));
}

#[test]
fn a_first_solution_resumes_from_the_rows_that_it_printed() {
    let first = printed("solve 20 --method first", "");
    assert_eq!(run("solve 20 --method first --resume 1,3,5,2,4,13", "").1, first);
    assert_eq!(run("solve 8 --method first --base 0 --resume '1 3'", "").1, "1 3 5 7 2 0 6 4\n");
    let (code, _, errors) = run("solve 20 --method first --resume 1,3,5 --time-limit 0", "");
    assert!(code == 3 && errors.contains("3 rows fixed: --resume 1,3,5\n"), "{errors}");
    for (rows, cause) in [
        ("1,2", "no solution has"),
        ("1,3", "no solution has"),
        ("9", "do not fit"),
        ("0", "from 1"),
    ] {
        let (code, _, errors) = run(&format!("solve 8 --method first --resume {rows}"), "");
        assert!(code == 2 && errors.contains(cause), "{errors}");
    }
    assert_eq!(run("solve 8 --resume 1", "").0, 2);
}

#[test]
fn a_board_that_is_not_the_first_gets_no_proof() {
    let folder = tempfile::tempdir().unwrap();
    let (code, _, errors) = run_in(folder.path(), "solve 8 --method first --resume 1,6 --proof .");
    assert!(code == 2 && errors.contains("an earlier one has column 5 in row 2"), "{errors}");
    assert_eq!(files(folder.path()), [""; 0]);
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_a_proof_for_its_own_instance_alone() {
    let folder = tempfile::tempdir().unwrap();
    let ours = |arguments: &str| run_in(folder.path(), arguments).0;
    let mut plain = vec!["-n 2", "-n 3", "-n 8 --queens 'a1 h8'", "-n 1 --blocked a1"];
    plain.push("-n 8 --queens 'h4 a3 b1' --explain");
    for flags in plain {
        assert_eq!(ours(&format!("complete {flags} --proof p.pbp")), 1);
        assert_eq!(
            ours(&format!("export {} --to opb -o f.opb", flags.replace("--explain", ""))),
            0
        );
        assert_eq!(checked(folder.path(), "f.opb p.pbp").unwrap(), "s VERIFIED UNSATISFIABLE");
    }
    for kind in ["queens 20", "blocked 30", "diagonals 16"] {
        let (mut possible, mut impossible) = (Vec::new(), Vec::new());
        for seed in 0..10 {
            assert_eq!(ours(&format!("generate {kind} --seed {seed} -o instance")), 0);
            assert_eq!(ours(&format!("export instance --to opb -o {seed}.opb")), 0);
            let code = ours(&format!("complete instance --proof {seed}.pbp"));
            [&mut possible, &mut impossible][code as usize].push(seed);
        }
        assert!(!possible.is_empty() && !impossible.is_empty());
        for seed in impossible {
            let verdict = |formula| checked(folder.path(), &format!("{formula}.opb {seed}.pbp"));
            assert_eq!(verdict(seed).unwrap(), "s VERIFIED UNSATISFIABLE");
            assert_eq!(verdict(possible[0]), None);
        }
    }
}

#[test]
#[ignore = "needs veripb"]
fn veripb_spells_out_the_first_solution() {
    let folder = tempfile::tempdir().unwrap();
    for n in [1, 4, 5, 8, 13, 22, 33] {
        let (code, board, _) =
            run_in(folder.path(), &format!("solve {n} --method first --proof ."));
        assert_eq!(code, 0);
        assert_eq!(
            fs::read_to_string(folder.path().join(format!("first-{n}.txt"))).unwrap(),
            board
        );
        let digits: String =
            board.split_whitespace().map(|column| format!("{column:0>3}")).collect();
        let least = digits.trim_start_matches('0');
        assert_eq!(
            checked(folder.path(), &format!("first-{n}.opb first-{n}.pbp")).unwrap(),
            format!("s VERIFIED BOUNDS {least} <= obj <= {least}")
        );
    }
}
