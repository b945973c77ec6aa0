//! The depth convention: the projection, the clear value and the comparison, which must agree.
//!
//! A depth buffer stores `a + b / distance`, which spends most of its range just behind the near
//! plane. Floats are densest near 0. Standard Z puts 0 at the near plane, where precision is
//! plentiful already; reversed Z puts it far away, where the two effects cancel.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mapping {
    /// 1 at the near plane, 0 at the far plane.
    Reversed,
    /// 0 at the near plane, 1 at the far plane.
    Standard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convention {
    pub mapping: Mapping,
    /// In metres.
    pub near: f64,
    /// In metres, and may be infinite.
    pub far: f64,
}

impl Convention {
    /// `[a, b]` of `depth = a + b / distance`, so clip-space z is `a * distance + b`.
    pub fn coefficients(self) -> [f64; 2] {
        // In this form an infinite far plane needs no case of its own.
        let ratio = self.near / self.far;
        let scale = 1.0 / (1.0 - ratio);
        match self.mapping {
            Mapping::Reversed => [-ratio * scale, self.near * scale],
            Mapping::Standard => [scale, -self.near * scale],
        }
    }

    pub fn is_reversed(self) -> bool {
        self.mapping == Mapping::Reversed
    }

    /// The depth of the far plane.
    pub fn clear_value(self) -> f32 {
        if self.is_reversed() { 0.0 } else { 1.0 }
    }

    /// Ties pass, so that a surface whose depth rounds to the far plane's is still drawn.
    pub fn compare(self) -> wgpu::CompareFunction {
        use wgpu::CompareFunction::{GreaterEqual, LessEqual};
        if self.is_reversed() { GreaterEqual } else { LessEqual }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_planes_map_to_the_ends_of_the_range() {
        for (mapping, at_near) in [(Mapping::Reversed, 1.0), (Mapping::Standard, 0.0)] {
            for far in [50.0, f64::INFINITY] {
                let convention = Convention { mapping, near: 0.25, far };
                let [a, b] = convention.coefficients();
                assert!((a + b / 0.25 - at_near).abs() < 1e-12);
                assert!((a + b / far - f64::from(convention.clear_value())).abs() < 1e-12);
            }
        }
    }
}
