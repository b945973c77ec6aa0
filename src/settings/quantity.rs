//! Numbers and lengths as people type them: `10 km`, `4cm`, `1e4`, `0,5`.

/// `Ok(None)` for text that is not of this kind at all, and `Err` to ask what was meant.
pub type Parsed<T> = Result<Option<T>, String>;

/// Each unit's power of ten. A unit comes before any that it ends with.
const LENGTH_UNITS: [(&str, i32); 7] =
    [("km", 3), ("cm", -2), ("mm", -3), ("µm", -6), ("μm", -6), ("um", -6), ("m", 0)];

/// A finite number, with a point or a comma before its decimals.
pub fn number(text: &str) -> Parsed<f64> {
    let text = text.trim().replace('−', "-");
    if let Some((whole, rest)) = text.split_once(',') {
        let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let leads_thousands = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
        if leads_thousands && digits(whole) && rest.len() == 3 && digits(rest) {
            return Err(format!("is ambiguous as “{text}”: write {whole}{rest} or {whole}.{rest}"));
        }
    }
    Ok(text.replacen(',', ".", 1).parse().ok().filter(|number: &f64| number.is_finite()))
}

/// In metres, which is also the unit of a bare number.
pub fn length(text: &str) -> Parsed<f64> {
    let text = text.to_ascii_lowercase();
    let with_unit =
        LENGTH_UNITS.iter().find_map(|&(unit, power)| Some((text.strip_suffix(unit)?, power)));
    let (amount, power) = with_unit.unwrap_or((&text, 0));
    // Scaled as a decimal, so that 1.1 cm is exactly what 0.011 is.
    Ok(number(amount)?.and_then(|amount| format!("{amount}e{power}").parse().ok()))
}

/// In the largest unit that keeps it at 1 or more.
pub fn length_text(metres: f64) -> String {
    let mut units = LENGTH_UNITS.iter().filter(|&&(_, power)| metres >= 10f64.powi(power));
    let largest = units.clone().map(|&(_, power)| power).max();
    let (unit, power) = units.find(|&&(_, power)| Some(power) == largest).unwrap_or(&("m", 0));
    let amount: f64 = format!("{metres}e{}", -power).parse().unwrap_or(metres);
    format!("{amount} {unit}")
}
