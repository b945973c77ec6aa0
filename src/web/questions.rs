//! What the page can ask that needs no canvas: sums about depth, and measurements on the GPU.

use std::rc::Rc;

use glam::{DVec2, UVec2};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::model::{Imported, scene_of};
use super::{app, convert, diagram, stats};
use crate::diagrams::Measured;
use crate::measure;
use crate::render::{self, Batch, Subject, Trial};
use crate::settings::quantity::length_text;
use crate::settings::{Change, Figure, Plan, Settings};

const MOST_TIMED_FRAMES: u32 = 1000;

/// The plan of `defaults` with `given` on top, which may only have the names in `allowed`.
fn plan_of(defaults: &[Change], given: &JsValue, allowed: &[&str]) -> Result<Plan, JsError> {
    let given = convert::changes(given);
    let mut changes = defaults.to_vec();
    for (name, text) in given.iter().filter(|(_, text)| text.is_some()) {
        if !allowed.contains(&name.as_str()) {
            return Err(JsError::new(&format!("{name} is not one of {}.", allowed.join(", "))));
        }
        changes.push((name, text.as_deref()));
    }
    let mut settings = Settings::default();
    settings.set(&changes).map_err(|message| JsError::new(&message))?;
    Ok(settings.plans().remove(0))
}

#[wasm_bindgen(js_name = depthStep)]
pub fn depth_step(
    #[wasm_bindgen(unchecked_param_type = "import('../types.js').Change[]")] given: JsValue,
) -> Result<f64, JsError> {
    let allowed = ["depth", "depth-format", "near", "far", "distance"];
    let plan = plan_of(&[("far", Some("inf"))], &given, &allowed)?;
    if !plan.convention().contains(plan.distance) {
        let [distance, near, far] = [plan.distance, plan.near, plan.far].map(length_text);
        return Err(JsError::new(&format!(
            "distance ({distance}) must lie between near ({near}) and far ({far})."
        )));
    }
    Ok(plan.convention().step(plan.distance))
}

#[wasm_bindgen(js_name = errorTable, unchecked_return_type = "import('../types.js').ErrorRow[]")]
pub fn error_table(
    #[wasm_bindgen(unchecked_param_type = "import('../types.js').Change[]")] given: JsValue,
) -> Result<JsValue, JsError> {
    let plan = plan_of(&[("figure", Some("table"))], &given, &["near", "far", "count", "spacing"])?;
    Ok(convert::array(plan.experiment().run().into_iter().map(diagram::cell)))
}

/// What `depth24plus` is on this device: "float32" or "int24".
#[wasm_bindgen]
pub async fn depth24plus() -> Result<String, JsError> {
    let format = async { measure::depth24plus(&app::gpu().await?.renderer.gpu).await };
    format.await.map(|format| format.name().to_owned()).map_err(|message| JsError::new(&message))
}

/// What the plan's diagram shows of the GPU, if anything.
pub async fn measure_for(plan: &Plan) -> Option<Measured> {
    if !matches!(plan.figure, Figure::Table | Figure::Onset) {
        return None;
    }
    let measured = async {
        // The diagram works all the same, so it does not go into how to get a GPU.
        let gpu = app::gpu().await.map_err(|_| "WebGPU is not available.")?;
        let gpu = &gpu.renderer.gpu;
        match plan.figure {
            Figure::Table => measure::rounding(gpu, plan.experiment()).await.map(Measured::Cells),
            _ => measure::onset(gpu, plan).await.map(Measured::Curve),
        }
    };
    Some(measured.await.unwrap_or_else(Measured::Unavailable))
}

/// The statistics of the plan's method at `size`, with its errors.
pub async fn trial(
    plan: Plan,
    model: Option<Rc<Imported>>,
    size: UVec2,
) -> Result<JsValue, String> {
    let renderer = &app::gpu().await?.renderer;
    let scene = scene_of(renderer, &plan, model.as_deref()).await?;
    let Trial { shaded, errors } = render::trial(renderer, (&plan, scene), size).await?;
    let [shaded, errors] = [shaded, errors].map(|half| stats::stats(&[half], Default::default()));
    Ok(convert::object(&[("shaded", shaded), ("errors", errors)]))
}

/// Milliseconds for each whole frame of a batch.
pub async fn time_frames(
    plans: Vec<Plan>,
    model: Option<Rc<Imported>>,
    size: UVec2,
    count: u32,
) -> Result<JsValue, String> {
    if !plans[0].shows_scene() {
        return Err("A diagram has no frames to time.".to_owned());
    } else if !(1..=MOST_TIMED_FRAMES).contains(&count) {
        return Err(format!("The count of frames must be from 1 to {MOST_TIMED_FRAMES}."));
    }
    let renderer = &app::gpu().await?.renderer;
    let scene = scene_of(renderer, &plans[0], model.as_deref()).await?;
    let mut batch = Batch::new(renderer, plans, model.map(|_| scene), renderer.drawable_size(size));
    // The first frames pay for new pipelines and memory.
    while !batch.draw(1).await? {}
    loop {
        let start = Instant::now();
        if batch.draw(count).await? {
            return Ok((start.elapsed().as_secs_f64() * 1e3 / f64::from(count)).into());
        }
    }
}

/// `point` is in shares of the width and height of a picture of `size`.
pub async fn probe(
    plans: Vec<Plan>,
    model: Option<Rc<Imported>>,
    size: UVec2,
    point: DVec2,
) -> Result<JsValue, String> {
    let is_inside = point.cmpge(DVec2::ZERO).all() && point.cmplt(DVec2::ONE).all();
    if !is_inside || !plans[0].shows_scene() {
        return Ok(JsValue::NULL);
    }
    let renderer = app::gpu().await?.renderer.clone();
    let size = renderer.drawable_size(size);
    let (pixel, is_left) = plans[0].locate(point, size);
    let plan = &plans[if is_left { 0 } else { plans.len() - 1 }];
    let scene = &scene_of(&renderer, plan, model.as_deref()).await?;
    let subject = Subject { gpu: &renderer.gpu, plan, scene, size };
    let reading = measure::probe(subject, pixel).await?;
    Ok(reading.map_or(JsValue::NULL, |reading| diagram::probed(plan, reading)))
}
