//! Why a call gave no answer.

use serde_json::json;
use wasm_bindgen::JsValue;
use xxgame::notation::ParseError;
use xxgame::render::{PictureError, ReplayError};
use xxgame::{Error, PuzzleError, Remedy};

pub type Outcome<T = String> = Result<T, Failure>;

pub struct Failure {
    kind: &'static str,
    message: String,
    lower_bound: Option<u32>,
}

impl Failure {
    pub fn input(message: impl ToString) -> Failure {
        Failure { kind: "input", message: message.to_string(), lower_bound: None }
    }
}

macro_rules! input_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Failure {
                Failure::input(error)
            }
        }
    )*};
}

input_errors!(PuzzleError, PictureError, serde_json::Error);

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Failure {
        // The module reads no batches.
        let message =
            error.to_string().replace(&Remedy::OneBoardALine.to_string(), "give only one");
        Failure::input(message.replace(&format!(", or {}", Remedy::ReadAsBatch), ""))
    }
}

impl From<ReplayError> for Failure {
    fn from(error: ReplayError) -> Failure {
        Failure { kind: "unsupported", ..Failure::input(error) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let (kind, lower_bound) = match error {
            Error::Unsolvable(_) => ("unsolvable", None),
            Error::Stopped { lower_bound, .. } => ("stopped", Some(lower_bound)),
            Error::Table(xxgame::TableError::Missing { .. }) => {
                let message = "this search needs large tables; allow them with `mayBuild`";
                return Failure { kind: "tables", ..Failure::input(message) };
            }
            Error::Table(_) => ("tables", None),
            _ => ("unsupported", None),
        };
        Failure { kind, message: error.to_string(), lower_bound }
    }
}

impl From<Failure> for JsValue {
    fn from(Failure { kind, message, lower_bound }: Failure) -> JsValue {
        json!({ "kind": kind, "message": message, "lowerBound": lower_bound }).to_string().into()
    }
}
