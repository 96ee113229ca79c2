//! The objects of `--json`.
#![cfg(feature = "cli")]

mod common;

use common::program::{AWAY_REVIEW, ENDLESS, FAR, fed, xxgame};
use serde_json::{Value, json};

const THREE_MOVES: &str = "'1 2 3/X 4 5/7 8 6'";

fn object(words: &str) -> Value {
    xxgame(&format!("--json {words}")).json().remove(0)
}

/// Scripts cut these lines with `sed` and `grep`, so the order and the spacing are promised too.
#[test]
fn each_kind_of_object_has_its_exact_text() {
    for (words, text) in [
        (THREE_MOVES.to_owned(), r#"{"status":"solvable"}"#),
        (
            format!("-solve {THREE_MOVES}"),
            r#"{"status":"solved","length":3,"moves":["LEFT","LEFT","UP"],"nodes":@nodes,"millis":@millis}"#,
        ),
        ("-solve --all '1 2/X 3'".to_owned(), r#"{"status":"solved","length":1,"moves":["LEFT"]}"#),
        (
            format!("-hint {THREE_MOVES}"),
            r#"{"status":"solved","length":3,"hints":["LEFT"],"nodes":@nodes,"millis":@millis}"#,
        ),
        ("'2 1/3 X'".to_owned(), r#"{"status":"unsolvable","message":@message}"#),
        ("--no-such-option".to_owned(), r#"{"status":"error","message":@message}"#),
        (
            format!("{ENDLESS} --time-limit 0.01 '{FAR}'"),
            r#"{"status":"limit","lower_bound":@lower_bound,"nodes":@nodes,"message":@message}"#,
        ),
        ("-scramble".to_owned(), r#"{"status":"solvable","board":@board}"#),
        (
            "-scramble --size 2x2 --distance 6".to_owned(),
            r#"{"status":"solvable","board":"X 3 2 1","length":6}"#,
        ),
        (
            format!("-review LUU {THREE_MOVES}"),
            concat!(
                r#"{"status":"error","length":2,"optimum":3,"remaining":3,"mistakes":"#,
                r#"[{"after":3,"before":2,"better":"LEFT","move":2,"played":"UP"}],"#,
                r#""illegal":3,"message":"move 3 is illegal: no tile can slide UP","stm":2,"mtm":2}"#
            ),
        ),
    ] {
        let run = xxgame(&format!("--json {words}"));
        let fields = run.json()[0].as_object().unwrap().clone();
        let fill = |text: String, (name, value): (String, Value)| {
            text.replace(&format!("@{name}"), &value.to_string())
        };
        assert_eq!(run.out, fields.into_iter().fold(format!("{text}\n"), fill));
    }
}

#[test]
fn a_message_stays_text() {
    let object = object(r#"'1 2/3 X' --goal 'a"\b.pos'"#);
    assert!(object["message"].as_str().unwrap().starts_with(r#"a"\b.pos: no such file"#));
}

#[test]
fn every_object_of_a_batch_names_its_line() {
    for words in ["", "-solve --threads 1", "-hint --threads 3"] {
        let objects = xxgame(&format!("--json --batch tests/samples/batch.txt {words}")).json();
        let lines: Vec<_> = objects.iter().map(|object| &object["line"]).collect();
        assert_eq!(lines, [2, 4, 5, 6], "{words}");
    }
    let words = format!("{ENDLESS} --time-limit 0.01 --json --batch -");
    assert_eq!(fed(&words, format!("\n\n{FAR}")).json()[0]["line"], 3);
}

#[test]
fn statistics_add_the_board_and_the_iterations() {
    let solved = object("-solve --stats --heuristic manhattan '8 6 7/2 5 4/3 X 1'");
    assert_eq!(solved["board"], "8 6 7 2 5 4 3 X 1");
    assert_eq!(solved["root_estimate"], 21);
    let stopped = object(&format!("{ENDLESS} --stats --time-limit 0.05 '{FAR}'"));
    assert_eq!(stopped["board"], FAR.replace('/', " "));
    assert_eq!(stopped["root_estimate"], 15);
    for (object, first, last) in [(&solved, 21, "length"), (&stopped, 16, "lower_bound")] {
        let column = |name| -> Vec<u64> {
            let iterations = object["iterations"].as_array().unwrap();
            iterations.iter().map(|step| step[name].as_u64().unwrap()).collect()
        };
        let bounds: Vec<_> = (first..=object[last].as_u64().unwrap()).step_by(2).collect();
        assert_eq!(column("bound"), bounds, "{object}");
        assert_eq!(object["nodes"], column("nodes").iter().sum::<u64>(), "{object}");
    }
}

#[test]
fn a_review_keeps_its_mistakes_at_a_limit() {
    let run = xxgame(&format!("{AWAY_REVIEW} --json --stats --time-limit 0.2"));
    let object = &run.json()[0];
    assert_eq!(
        (run.code, &object["status"], &object["optimum"]),
        (Some(4), &json!("limit"), &json!(0))
    );
    let mistakes = object["mistakes"].as_array().unwrap().len();
    assert!((1..80).contains(&mistakes) && object["reviewed"] == mistakes, "{object}");
    run.says(&format!("moves: {mistakes}\n"));
}

#[test]
fn the_board_keeps_its_labels_and_its_shape() {
    for switch in ["-solve", "-solve --all", "-hint", "-review L"] {
        let object = object(&format!("{switch} --stats 'a b a/c _ 7' 'a b a/c 7 _'"));
        assert_eq!(object["board"], "a b a/c _ 7", "{switch}");
    }
}
