//! The real renderer, offscreen, on whatever adapter the machine has: lavapipe in CI.

#[path = "../reference/mod.rs"]
mod reference;

mod baselines;
mod cases;
mod depth;
mod exactness;
mod harness;
mod pool;
mod scenes;
