//! Turns the library's errors into the package's exceptions.

use std::fmt::Display;

use pyo3::prelude::*;
use xxgame::notation::ParseError;
use xxgame::{Error, Remedy, StopReason};

mod exceptions {
    use pyo3::import_exception;

    import_exception!(xxgame._errors, Error);
    import_exception!(xxgame._errors, InputError);
    import_exception!(xxgame._errors, UnsolvableError);
    import_exception!(xxgame._errors, UnsupportedError);
    import_exception!(xxgame._errors, TableError);
    import_exception!(xxgame._errors, CheckpointError);
    import_exception!(xxgame._errors, StoppedError);
    import_exception!(xxgame._errors, WorkerError);
}

pub fn bad_input(cause: impl Display) -> PyErr {
    exceptions::InputError::new_err(cause.to_string())
}

pub fn unsupported(cause: impl Display) -> PyErr {
    exceptions::UnsupportedError::new_err(cause.to_string())
}

pub fn internal(cause: impl Display) -> PyErr {
    exceptions::Error::new_err(cause.to_string())
}

pub fn unreadable(error: ParseError) -> PyErr {
    bad_input(worded(&error, error.remedy()))
}

pub fn raised(error: Error) -> PyErr {
    let message = worded(&error, error.remedy());
    match error {
        Error::Unsolvable(_) => exceptions::UnsolvableError::new_err(message),
        Error::Table(_) => exceptions::TableError::new_err(message),
        Error::Checkpoint { .. } => exceptions::CheckpointError::new_err(message),
        Error::Worker(_) => exceptions::WorkerError::new_err(message),
        Error::Stopped { reason, lower_bound, .. } => {
            let is_limit = reason != StopReason::Cancelled;
            let advice = if is_limit { "; quick=True gives a short solution at once" } else { "" };
            exceptions::StoppedError::new_err((message + advice, lower_bound))
        }
        _ => unsupported(message),
    }
}

/// An error's message, with its remedy in the package's words.
fn worded(error: &impl Display, remedy: Option<Remedy>) -> String {
    let (message, Some(remedy)) = (error.to_string(), remedy) else { return error.to_string() };
    let words = match remedy {
        Remedy::SingleTileMetric => "pass metric=\"stm\" or quick=True".to_owned(),
        Remedy::BuildSet(set) => format!("call xxgame.build_tables(\"{set}\")"),
        Remedy::VerifyTables => "xxgame.verify_tables() names the damaged file".to_owned(),
        Remedy::OtherDirectory => "choose another with Solver(tables=...)".to_owned(),
        Remedy::OneBoardALine | Remedy::ReadAsBatch => "pass each board by itself".to_owned(),
        Remedy::GiveSize(size) => format!("pass size=({}, {})", size.rows(), size.columns()),
        _ => return message,
    };
    message.replace(&remedy.to_string(), &words)
}
