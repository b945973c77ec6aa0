//! winit's windows, one for each canvas. winit 0.30 never frees one on the web, so they are kept and
//! used again, and `www/element/canvases.js` does the same with the canvases.

use std::rc::Rc;

use web_sys::HtmlCanvasElement;
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::Window;

#[derive(Default)]
pub struct Windows(Vec<(HtmlCanvasElement, Rc<Window>)>);

impl Windows {
    pub fn of(&mut self, event_loop: &ActiveEventLoop, canvas: &HtmlCanvasElement) -> Rc<Window> {
        if let Some((_, window)) = self.0.iter().find(|(known, _)| known == canvas) {
            return window.clone();
        }
        // winit's defaults would scroll the page to the canvas, and trap the wheel and Tab.
        let attributes = Window::default_attributes()
            .with_canvas(Some(canvas.clone()))
            .with_prevent_default(false)
            .with_active(false);
        let Ok(window) = event_loop.create_window(attributes).map(Rc::new) else {
            unreachable!("only making a canvas can fail")
        };
        self.0.push((canvas.clone(), window.clone()));
        window
    }
}
