//! Utility: runs the option that scores best, of those that do not fail.

use smallvec::SmallVec;

use super::interpreter::{Interpreter, Run};
use super::memory::NodeId;
use super::program::Kind;
use super::turn::Status;

impl Interpreter<'_, '_> {
    /// Each option's `time` holds its score.
    pub fn choose(&mut self, id: NodeId, margin: f64, run: Run) -> Status {
        let options = &self.program.nodes[id].children;
        let mut ranking = SmallVec::<[(f64, NodeId); 8]>::new();
        for &option in options {
            if let Kind::Option { score } = &self.program.nodes[option].kind {
                self.turn.cell(option).time = score.value(&mut self.turn);
            }
            let cell = self.turn.cell(option);
            ranking.push((cell.time + if cell.running { margin } else { 0.0 }, option));
        }
        ranking.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, chosen) in ranking {
            let status = run(self, chosen);
            if status != Status::Failure {
                options.iter().filter(|&&option| option != chosen).for_each(|&option| self.halt(option));
                return status;
            }
        }
        Status::Failure
    }
}
