//! The promises of `settled()`, each for a revision of the settings.

use js_sys::Function;
use wasm_bindgen::{JsError, JsValue};

struct Waiter {
    revision: u64,
    resolve: Function,
    reject: Function,
}

#[derive(Default)]
pub struct Waiters(Vec<Waiter>);

impl Waiters {
    pub fn add(&mut self, revision: u64, resolve: Function, reject: Function) {
        self.0.push(Waiter { revision, resolve, reject });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those for this revision or an earlier one.
    pub fn answer(&mut self, through: u64, answer: &Result<(), String>) {
        for waiter in self.0.extract_if(.., |waiter| waiter.revision <= through) {
            // A promise's own functions do not throw.
            let _ = match answer {
                Ok(()) => waiter.resolve.call0(&JsValue::NULL),
                Err(message) => waiter.reject.call1(&JsValue::NULL, &JsError::new(message).into()),
            };
        }
    }
}
