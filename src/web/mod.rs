//! The browser's side: the wasm-bindgen API that `www/depthglass.js` binds to the page.
//!
//! A setting travels one way: control, attribute or URL → [`Viewer::set`] → `Settings` → the
//! next frame. What happens then comes back through a callback and through promises.

mod app;
mod canvas;
mod convert;
mod gestures;
mod startup;
mod view;

use glam::UVec2;
use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;

use crate::settings::Change;
use view::SharedView;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Every setting, in the order of the panel.
#[wasm_bindgen(unchecked_return_type = "import('../types.js').Setting[]")]
pub fn schema() -> JsValue {
    convert::schema()
}

/// The settings of one figure and, while it is attached to a canvas, its picture.
#[wasm_bindgen]
#[derive(Default)]
pub struct Viewer(SharedView);

#[wasm_bindgen]
impl Viewer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts WebGPU on `canvas`. `notify` must not call this viewer before it returns.
    pub fn attach(
        &self,
        canvas: web_sys::HtmlCanvasElement,
        #[wasm_bindgen(unchecked_param_type = "import('../types.js').Notify")] notify: Function,
    ) {
        self.0.borrow_mut().attach(canvas, notify);
        app::adopt(&self.0);
    }

    /// Frees the canvas and the GPU's memory. The settings stay.
    pub fn detach(&self) {
        self.0.borrow_mut().detach();
    }

    /// In device pixels.
    pub fn resize(&self, width: u32, height: u32) {
        self.0.borrow_mut().resize(UVec2::new(width, height));
    }

    /// Makes all of the changes, or throws and makes none.
    pub fn set(
        &self,
        #[wasm_bindgen(unchecked_param_type = "import('../types.js').Change[]")] changes: JsValue,
    ) -> Result<(), JsError> {
        let outcome = self.edit(&changes, |settings, changes| settings.set(changes));
        outcome.map_err(|message| JsError::new(&message))
    }

    /// Makes the changes that it can, and returns the name and problem of each other one.
    #[wasm_bindgen(js_name = setEach, unchecked_return_type = "[string, string][]")]
    pub fn set_each(
        &self,
        #[wasm_bindgen(unchecked_param_type = "import('../types.js').Change[]")] changes: JsValue,
    ) -> JsValue {
        convert::pairs(self.edit(&changes, |settings, changes| settings.set_each(changes)))
    }

    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Value")]
    pub fn get(&self, name: &str) -> Result<JsValue, JsError> {
        let value = self.0.borrow().settings().get(name);
        value.map(convert::value).map_err(|message| JsError::new(&message))
    }

    /// The settings that were given, as the pairs of a query string.
    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn given(&self) -> JsValue {
        convert::pairs(self.0.borrow().settings().given())
    }

    /// For each half, every setting as a control shows it.
    #[wasm_bindgen(unchecked_return_type = "Record<string, import('../types.js').Reading>[]")]
    pub fn readings(&self) -> JsValue {
        convert::array(self.0.borrow().settings().plans().iter().map(convert::readings))
    }

    /// The labels of the halves of a split picture, or none.
    pub fn captions(&self) -> Vec<String> {
        self.0.borrow().settings().captions()
    }

    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Stats | null")]
    pub fn stats(&self) -> JsValue {
        let view = self.0.borrow();
        view.canvas()
            .map_or(JsValue::NULL, |canvas| convert::stats(canvas.stats(), canvas.frames()))
    }

    /// Resolves when the picture has caught up with the settings as they are now.
    #[wasm_bindgen(unchecked_return_type = "Promise<void>")]
    pub fn settled(&self) -> Promise {
        Promise::new(&mut |resolve, reject| self.0.borrow_mut().when_settled(resolve, reject))
    }

    /// Puts the picture on the canvas again, so that it can be read during this task.
    pub fn present(&self) {
        if let Some(canvas) = self.0.borrow().canvas() {
            canvas.present();
        }
    }

    fn edit<T>(
        &self,
        changes: &JsValue,
        edit: impl FnOnce(&mut crate::settings::Settings, &[Change]) -> T,
    ) -> T {
        let owned = convert::changes(changes);
        let changes: Vec<_> = owned.iter().map(|(name, text)| (&**name, text.as_deref())).collect();
        self.0.borrow_mut().edit(|settings| edit(settings, &changes))
    }
}
