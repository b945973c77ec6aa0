//! The page's one winit event loop. It gives each view a window and the device, and routes events.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::platform::web::EventLoopExtWebSys;
use winit::window::WindowId;

use super::view::{SharedView, View};
use super::windows::Windows;
use super::{device, frames, task};

enum Message {
    Adopt(Weak<RefCell<View>>),
    /// The device has started, failed or been lost.
    Device,
}

thread_local! {
    /// The loop starts when the first scene is attached.
    static PROXY: EventLoopProxy<Message> = start();
}

/// Gives the view the device, if it still wants one once the page has made its other changes.
pub fn adopt(view: &SharedView) {
    if !view.borrow().awaits_device() {
        return;
    }
    let view = view.clone();
    task::spawn(async move {
        if view.borrow().awaits_device() {
            send(Message::Adopt(Rc::downgrade(&view)));
        }
    });
}

/// So that a view that is about to need the loop does not wait for it to start.
pub fn warm_up() {
    send(Message::Device);
}

/// From a task of its own, because winit may run the handler before `send_event` returns.
fn send(message: Message) {
    task::spawn(async {
        let sent = PROXY.with(|proxy| proxy.send_event(message));
        assert!(sent.is_ok(), "the event loop never exits");
    });
}

fn start() -> EventLoopProxy<Message> {
    let Ok(event_loop) = EventLoop::with_user_event().build() else {
        unreachable!("this is the only event loop")
    };
    let proxy = event_loop.create_proxy();
    event_loop.spawn_app(App::default());
    device::on_loss(|| send(Message::Device));
    proxy
}

#[derive(Default)]
struct App {
    views: Vec<Weak<RefCell<View>>>,
    windows: Windows,
}

impl App {
    fn views(&self) -> impl Iterator<Item = SharedView> {
        self.views.iter().filter_map(Weak::upgrade)
    }
}

impl ApplicationHandler<Message> for App {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        match message {
            Message::Adopt(view) => {
                self.views.retain(|known| known.strong_count() > 0 && !known.ptr_eq(&view));
                self.views.push(view);
            }
            Message::Device => {}
        }
        self.views().for_each(|view| view.borrow_mut().leave_lost_device());
        let waiting: Vec<_> = self.views().filter(|view| view.borrow().awaits_device()).collect();
        if let Some(started) = device::current() {
            for view in waiting {
                let window_of = &mut |canvas: &_| self.windows.of(event_loop, canvas);
                view.borrow_mut().connect(window_of, &started);
                frames::draw_soon(&view);
            }
        } else if !waiting.is_empty() {
            task::spawn(async {
                let _ = device::started().await;
                send(Message::Device);
            });
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        let owns = |view: &SharedView| view.borrow().canvas().is_some_and(|c| c.id() == window);
        match (self.views().find(owns), event) {
            (Some(view), WindowEvent::RedrawRequested) => frames::animate(&view),
            (Some(view), event) => view.borrow_mut().handle_input(&event),
            (None, _) => {}
        }
    }
}
