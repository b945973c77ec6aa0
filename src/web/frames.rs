//! Starts a view's frames and uploads, and brings it their results.

use super::view::{SharedView, Work};
use super::{device, task};

/// Runs once for each animation frame that was asked for.
pub fn animate(view: &SharedView) {
    view.borrow_mut().begin_animation_frame();
    draw(view);
}

/// Before the next animation frame, which is a delay, and which a hidden tab never gets.
pub fn draw_soon(view: &SharedView) {
    let view = view.clone();
    task::spawn(async move { draw(&view) });
}

fn draw(view: &SharedView) {
    let Some((renderer, work)) = view.borrow_mut().next_work() else { return };
    let view = view.clone();
    task::spawn(async move {
        match work {
            Work::Frame(ticket, report) => {
                let report = report.await;
                // The view is about to hear of a loss, and will draw again on the next device.
                if report.is_failure() && device::is_lost(&renderer).await {
                    return;
                }
                view.borrow_mut().finish(ticket, report);
            }
            Work::Upload(model) => {
                let buffers = model.buffers(&renderer).await;
                view.borrow_mut().finish_upload(&model, &renderer, buffers);
            }
        }
        if view.borrow().is_awaited() {
            draw(&view);
        }
        rest(&view).await;
    });
}

/// With one timer at a time. winit's own is set anew after every event, at a cost to each frame.
async fn rest(view: &SharedView) {
    if std::mem::replace(&mut view.borrow_mut().is_timed, true) {
        return;
    }
    let next_delay = || view.borrow_mut().rest();
    while let Some(delay) = next_delay() {
        task::sleep(delay).await;
    }
    view.borrow_mut().is_timed = false;
}
