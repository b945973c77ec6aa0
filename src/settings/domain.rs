//! The kinds of value that a setting can take: how each is parsed, written and offered.

use std::fmt;

use glam::DVec3;

use super::quantity::{self, Parsed};
use crate::scene::Srgb;

/// Squares of lengths up to this still fit a float32.
const LONGEST: f64 = 1e12;
const SHORTEST: f64 = 1e-9;

/// A value as JavaScript sees it. It displays as it is written in a link.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Unset,
    Number(f64),
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unset => formatter.write_str("auto"),
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => formatter.write_str(text),
        }
    }
}

/// What a panel should show for a setting.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// Values and their labels.
    Choice(Vec<(&'static str, &'static str)>),
    /// A slider beside a text field, which may go beyond it.
    Slider {
        min: f64,
        max: f64,
        logarithmic: bool,
        whole: bool,
        ends_at_infinity: bool,
    },
    Text {
        suggestions: &'static [&'static str],
    },
}

pub trait Domain {
    type Item;

    fn parse(&self, text: &str) -> Parsed<Self::Item>;
    fn value(&self, item: &Self::Item) -> Value;
    fn accepts(&self) -> String;

    fn control(&self) -> Control {
        Control::Text { suggestions: &[] }
    }

    /// For people to read. It parses back to the same item.
    fn describe(&self, item: &Self::Item) -> String {
        self.value(item).to_string()
    }
}

/// Values, their labels and what they stand for.
pub struct Choice<T: 'static>(pub &'static [(&'static str, &'static str, T)]);

impl<T: PartialEq> Choice<T> {
    fn row(&self, item: &T) -> &(&'static str, &'static str, T) {
        self.0.iter().find(|row| row.2 == *item).expect("every item is listed")
    }
}

impl<T: Copy + PartialEq> Domain for Choice<T> {
    type Item = T;

    fn parse(&self, text: &str) -> Parsed<T> {
        let named = |name: &str| name.eq_ignore_ascii_case(text);
        Ok(self.0.iter().find(|row| named(row.0) || named(row.1)).map(|row| row.2))
    }

    fn value(&self, item: &T) -> Value {
        let name = self.row(item).0;
        name.parse().map_or_else(|_| Value::Text(name.to_owned()), Value::Number)
    }

    fn accepts(&self) -> String {
        let names: Vec<_> = self.0.iter().map(|row| row.0).collect();
        let (last, others) = names.split_last().expect("there is a choice");
        format!("{} or {last}", others.join(", "))
    }

    fn control(&self) -> Control {
        Control::Choice(self.0.iter().map(|row| (row.0, row.1)).collect())
    }

    fn describe(&self, item: &T) -> String {
        self.row(item).1.to_owned()
    }
}

/// A whole number, from the first to the second.
pub struct Count(pub u32, pub u32);

impl Domain for Count {
    type Item = u32;

    fn parse(&self, text: &str) -> Parsed<u32> {
        let range = f64::from(self.0)..=f64::from(self.1);
        let fits = |number: &f64| number.fract() == 0.0 && range.contains(number);
        Ok(quantity::number(text)?.filter(fits).map(|number| number as u32))
    }

    fn value(&self, item: &u32) -> Value {
        Value::Number(f64::from(*item))
    }

    fn accepts(&self) -> String {
        format!("a whole number from {} to {}", self.0, self.1)
    }

    fn control(&self) -> Control {
        let [min, max] = [self.0, self.1].map(f64::from);
        Control::Slider { min, max, logarithmic: true, whole: true, ends_at_infinity: false }
    }
}

pub struct Number {
    pub min: f64,
    pub max: f64,
    pub unit: &'static str,
}

impl Domain for Number {
    type Item = f64;

    fn parse(&self, text: &str) -> Parsed<f64> {
        let text = text.to_ascii_lowercase();
        let amount = text.strip_suffix(&self.unit.to_ascii_lowercase()).unwrap_or(&text);
        let number = match amount.strip_suffix('%') {
            Some(percent) if self.max == 1.0 => quantity::number(percent)?.map(|n| n / 100.0),
            _ => quantity::number(amount)?,
        };
        Ok(number.filter(|number| (self.min..=self.max).contains(number)))
    }

    fn value(&self, item: &f64) -> Value {
        Value::Number(*item)
    }

    fn accepts(&self) -> String {
        format!("a number from {} to {}", self.min, self.describe(&self.max))
    }

    fn control(&self) -> Control {
        let Self { min, max, .. } = *self;
        let logarithmic = min > 0.0 && max > 500.0 * min;
        Control::Slider { min, max, logarithmic, whole: false, ends_at_infinity: false }
    }

    fn describe(&self, item: &f64) -> String {
        let space = if self.unit.starts_with(char::is_alphabetic) { " " } else { "" };
        format!("{item}{space}{}", self.unit)
    }
}

/// In metres.
pub struct Length {
    pub slider: [f64; 2],
    pub infinite: bool,
}

impl Domain for Length {
    type Item = f64;

    fn parse(&self, text: &str) -> Parsed<f64> {
        let infinities = ["inf", "infinite", "infinity", "∞"];
        if self.infinite && infinities.iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Ok(Some(f64::INFINITY));
        }
        Ok(quantity::length(text)?.filter(|metres| (SHORTEST..=LONGEST).contains(metres)))
    }

    fn value(&self, item: &f64) -> Value {
        Value::Number(*item)
    }

    fn accepts(&self) -> String {
        let or_infinite = if self.infinite { ", or inf" } else { "" };
        format!("a length from {SHORTEST:e} to {LONGEST:e} m, such as 0.5 or 10 km{or_infinite}")
    }

    fn control(&self) -> Control {
        let [min, max] = self.slider;
        Control::Slider {
            min,
            max,
            logarithmic: true,
            whole: false,
            ends_at_infinity: self.infinite,
        }
    }

    fn describe(&self, item: &f64) -> String {
        if item.is_finite() { quantity::length_text(*item) } else { "infinite".to_owned() }
    }
}

/// The inner domain, or `auto` to leave it to the scene.
pub struct OrAuto<D>(pub D);

impl<D: Domain> Domain for OrAuto<D> {
    type Item = Option<D::Item>;

    fn parse(&self, text: &str) -> Parsed<Self::Item> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Some(None));
        }
        Ok(self.0.parse(text)?.map(Some))
    }

    fn value(&self, item: &Self::Item) -> Value {
        item.as_ref().map_or(Value::Unset, |item| self.0.value(item))
    }

    fn accepts(&self) -> String {
        self.0.accepts() + ", or auto"
    }

    fn control(&self) -> Control {
        self.0.control()
    }
}

pub struct Point;

pub fn point_text(point: DVec3) -> String {
    format!("{},{},{}", point.x, point.y, point.z)
}

impl Domain for Point {
    type Item = DVec3;

    fn parse(&self, text: &str) -> Parsed<DVec3> {
        let text = text.trim_matches(['(', ')', '[', ']']);
        // Where semicolons or spaces set the numbers apart, a comma may be a decimal one.
        for separator in [',', ';', ' '] {
            let parts: Vec<_> =
                text.split(separator).filter(|part| separator != ' ' || !part.is_empty()).collect();
            if let [x, y, z] = parts[..]
                && let [Some(x), Some(y), Some(z)] = [
                    quantity::length(x.trim())?,
                    quantity::length(y.trim())?,
                    quantity::length(z.trim())?,
                ]
            {
                return Ok(Some(DVec3::new(x, y, z)).filter(|p| p.abs().max_element() <= LONGEST));
            }
        }
        Ok(None)
    }

    fn value(&self, item: &DVec3) -> Value {
        Value::Text(point_text(*item))
    }

    fn accepts(&self) -> String {
        format!("three numbers x,y,z, each within {LONGEST:e} m of 0")
    }

    fn describe(&self, item: &DVec3) -> String {
        point_text(*item).replace(',', ", ")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Background {
    Sky,
    Transparent,
    Color(Srgb),
}

pub struct Backdrop;

impl Domain for Backdrop {
    type Item = Background;

    fn parse(&self, text: &str) -> Parsed<Background> {
        let text = text.to_ascii_lowercase();
        let hex = match text.strip_prefix('#').unwrap_or(&text) {
            "sky" => return Ok(Some(Background::Sky)),
            "transparent" => return Ok(Some(Background::Transparent)),
            // In a link, an unescaped # ends the query string and leaves this.
            "" => return Err("is empty; in a link, write a colour's # as %23".to_owned()),
            short if short.len() == 3 => short.chars().flat_map(|digit| [digit; 2]).collect(),
            long => long.to_owned(),
        };
        let is_hex = hex.len() == 6 && hex.bytes().all(|byte| byte.is_ascii_hexdigit());
        let color = u32::from_str_radix(&hex, 16).ok().filter(|_| is_hex);
        Ok(color.map(|color| Background::Color(Srgb(color))))
    }

    fn value(&self, item: &Background) -> Value {
        Value::Text(match item {
            Background::Sky => "sky".to_owned(),
            Background::Transparent => "transparent".to_owned(),
            Background::Color(Srgb(color)) => format!("#{color:06x}"),
        })
    }

    fn accepts(&self) -> String {
        "sky, transparent or a colour #rrggbb".to_owned()
    }

    fn control(&self) -> Control {
        Control::Text { suggestions: &["sky", "transparent", "#000000", "#ffffff"] }
    }
}

pub struct Text;

impl Domain for Text {
    type Item = String;

    fn parse(&self, text: &str) -> Parsed<String> {
        Ok(Some(text.to_owned()))
    }

    fn value(&self, item: &String) -> Value {
        Value::Text(item.clone())
    }

    fn accepts(&self) -> String {
        "any text".to_owned()
    }
}
