//! Tables and ratios, printed as Markdown.

/// Rows under a title and column headings.
#[derive(Debug)]
pub struct Table {
    title: String,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(title: impl Into<String>, headings: &[&str]) -> Self {
        Self { title: title.into(), rows: vec![headings.iter().map(ToString::to_string).collect()] }
    }

    /// Adds a row, with a cell for each heading.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let cells: Vec<_> = cells.into_iter().collect();
        assert_eq!(cells.len(), self.rows[0].len(), "a row of `{}` has the wrong number of cells", self.title);
        self.rows.push(cells);
    }

    /// Prints the table, unless it is empty.
    pub fn print(&self) {
        let (headings, rows) = (&self.rows[0], &self.rows[1..]);
        if rows.is_empty() {
            return;
        }
        let width = |column: usize| self.rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
        let widths: Vec<_> = (0..headings.len()).map(width).collect();
        let rule = widths.iter().map(|&width| "-".repeat(width)).collect();
        println!("\n{}\n", self.title);
        for row in [headings, &rule].into_iter().chain(rows) {
            let cells: Vec<_> = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
            println!("| {} |", cells.join(" | "));
        }
    }
}

/// The headline figures, gathered to be printed last.
#[derive(Debug, Default)]
pub struct Ratios(Vec<(String, f64)>);

impl Ratios {
    /// Adds one figure.
    pub fn add(&mut self, name: &str, value: f64) {
        self.0.push((name.to_owned(), value));
    }

    /// Adds the geometric mean of `values`, if there are any.
    pub fn add_mean(&mut self, name: &str, values: impl IntoIterator<Item = f64>) {
        let logarithms: Vec<_> = values.into_iter().map(f64::ln).collect();
        if !logarithms.is_empty() {
            self.add(name, (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp());
        }
    }

    /// Adds the least of `values`, if there are any.
    pub fn add_worst(&mut self, name: &str, values: impl IntoIterator<Item = f64>) {
        if let Some(worst) = values.into_iter().reduce(f64::min) {
            self.add(name, worst);
        }
    }

    /// Prints a `ratio NAME VALUE` line for each figure.
    pub fn print(&self) {
        println!();
        for (name, value) in &self.0 {
            println!("ratio {name} {value:.2}");
        }
    }
}

/// A time in seconds, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    scaled(seconds * 1e6, &["µs", "ms", "s"])
}

/// A size in bytes, in the unit that suits it.
pub fn bytes(count: usize) -> String {
    scaled(count as f64 / 1e3, &["kB", "MB", "GB"])
}

/// A ratio, as in `12.3×`.
pub fn times(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

fn scaled(value: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if value >= 1e3 && !larger.is_empty() => scaled(value / 1e3, larger),
        _ => format!("{} {}", three_digits(value), units[0]),
    }
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}
