//! Futures on the page's event loop. They are boxed first, so that the glue is compiled only once.

use std::pin::Pin;

use js_sys::Promise;
use wasm_bindgen::{JsError, JsValue};

type Boxed<T> = Pin<Box<dyn Future<Output = T>>>;

pub fn spawn(task: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(Box::pin(task) as Boxed<()>);
}

/// It rejects with an `Error`.
pub fn promise(task: impl Future<Output = Result<JsValue, String>> + 'static) -> Promise {
    boxed_promise(Box::pin(task))
}

fn boxed_promise(task: Boxed<Result<JsValue, String>>) -> Promise {
    wasm_bindgen_futures::future_to_promise(async {
        task.await.map_err(|message| JsError::new(&message).into())
    })
}
