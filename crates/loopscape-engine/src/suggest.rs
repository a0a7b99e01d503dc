//! Remedies for a name that is not known.

/// "did you mean `x`?" when `typed` is near one of `known`, and otherwise the whole list.
pub fn remedy<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest(typed, &known) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none".into(),
        None => format!("choose from {}", known.join(", ")),
    }
}

fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let allowed_slips = typed.chars().count().div_ceil(3).min(3);
    let slips =
        known.iter().map(|&name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    slips
        .filter(|&(slips, _)| slips <= allowed_slips)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_gets_the_name_and_a_stranger_gets_the_list() {
        let known = ["snow", "water", "color"];
        assert_eq!(remedy("sonw", known), "did you mean `snow`?");
        assert_eq!(remedy("COLOUR", known), "did you mean `color`?");
        assert_eq!(remedy("banana", known), "choose from snow, water, color");
    }
}
