//! Fills and strokes, as the attributes of an SVG element.

pub fn fill(color: &str) -> String {
    format!(r#"fill="{color}""#)
}

pub fn stroke(color: &str, width: f64) -> String {
    format!(r#"stroke="{color}" stroke-width="{width:.2}""#)
}

pub fn outlined(inside: &str, color: &str, width: f64) -> String {
    format!("{} {}", fill(inside), stroke(color, width))
}

pub fn faint(color: &str, width: f64, opacity: f64) -> String {
    format!(r#"{} stroke-opacity="{opacity:.2}""#, stroke(color, width))
}

pub fn dashed(color: &str, width: f64) -> String {
    format!(r#"{} stroke-dasharray="{:.1}""#, stroke(color, width), width * 2.5)
}
