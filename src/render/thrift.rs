//! What a figure does when memory runs out. It tries again as it was, in case that was chance, and
//! then with half the pool each time, which exact makes up for by drawing in parts.

/// In bytes. A smaller pool saves nothing worth having.
const SMALLEST_CEILING: u64 = 200_000;

#[derive(Default)]
pub struct Thrift {
    has_failed: bool,
    ceiling: Option<u64>,
}

impl Thrift {
    /// Both are in MB.
    pub fn pool_limit(&self, wanted: f64) -> f64 {
        self.ceiling.map_or(wanted, |bytes| wanted.min(bytes as f64 / 1e6))
    }

    pub fn succeed(&mut self) {
        self.has_failed = false;
    }

    /// A frame failed with a pool of this size. Returns whether another try may do better.
    pub fn fail(&mut self, pool_bytes: u64) -> bool {
        if !std::mem::replace(&mut self.has_failed, true) {
            return true;
        }
        let was_heeded = self.ceiling.is_none_or(|ceiling| pool_bytes <= ceiling);
        self.ceiling = Some(pool_bytes / 2).filter(|&half| was_heeded && half >= SMALLEST_CEILING);
        self.has_failed = self.ceiling.is_some();
        self.has_failed
    }
}
