//! The sizes past which input is refused.

/// The sizes past which input is refused before the work starts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in a request body.
    pub body_bytes: usize,
    /// Bytes that a body unpacks to.
    pub unpacked_bytes: usize,
    /// Files in a zip.
    pub zip_files: usize,
    /// Vertices in a map, crossings counted.
    pub vertices: usize,
    /// Triangles in a map's meshes, each instance counted.
    pub triangles: usize,
    /// The size of a coordinate.
    pub coordinate: f64,
    /// Cells in a grid, a flow field or an image.
    pub cells: usize,
    /// Queries in a batch.
    pub batch_queries: usize,
    /// Cells in a matrix.
    pub matrix_cells: usize,
    /// Entries in a trace.
    pub trace_entries: usize,
    /// Distinct radii in a map, a batch or a session.
    pub radii: usize,
    /// Agents in a session.
    pub agents: usize,
    /// Agents times ticks in a step.
    pub agent_ticks: u64,
    /// Ticks in a step.
    pub ticks: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            body_bytes: 64 << 20,
            unpacked_bytes: 256 << 20,
            zip_files: 1_000,
            vertices: 2_000_000,
            triangles: 5_000_000,
            coordinate: 1e9,
            cells: 16 << 20,
            batch_queries: 20_000,
            matrix_cells: 1_000_000,
            trace_entries: 100_000,
            radii: 16,
            agents: 100_000,
            agent_ticks: 50_000_000,
            ticks: 100_000,
        }
    }
}
