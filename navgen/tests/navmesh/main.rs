//! Baking, exact paths, edits and the index, judged by brute force on seeded random maps.

mod assumptions;
mod awkward;
mod clearance;
mod corpus;
mod edits;
mod graph_edits;
mod graphs_alike;
mod index;
mod invariants;
mod joins;
mod layers;
mod links;
mod oracle;
mod paths;
mod rays;
mod refusals;
mod roadmaps;
mod scenes;
mod tangles;
mod tiles;
