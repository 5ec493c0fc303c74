//! What `complete --hint` and `complete --grade` reply.

use queenside::complete::{Clue, Hint, Instance};
use queenside::{Control, Result};
use serde_json::{Value, json};

use super::attempt::explanation_json;
use crate::exit::Answer;

const NO_GRADE: &str =
    "no grade: the board does not have exactly one completion; --count says how many it has";

pub struct Reply {
    pub answer: Answer,
    pub text: String,
    pub json: Value,
}

pub fn hint(instance: &Instance, control: &Control) -> Result<Reply> {
    let hint = instance.hint(control)?;
    let (n, text) = (instance.n(), hint.to_string());
    Ok(match hint {
        Hint::Step(step) => {
            let grade = step.grade().map(|grade| grade.to_string());
            let mut json = json!({"status": "step", "n": n, "grade": grade, "text": text});
            let field = if matches!(step.clue(), Clue::Queen(_)) { "queen" } else { "blocked" };
            json[field] = json!([step.square().row, step.square().column]);
            Reply { answer: Answer::Yes, text, json }
        }
        Hint::Solved => {
            Reply { answer: Answer::Yes, text, json: json!({"status": "solved", "n": n}) }
        }
        Hint::DeadEnd(why) => Reply {
            answer: Answer::No,
            text: format!("impossible: {text}"),
            json: json!({"status": "impossible", "n": n, "explanation": explanation_json(&why)}),
        },
    })
}

pub fn grade(instance: &Instance, control: &Control) -> Result<Reply> {
    let grade = instance.grade(control)?.map(|grade| grade.to_string());
    Ok(Reply {
        answer: if grade.is_some() { Answer::Yes } else { Answer::No },
        json: json!({"n": instance.n(), "grade": grade}),
        text: grade.unwrap_or(NO_GRADE.into()),
    })
}
