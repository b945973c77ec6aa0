//! Seeded random rounds, and random damage to text and bytes.
//!
//! `FUZZ=100` runs a hundred times as many rounds. A failure names its seed, and `FUZZ_SEED` runs that
//! round alone.

// Each test program uses only some of it.
#![allow(dead_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

/// Numbers at which parsers and the sums behind them go wrong.
const EDGES: &str = "0 -0 1 -1 2 3 4 0.5 255 256 65535 65536 2147483648 4294967295 4294967296 \
    18446744073709551615 -9223372036854775808 1e-9 1e-45 1e20 3e38 1e39 1e308 1e999 nan inf";

/// Returns the share of the rounds that gave `true`, for a test to show that it gets somewhere.
pub fn rounds(count: u64, mut round: impl FnMut(&mut Rng) -> bool) -> f64 {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let all = 0..count * number("FUZZ").unwrap_or(1);
    let seeds = number("FUZZ_SEED").map_or(all, |seed| seed..seed + 1);
    let passes = |&seed: &u64| {
        let outcome = catch_unwind(AssertUnwindSafe(|| round(&mut Rng::with_seed(seed))));
        outcome.unwrap_or_else(|_| panic!("FUZZ_SEED={seed} repeats this"))
    };
    seeds.clone().filter(passes).count() as f64 / (seeds.end - seeds.start) as f64
}

pub fn pick<T: Clone>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())].clone()
}

/// Evenly in the logarithm.
pub fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    (low * (high / low).powf(random.f64())).clamp(low, high)
}

pub fn edge(random: &mut Rng) -> &'static str {
    pick(random, &EDGES.split(' ').collect::<Vec<_>>())
}

/// With up to three changes. `words` mean something to the parser, and have spaces between them.
pub fn damaged(random: &mut Rng, bytes: &[u8], words: &str) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(0..4) {
        let [place, other] = [(); 2].map(|()| random.usize(..=bytes.len()));
        let rest = &bytes[place..];
        let is_numeric = |byte: &&u8| b"0123456789.-".contains(byte);
        let (removed, added) = match random.u8(..10) {
            0 => (rest.len(), Vec::new()),
            1 => (random.usize(1..9), Vec::new()),
            2 => (0, bytes[other..].iter().take(random.usize(1..40)).copied().collect()),
            3 => (1, vec![random.u8(..)]),
            4 => (4, pick(random, &[0, 1, 1 << 31, u32::MAX, 0x7f7f_ffff]).to_le_bytes().into()),
            5 => (rest.iter().take_while(is_numeric).count(), edge(random).into()),
            6 | 7 => (0, pick(random, &words.split(' ').collect::<Vec<_>>()).into()),
            _ => (1, vec![pick(random, b"0123456789 -/\n")]),
        };
        bytes.splice(place..bytes.len().min(place + removed), added);
    }
    bytes
}
